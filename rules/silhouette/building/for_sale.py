"""What the Experience page offers, and why the rest cannot be bought."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.errors import RulesError
from rules.options import Choice, Number, Option, Text, parse_options
from rules.sheets import Fields, parts, path
from rules.silhouette.base_traits import YOUNG
from rules.silhouette.building.advancement import quote
from rules.silhouette.building.fields import to_fields, trait_path
from rules.silhouette.building.legality import specialization_lacks
from rules.silhouette.building.trait_legality import trait_lacks
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Purchase, Sheet
from rules.silhouette.skills import (
    ATTRIBUTES,
    MAX_COMPLEXITY,
    MAX_LEVEL,
    ORDINARY_SKILLS,
    PSIONIC_SKILLS,
    SKILLS,
    SPECIALIZATIONS,
)
from rules.silhouette.traits import LATENT, POWER, PSIONIC_TRAITS, TRAITS
from rules.values import NAME_LENGTH


def _what_bears_on_prices(sheet: Sheet) -> Sheet:
    """The sheet with only its psionic skills and their prerequisites, and only its purchases of attributes."""
    needed = {*PSIONIC_SKILLS, *(id for power in SPECIALIZATIONS.values() for id in power.needs)}
    return sheet.but(
        skills=tuple(skill for id in sorted(needed) if (skill := sheet.skill(id))),
        purchases=tuple(purchase for purchase in sheet.bought if ATTRIBUTES.keys() & purchase.after),
    )


def _steps(sheet: Sheet) -> list[tuple[str, Sheet]]:
    """The field of every step that builds on what the character has, and the part of the sheet that bears on it.

    Each is quoted on only that part, as a long sheet has hundreds of offers.
    """
    core = _what_bears_on_prices(sheet)
    steps: list[tuple[str, Sheet]] = []
    youth = tuple(trait for trait in sheet.traits if trait.id == YOUNG)
    for skill in sheet.skills:
        part = core if skill.id in PSIONIC_SKILLS else core.but(skills=(skill,), traits=youth)
        steps += [(path("level", skill.key), part), (path("complexity", skill.key), part)]
    fields = [trait_path(trait) for trait in sheet.traits if trait.id not in PSIONIC_TRAITS and trait.cost < 0]
    fields += [path("level", id) for id in PSIONIC_SKILLS if not sheet.skill(id)]
    fields += [path("specialization", power.skill, id) for id, power in SPECIALIZATIONS.items()]
    for id, trait in PSIONIC_TRAITS.items():
        fields += [path("trait", id, s) for s in PSIONIC_SKILLS] if trait.per == "skill" else [path("trait", id)]
    return steps + [(field, core) for field in (*fields, "emergency_dice", *ATTRIBUTES)]


def offers(sheet: Sheet, rules: Rules) -> Iterator[tuple[str, Purchase]]:
    """Every step that the rules allow, with its field."""
    for field, part in _steps(sheet):
        with suppress(RulesError):
            yield field, quote(part, rules, field)[0]


def _obstacle(sheet: Sheet, rules: Rules, field: str, refusal: RulesError) -> str:
    lacks: list[str] = []
    match parts(field):
        case ["level", key] if key in PSIONIC_SKILLS and key not in sheet.trait_skills(POWER):
            lacks = [f"Psionic Power: {SKILLS[key].name}"]
        case ["level", _] if int(to_fields(sheet).get(field, 0)) >= MAX_LEVEL:
            return f"Level {MAX_LEVEL} is the highest."
        case ["complexity", _] if int(to_fields(sheet).get(field, 0)) >= MAX_COMPLEXITY:
            return f"Complexity {MAX_COMPLEXITY} is the highest."
        case ["specialization", skill, id]:
            lacks = [] if sheet.level(skill) else [f"{SKILLS[skill].name} 1"]
            lacks += specialization_lacks(sheet, rules, id)
        case ["trait", id, skill] if id == POWER and skill not in sheet.trait_skills(LATENT):
            return "Experience only awakens a latent power. Ask the GM."
        case ["trait", id, *_] if id in PSIONIC_TRAITS and id != POWER and not sheet.trait(id):
            if TRAITS[id].innate:
                return "One is born with it, so experience cannot buy it. Ask the GM."
            lacks = trait_lacks(sheet, id)
    return f"Needs {', '.join(lacks)}." if lacks else str(refusal)


def _is_worth_having(field: str, fields: Fields) -> bool:
    """Nobody wants what they have already, or a new flaw."""
    match parts(field):
        case ["trait", id, *_] if id in PSIONIC_TRAITS:
            is_flaw = TRAITS[id].points < 0
            return (field in fields) == is_flaw
        case ["specialization", *_]:
            return field not in fields
    return True


def obstacles(sheet: Sheet, rules: Rules, offered: Container[str]) -> Iterator[tuple[str, str]]:
    """The field of each step that is not among those offered, and why no amount of XP would buy it."""
    fields = to_fields(sheet)
    for field, part in _steps(sheet):
        if field in offered or not _is_worth_having(field, fields):
            continue
        try:
            quote(part, rules, field)
        except RulesError as refusal:
            yield field, _obstacle(part, rules, field, refusal)


def new_purchase_forms(sheet: Sheet) -> dict[str, list[Option]]:
    """The forms for things that the character has nothing of yet."""
    skills = {id: skill.name for id, skill in ORDINARY_SKILLS.items()} | {"custom": "A skill of your own"}
    held = {skill.key: skill.title for skill in sheet.skills if skill.id not in PSIONIC_SKILLS}
    name = Text("name", "Name", NAME_LENGTH, default="")
    forms: dict[str, list[Option]] = {
        "skill": [Choice("skill", "Skill", skills), replace(name, label="Its field or name")],
        "perk": [name, Number("points", "Points", 1, 100, default=1)],
    }
    return forms | ({"specialization": [Choice("skill", "Skill", held), name]} if held else {})


def new_purchase_field(sheet: Sheet, form: str, typed: Mapping[str, Any]) -> tuple[str, int]:
    """The field and the points that one of those forms asks for."""
    got = parse_options(new_purchase_forms(sheet)[form], typed)
    if form == "skill":
        return path("level", ":".join(filter(None, [got["skill"], got["name"]]))), 0
    if form == "perk":
        return path("custom-trait", got["name"]), got["points"]
    return path("specialization", got["skill"], got["name"]), 0
