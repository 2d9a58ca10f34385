"""What a purchase would buy, as the change in one typical chance."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from rules.errors import Refused
from rules.results import percent
from rules.sheets import parts
from rules.silhouette import costs
from rules.silhouette.advancement import offers
from rules.silhouette.house import Rules
from rules.silhouette.plain import PLAIN
from rules.silhouette.powers import POWERS
from rules.silhouette.sheet import Sheet, Skill
from rules.silhouette.skills import MAX_LEVEL, attribute_limit
from rules.silhouette.use import specialization_of

_ACTIONS = POWERS | {action.id: action for action in PLAIN}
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


def _chance(sheet: Sheet, rules: Rules, action: str, options: dict[str, Any], targets: list[Sheet]) -> str:
    with suppress(Refused):
        scene = _ACTIONS[action].stage(sheet.under(()), targets, options, rules)
        odds = scene.action.plan(scene).odds()
        return percent(odds.success if odds and odds.success else Fraction(0))
    return percent(0)


def next_level(sheet: Sheet, rules: Rules, skill: Skill) -> str:
    if skill.level >= MAX_LEVEL:
        return ""
    plain: Yardstick = (
        f"beating a threshold of {_THRESHOLD}",
        "skill-roll",
        {"skill": skill.key, "threshold": _THRESHOLD},
        [],
    )
    what, action, options, targets = _YARDSTICKS.get(skill.id, plain)
    powers = (specialization_of(action),) if skill.id in _YARDSTICKS else ()
    now, then = (
        _chance(sheet.but(skills=(skill.but(level=level, specializations=powers),)), rules, action, options, targets)
        for level in (skill.level, skill.level + 1)
    )
    if not skill.level and powers:
        now = percent(0)
    price = costs.level_cost(skill.level + 1) - costs.level_cost(skill.level)
    return f"{skill.level} → {skill.level + 1}, {price} SP: {what} goes from {now} to {then}."


def next_rating(sheet: Sheet, rules: Rules, attribute: str) -> str:
    rating = sheet.rating(attribute)
    if rating >= attribute_limit(attribute):
        return ""
    options = {"attribute": attribute, "threshold": _THRESHOLD}
    now, then = (
        _chance(sheet.but(attributes={attribute: value}), rules, "attribute-roll", options, [])
        for value in (rating, rating + 1)
    )
    price = costs.attribute_cost(rating + 1) - costs.attribute_cost(rating)
    return f"Next, {price} CP: {now} → {then}"


def leftovers(sheet: Sheet, rules: Rules) -> list[tuple[str, str, str]]:
    """What a last few points could do: each a field, its new value and a label, the dearest first."""
    left = costs.points(sheet, rules).sp_left
    if sheet.budget == "none" or not 0 < left <= FEW_POINTS:
        return []
    steps = [
        (offer.sp, field, offer.after[field], offer.label)
        for field, offer in offers(sheet, rules)
        if parts(field)[0] in ("level", "specialization") and offer.sp <= left
    ]
    steps += [
        (1, f"level/{id}", "1", f"{id.title()} 1") for id in ("defense", "notice", "athletics") if not sheet.skill(id)
    ]
    steps.sort(key=lambda step: -step[0])
    return [(field, value, f"{label}, {price} SP") for price, field, value, label in steps[:4]]
