"""What a purchase would buy, as the change in one typical chance."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from rules.errors import Refused
from rules.results import percent
from rules.sheets import ON, path
from rules.silhouette.actions.mundane_rolls import MUNDANE_ROLLS
from rules.silhouette.building import costs
from rules.silhouette.building.legality import skill_problems
from rules.silhouette.house import Rules
from rules.silhouette.powers import POWERS
from rules.silhouette.resolving.power_use import specialization_of
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import MAX_LEVEL, SPECIALIZATIONS, attribute_limit
from rules.silhouette.traits import POWER, Trait

_ACTIONS = POWERS | {action.id: action for action in MUNDANE_ROLLS}
_AVERAGE = Sheet(name="An average person", skills=(Skill(id="defense", level=2),))
_THRESHOLD = 5
Yardstick = tuple[str, str, dict[str, Any], list[Sheet]]  # what to call it, its action, options and targets
_YARDSTICKS: dict[str, Yardstick] = {
    "sensitivity": (
        "Moderate detail at 10 m for a minute",
        "dowsing",
        {"range": "10-m", "duration": "minute", "detail": "moderate"},
        [],
    ),
    "telepathy": ("a Basic effect in sight for a minute", "mental-communication", {"duration": "minute"}, []),
    "psychokinesis": ("a strike at Defense 2 from 11 m", "telekinesis.strike", {"distance_m": 11}, [_AVERAGE]),
}
FEW_POINTS = 10


def _chance(
    rules_json: str, attribute: tuple[str, int], skill: Skill | None, traits: tuple[Trait, ...], psyche: int
) -> str:
    """For a character with just these."""
    rules, (name, rating) = Rules.model_validate_json(rules_json), attribute
    yardstick: Yardstick = ("", "attribute-roll", {"attribute": name, "threshold": _THRESHOLD}, [])
    _, action, options, targets = _yardstick(skill) if skill else yardstick
    sheet = Sheet(
        name="Anyone", attributes={"PSY": psyche, name: rating}, skills=(skill,) if skill else (), traits=traits
    )
    with suppress(Refused):
        scene = _ACTIONS[action].stage(sheet, targets, options, rules)
        odds = scene.action.plan(scene).odds()
        return percent(odds.success if odds and odds.success else 0)
    return percent(0)


def _yardstick(skill: Skill) -> Yardstick:
    plain: Yardstick = (
        f"beating a threshold of {_THRESHOLD}",
        "skill-roll",
        {"skill": skill.key, "threshold": _THRESHOLD},
        [],
    )
    return _YARDSTICKS.get(skill.id, plain)


def next_level(sheet: Sheet, rules: Rules, skill: Skill) -> str:
    if skill.level >= MAX_LEVEL:
        return ""
    attribute = skill.usual_attribute, sheet.rating(skill.usual_attribute)
    traits, psyche = (sheet.traits, sheet.rating("PSY")) if skill.id in _YARDSTICKS else ((), 0)
    return _next_level(rules.model_dump_json(), attribute, skill, traits, psyche)


@lru_cache(maxsize=4096)
def _next_level(
    rules_json: str, attribute: tuple[str, int], skill: Skill, traits: tuple[Trait, ...], psyche: int
) -> str:
    """Every change in a builder asks the same few dozen questions again."""
    what, action, *_ = _yardstick(skill)

    def chance(level: int) -> str:
        powers = (specialization_of(action),) if skill.id in _YARDSTICKS and level else ()
        return _chance(rules_json, attribute, skill.but(level=level, specializations=powers), traits, psyche)

    price = costs.level_cost(skill.level + 1) - costs.level_cost(skill.level)
    now, then = chance(skill.level), chance(skill.level + 1)
    if now == then:
        return ""
    return f"{skill.level} → {skill.level + 1}, {price} SP: {what} goes from {now} to {then}."


def next_rating(sheet: Sheet, rules: Rules, attribute: str) -> str:
    rating = sheet.rating(attribute)
    if rating >= attribute_limit(attribute):
        return ""
    return _next_rating(rules.model_dump_json(), attribute, rating)


@lru_cache(maxsize=4096)
def _next_rating(rules_json: str, attribute: str, rating: int) -> str:
    now, then = (_chance(rules_json, (attribute, value), None, (), 0) for value in (rating, rating + 1))
    return "" if now == then else f"{now} → {then}"


def _next_steps(skill: Skill) -> Iterator[tuple[Skill, str, str, str]]:
    """The skill after each purchase that builds on it, with that purchase's field, value and label."""
    level = skill.level + 1
    yield skill.but(level=level), path("level", skill.key), str(level), f"{skill.title} {level}"
    for id, power in SPECIALIZATIONS.items():
        if power.skill == skill.id and id not in skill.specializations:
            with_it = skill.but(specializations=(*skill.specializations, id))
            yield with_it, path("specialization", skill.key, id), ON, f"{skill.title}: {power.name}"


class Step(NamedTuple):
    price: int
    field: str
    value: str
    label: str


def affordable_steps(sheet: Sheet, rules: Rules) -> list[Step]:
    """Legal purchases that build on the character's skills, or start one that everybody wants."""
    left = costs.points(sheet, rules).sp_left
    wanted = (*sheet.trait_skills(POWER), "defense", "notice", "athletics")
    steps = []
    for skill in (*sheet.skills, *(Skill(id=id) for id in wanted if not sheet.skill(id))):
        for after, field, value, label in _next_steps(skill):
            price = costs.skill_cost(after) - costs.skill_cost(skill)
            if price <= left and set(skill_problems(sheet, rules, after)) <= set(skill_problems(sheet, rules, skill)):
                steps.append(Step(price, field, value, label))
    return steps


def leftovers(sheet: Sheet, rules: Rules) -> list[tuple[str, str, str]]:
    """What a last few points could do: each a field, its new value and a label, the dearest and levels first."""
    if sheet.budget == "none" or not 0 < costs.points(sheet, rules).sp_left <= FEW_POINTS:
        return []
    steps = sorted(affordable_steps(sheet, rules), key=lambda step: (-step.price, step.value == ON))
    return [(step.field, step.value, f"{step.label}, {step.price} SP") for step in steps[:4]]
