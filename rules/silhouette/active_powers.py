"""Which powers a psionic must choose among when the limit on active powers falls."""

from rules.conditions import ENCOUNTER, MAINTAIN, Condition
from rules.lasting import ExcessPowers
from rules.silhouette import psionics
from rules.silhouette.psionics import STANCE
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import PSIONIC_SKILLS, SKILLS

FLIGHT = "telekinesis.fly"
WAVED_THROUGH = 1  # the amount of a stance in which the GM lets a psionic keep every power


def _is_flight(condition: Condition) -> bool:
    return condition.kind == MAINTAIN and condition.key == FLIGHT


def _when_limit_was_set(sheet: Sheet) -> Sheet | None:
    """The sheet less the conditions that are newer than its last fight, stance or take-off.

    A newer power was checked against the limit as it was used. If it is over the limit, the GM waved it through.
    """
    for position, condition in reversed(list(enumerate(sheet.conditions))):
        so_far = sheet.conditions[: position + 1]
        if _is_flight(condition):  # which counts as running, until the flyer chooses a slower stance
            return sheet.with_conditions((*so_far, Condition(kind=STANCE, key="combat")))
        if condition.kind == STANCE and condition.amount == WAVED_THROUGH:
            return None
        if condition.kind in (STANCE, ENCOUNTER):
            return sheet.with_conditions(so_far)
    return None


def excess_powers(sheet: Sheet) -> list[ExcessPowers]:
    if (then := _when_limit_was_set(sheet)) is None:
        return []
    stance, excess = psionics.stance(then), []
    how = psionics.STANCES[stance].lower()
    if stance == "combat" and (dowsing := [held for held in then.having(MAINTAIN) if held.key == "dowsing"]):
        excess.append(ExcessPowers(f"cannot keep Dowsing while {how}", dowsing, len(dowsing)))
        then = then.with_conditions(tuple(held for held in then.conditions if held not in dowsing))
    for skill in PSIONIC_SKILLS:
        powers, limit = psionics.maintained(then, skill), psionics.active_limit(then, skill)
        if len(powers) > limit:
            reason = f"can keep {limit} of {SKILLS[skill].name}'s powers active while {how}"
            excess.append(ExcessPowers(reason, powers, len(powers) - limit))
    return excess
