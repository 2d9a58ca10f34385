"""Which powers a psionic must choose among when the limit on active powers falls."""

from rules.conditions import ENCOUNTER, MAINTAIN, Condition
from rules.lasting import ExcessPowers
from rules.silhouette import psionics
from rules.silhouette.psionics import STANCE
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import PSIONIC_SKILLS, SKILLS

WAVED_THROUGH = 1  # the amount of a stance in which the GM lets a psionic keep every power


def _is_flight(condition: Condition) -> bool:
    return condition.kind == MAINTAIN and condition.key == psionics.FLIGHT


def _as_limit_applies(sheet: Sheet) -> Sheet | None:
    """The sheet to hold against the limit that its latest fight, stance or take-off set, if any did.

    A power that is newer than the fight or the stance is left out. It was checked as it was used, so if it is over the
    limit, the GM waved it through.
    """
    for position, condition in reversed(list(enumerate(sheet.conditions))):
        if _is_flight(condition):  # which counts as running, until the flyer chooses a slower stance
            return sheet.with_conditions((*sheet.conditions, Condition(kind=STANCE, key="combat")))
        if condition.kind == STANCE and condition.amount == WAVED_THROUGH:
            return None
        if condition.kind in (STANCE, ENCOUNTER):
            return sheet.with_conditions(sheet.conditions[: position + 1])
    return None


def excess_powers(sheet: Sheet) -> list[ExcessPowers]:
    if (counted := _as_limit_applies(sheet)) is None:
        return []
    stance, excess = psionics.stance(counted), []
    how = psionics.STANCES[stance].lower()
    if stance == "combat" and (dowsing := [held for held in counted.having(MAINTAIN) if held.key == "dowsing"]):
        excess.append(ExcessPowers(f"cannot keep Dowsing while {how}", dowsing, len(dowsing)))
        counted = counted.with_conditions(tuple(held for held in counted.conditions if held not in dowsing))
    for skill in PSIONIC_SKILLS:
        powers, limit = psionics.maintained(counted, skill), psionics.active_limit(counted, skill)
        if len(powers) > limit:
            reason = f"can keep {limit} of {SKILLS[skill].name}'s powers active while {how}"
            excess.append(ExcessPowers(reason, powers, len(powers) - limit))
    return excess
