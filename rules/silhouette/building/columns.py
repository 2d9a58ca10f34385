"""The columns of a Silhouette roster."""

import re

from rules.columns import COMMON, Column, Layout, ids, kind_column, number_column, whole_number
from rules.sheets import ON, Fields, path
from rules.silhouette.sheet import KINDS
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import POWER, TRAITS
from rules.values import slug

_SPELLINGS = {"dodge": "defense", "defence": "defense", "piloting": "pilot", "driving": "pilot"}


def _level(key: str) -> Column:
    def read(cell: str) -> Fields:
        if (level := whole_number(cell)) == "0":
            return {}
        return {path("level", key): level} | ({path("trait", POWER, key): ON} if key in PSIONIC_SKILLS else {})

    return Column(path("level", key), read)


def _complexity(key: str) -> Column:
    field = path("complexity", key)
    return Column(
        field, lambda cell: {field: level} if (level := whole_number(cell)) not in ("0", "1") else {}, last=True
    )


def _skill(heading: str) -> Column | None:
    """`Notice`, `Pilot (Ground)`, and either with `Complexity` after it."""
    match = re.fullmatch(r"(.*?)\s*(?:\((.*)\))?\s*(complexity|cpx)?", heading.strip(), re.IGNORECASE | re.DOTALL)
    if not match or (id := _SPELLINGS.get(slug(match[1]), slug(match[1]))) not in SKILLS:
        return None
    key = ":".join(filter(None, [id, " ".join((match[2] or "").split())]))
    return _complexity(key) if match[3] else _level(key)


def _powers(cell: str) -> Fields:
    chosen = ids(cell, "power", {id: power.name for id, power in SPECIALIZATIONS.items()})
    return {path("specialization", SPECIALIZATIONS[id].skill, id): ON for id in chosen}


def _traits(cell: str) -> Fields:
    simple = {id: trait.name for id, trait in TRAITS.items() if not trait.per}
    return {path("trait", id): ON for id in ids(cell, "perk or flaw of one price", simple)}


LAYOUT = Layout(
    {
        **COMMON,
        **{slug(spelling): number_column(id) for id, name in ATTRIBUTES.items() for spelling in (id, name)},
        **{slug(skill.name): _level(id) for id, skill in SKILLS.items()},
        "kind": kind_column(KINDS),
        "armor": number_column("armor"),
        "armour": number_column("armor"),
        "size": number_column("size"),
        "powers": Column("powers", _powers, last=True),
        "perks-and-flaws": Column("traits", _traits),
    },
    [
        ["name", *ATTRIBUTES, "armor", "Defense", "Small Arms", "Pilot (Ground)", "Telepathy", "powers", "notes"],
        ["Sentry", "1", *"000000", "1", "0", "0", "10", "2", "2", "1", "", "", "Bored"],
        ["Listener", *"000", "2", *"00000", "1", "", "1", "", "", "2", "Mind Reading, Mental Stun", ""],
    ],
    _skill,
)
