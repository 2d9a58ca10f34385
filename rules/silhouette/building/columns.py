"""The columns of a Silhouette roster."""

import re
from functools import partial

from rules.columns import COMMON, Column, Layout, NameList, is_none, kind_column, number_column, whole_number
from rules.errors import RulesError
from rules.sheets import ON, Fields, path
from rules.silhouette.sheet import KINDS
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import POWER, TRAITS
from rules.values import slug

_SPELLINGS = {"dodge": "defense", "defence": "defense", "piloting": "pilot", "driving": "pilot"}
_SKILL_HEADING = re.compile(
    r"(?P<skill>[^()]+?)(?: ?\((?P<field>[^()]*)\))?(?P<complexity> ?(?:complexity|cpx))?", re.IGNORECASE
)
_POWERS = NameList("power", {id: power.name for id, power in SPECIALIZATIONS.items()})
_TRAITS = NameList("perk or flaw of one price", {id: trait.name for id, trait in TRAITS.items() if not trait.per})
_DERIVED = {
    *("str", "strength", "hea", "health", "sta", "stamina", "ud", "unarmed-damage", "ad", "armed-damage"),
    *("system-shock", "flesh-wound", "deep-wound", "instant-death", "wound-thresholds"),
}


def _complexity_fields(key: str, cell: str) -> Fields:
    """Every skill starts at Complexity 1, so a 0 or a 1 beside a skill that the character lacks says nothing."""
    if is_none(cell) or (complexity := whole_number(cell)) in ("0", "1"):
        return {}
    return {path("complexity", key): complexity}


def _level(key: str) -> Column:
    level_path = path("level", key)
    perk = {path("trait", POWER, key): ON} if key in PSIONIC_SKILLS else {}

    def read(cell: str) -> Fields:
        """A level, or a level and Complexity as the books print them: 2/1."""
        level_text, _, complexity_text = cell.partition("/")
        complexity = _complexity_fields(key, complexity_text)
        if not is_none(level_text) and (level := whole_number(level_text)) != "0":
            return {level_path: level, **complexity, **perk}
        if complexity:
            raise RulesError("A skill needs a level to have Complexity.")
        return {}

    return Column(level_path.casefold(), read)


def _complexity(key: str) -> Column:
    return Column(path("complexity", key).casefold(), partial(_complexity_fields, key), builds_on_others=True)


def _skill(heading: str) -> Column | None:
    """`Notice`, `Pilot (Ground)`, and either with `Complexity` after it."""
    match = _SKILL_HEADING.fullmatch(" ".join(heading.split()))
    if not match or (id := _SPELLINGS.get(slug(match["skill"]), slug(match["skill"]))) not in SKILLS:
        return None
    field, is_complexity = (match["field"] or "").strip(), bool(match["complexity"])
    if field.casefold() in ("complexity", "cpx"):
        field, is_complexity = "", True
    key = f"{id}:{field}" if field else id
    return _complexity(key) if is_complexity else _level(key)


def _powers(cell: str) -> Fields:
    return {path("specialization", SPECIALIZATIONS[id].skill, id): ON for id in _POWERS.ids(cell)}


def _traits(cell: str) -> Fields:
    return {path("trait", id): ON for id in _TRAITS.ids(cell)}


LAYOUT = Layout(
    {
        **COMMON,
        **{
            slug(spelling): number_column(id)
            for id, name in ATTRIBUTES.items()
            for spelling in (id, name, f"{name} ({id})", f"{id} ({name})")
        },
        **{slug(skill.name): _level(id) for id, skill in SKILLS.items()},
        "kind": kind_column(KINDS),
        "armor": number_column("armor"),
        "armour": number_column("armor"),
        "size": number_column("size"),
        "powers": Column("powers", _powers, builds_on_others=True),
        **dict.fromkeys(("perks-and-flaws", "perks-flaws"), Column("traits", _traits)),
    },
    [
        ["name", *ATTRIBUTES, "armor", "Defense", "Small Arms", "Pilot (Ground)", "Telepathy", "powers", "notes"],
        ["Sentry", "1", "0", "0", "0", "0", "0", "0", "1", "0", "0", "10", "2", "2", "1", "", "", "Bored"],
        [
            "Listener",
            "0",
            "0",
            "0",
            "2",
            "0",
            "0",
            "0",
            "0",
            "0",
            "1",
            "",
            "1",
            "",
            "",
            "2",
            "Mind Reading, Mental Stun",
            "",
        ],
    ],
    other_heading=_skill,
    derived=frozenset(_DERIVED),
    choice_names=KINDS,
)
