"""The one shape of every Silhouette roll: all that its dice and its odds depend on.

The actor rolls, perhaps against a threshold. If that is passed there may be a second roll. The last roll then meets
each target's defence, and a hit may do harm or force the target to a test of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.conditions import Effect
from rules.defences import Threat
from rules.results import Outcome, by_margin
from rules.silhouette.resolving.electricity import Shock
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.rolls import Roll, Threshold
from rules.silhouette.sheet import Sheet


@dataclass(frozen=True)
class Save:
    """A test that a target takes once it is hit."""

    roll: Roll
    threshold: Threshold
    ending_if_failed: str  # its slice of the odds
    effect_if_failed: Effect
    cancels_hit: bool = False  # passing it turns the hit into a failure


@dataclass(frozen=True)
class Contest:
    """What one target sets against the roll, and what a hit does to it."""

    target: Sheet
    against: Roll | Threshold | None = None  # None where the target does not resist
    also_against: Threshold | None = None  # must be beaten as well as a rolled defence
    immune: bool = False
    immunity: str = ""  # what a target could be immune to, whether or not this one is
    hinges_on_sheets: bool = False  # they decide whether it can work at all, and not just by an immunity
    harm: Harm | None = None
    shock: Shock | None = None
    save: Save | None = None
    covert: bool = False
    notices: bool | None = None  # whether it feels an attempt that does it no harm
    threat: Threat | None = None  # None where the target has no say in its defence
    defence_costs: Sequence[Effect] = ()
    protection_used: Sequence[Effect] = ()  # whatever the defence


def judge_contest(
    attack: int, defence: int, against: Roll | Threshold | None, also_against: Threshold | None
) -> tuple[Outcome, int]:
    """The outcome and margin of a total. `defence` is what `against` came to."""
    if also_against and also_against.value > defence:
        return also_against.judge(attack), attack - also_against.value
    if isinstance(against, Threshold):
        return against.judge(attack), attack - defence
    return by_margin(attack - defence) if against else "success", attack - defence


# Gives the outcome of the last roll's total, whether it fumbled, and what the boost dice came to.
Judge = Callable[[int, bool, int], Outcome]


def success_if(passed: bool) -> Outcome:
    return "success" if passed else "failure"


@dataclass(frozen=True)
class Attempt:
    actor: Sheet
    roll: Roll
    threshold: Threshold | None = None
    second_roll: Roll | None = None
    contests: Sequence[Contest] = ()
    boost: Roll | None = None  # dice set aside to multiply the result
    judge: Judge | None = None  # for a roll with no contests

    def unopposed_outcome(self, total: int, fumble: bool, boost: int) -> Outcome | None:
        """The outcome of a roll that has passed any threshold and meets no target. None if nothing was at stake."""
        if self.judge:
            return self.judge(total, fumble, boost)
        return "success" if self.threshold else None
