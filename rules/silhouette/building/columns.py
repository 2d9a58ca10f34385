"""The columns of a Silhouette roster."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.columns import (
    COMMON,
    Column,
    NameList,
    RosterLayout,
    is_none,
    kind_column,
    names_in,
    number_column,
    whole_number,
)
from rules.errors import RulesError
from rules.secret_columns import SecretColumns
from rules.sheets import ON, Fields, path
from rules.silhouette.building.fields import trait_fields
from rules.silhouette.building.gear_columns import CARRIED, gear_columns
from rules.silhouette.layers import LAYERS
from rules.silhouette.sheet import KINDS
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import POWER, TRAITS, Trait, numbered
from rules.values import Value, slug

_SPELLINGS = {"dodge": "defense", "defence": "defense", "piloting": "pilot", "driving": "pilot"}
_SKILL_HEADING = re.compile(
    r"(?P<skill>[^()]+?)(?: ?\((?P<field>[^()]*)\))?(?P<complexity> ?(?:complexity|cpx))?", re.IGNORECASE
)
_POWERS = NameList("power", {id: power.name for id, power in SPECIALIZATIONS.items()})
_TRAITS = NameList("perk or flaw", {id: trait.name for id, trait in TRAITS.items()})
_LISTED_TRAIT = re.compile(r"(?P<name>.+?)(?: \(?[-+−–]?(?P<size>\d{1,3})\)?)?(?: \((?P<note>.*)\))?")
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


def _trait(listed: str) -> Trait:
    """A name, then its points or Rating where there is a choice, then a note in brackets: `Wanted 3 (the police)`."""
    match = _LISTED_TRAIT.fullmatch(listed)
    assert match  # a name alone fits
    kind, size = TRAITS[_TRAITS.id(match["name"])], int(match["size"] or 0)
    if kind.per == "skill":
        raise RulesError(f"{kind.name} cannot be listed. A level in a psionic skill brings its Psionic Power.")
    if not size and (kind.per or not kind.has_usual_price):
        example = 2 if kind.per else abs(kind.points)
        raise RulesError(f"{kind.name} needs a number, as in “{kind.name} {example}”. {kind.price_list}.")
    points = -size if kind.is_flaw else size
    figure = {}
    if kind.per:
        figure["rating"] = size
    elif kind.prices or points != kind.points:
        figure["points"] = points
    return Trait.read({"id": kind.id, "note": match["note"] or "", **figure}, located=False)


def _traits(cell: str) -> Fields:
    fields: dict[str, str] = {}
    for trait in numbered(map(_trait, names_in(cell))):
        given = {field: value for field, value in trait_fields(trait).items() if value}
        if given.keys() & fields.keys():
            raise RulesError(f"{TRAITS[trait.id].name} is listed twice, and can be taken only once.")
        fields |= given
    return fields


_SECRETS = SecretColumns(LAYERS)

LAYOUT = RosterLayout(
    {
        **COMMON,
        **{
            slug(spelling): number_column(id)
            for id, name in ATTRIBUTES.items()
            for spelling in (id, name, f"{name} ({id})", f"{id} ({name})")
        },
        **{slug(skill.name): _level(id) for id, skill in SKILLS.items()},
        "kind": kind_column(KINDS),
        **gear_columns(()),
        "size": number_column("size"),
        "powers": Column("powers", _powers, builds_on_others=True),
        **dict.fromkeys(("perks-and-flaws", "perks-flaws"), Column("traits", _traits)),
        "perks": Column("perks", _traits),
        "flaws": Column("flaws", _traits),
    },
    [
        line.split("|")
        for line in (
            f"name|{'|'.join(ATTRIBUTES)}|Defense|Small Arms|Pilot (Ground)|Telepathy|powers|perks and flaws|"
            "weapons|armor|gear|notes|current thoughts|recent memories|buried memories|strongest feeling|aura",
            "Sentry|1|0|0|0|0|0|0|1|0|0|2|2|1|||Acute Sight|Medium Pistol, Knife|Light Flak Vest|Radio, Flare x2|"
            "Bored|Two hours to go.|A van came in at midnight.||Boredom|Tired, but well",
            "Listener|0|0|0|2|0|0|0|0|0|1|1|||2|Mind Reading, Mental Stun|Wanted 3 (the police)|"
            "Needler (Small Arms, x9, 12 m, 20 shots)||||||||",
        )
    ],
    other_heading=lambda heading: _SECRETS.column(heading) or _skill(heading),
    derived=frozenset(_DERIVED),
    choice_names=KINDS,
    json_fields=(f"{CARRIED}/",),
)


def layout_with(library: Sequence[Value]) -> RosterLayout:
    return replace(LAYOUT, headings={**LAYOUT.headings, **gear_columns(library)})
