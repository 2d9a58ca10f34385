"""What ends with its holder, its fight or its day, in either game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.conditions import MAINTAIN, ROUND, Condition, Effect, ageing, ending
from rules.sheets import Sheet


@dataclass(frozen=True)
class ExcessPowers:
    """A character holds more than they now can, and their player must let go of `count` of these powers."""

    reason: str  # follows the character's name
    powers: Sequence[Condition]
    count: int


def ending_by_name(sheet: Sheet, conditions: Sequence[Condition]) -> list[Effect]:
    """Ends the conditions in front of the whole table, naming those that are no secret."""
    names = dict.fromkeys(condition.label for condition in conditions if condition.label and not condition.secret)
    return ending(sheet.ref, f"is done with {', '.join(names)}" if names else "", conditions)


def when_holder_leaves(sheet: Sheet, leaver: str, in_play: Collection[str]) -> list[Effect]:
    """What ends on this sheet when `leaver` leaves play: their own powers, and all that was aimed at them alone.

    What a power upholds on its targets ends with it, and so needs no effect of its own.
    """
    if sheet.ref == leaver:
        return ending_by_name(sheet, sheet.having(MAINTAIN))

    def is_left_with_no_target(condition: Condition) -> bool:
        targets = set(condition.aim.split())
        return leaver in targets and (targets - {leaver}).isdisjoint(in_play)

    return ending_by_name(sheet, [condition for condition in sheet.conditions if is_left_with_no_target(condition)])


def end_of_last_round(sheet: Sheet) -> list[Effect]:
    """When a fight ends, so does whatever would have ended within a round."""
    nearly_over = [held for held in sheet.conditions if held.seconds is not None and held.seconds <= ROUND]
    return ageing(sheet.ref, nearly_over, ROUND)
