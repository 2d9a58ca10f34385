"""Odds against a foe whose sheet is closed: a range over a stated span of foes, which the rolls seen so far narrow.

A *trial* is what one roll showed of one foe. Each game says what it keeps of a roll, and what follows from that.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar

from rules.actions import Plan, R, S, Scene
from rules.results import ChanceRange, Line, Odds, Result, Slice, Spread

T = TypeVar("T")  # a game's trial

SPAN_TITLE = "Odds against an unknown foe"


@dataclass(frozen=True)
class Extremes:
    """A plan against the hardest foes that its unknown targets may be, and against the easiest.

    They are one plan where the targets' sheets decide only what a success does.
    """

    hardest: Plan
    easiest: Plan
    lines: Sequence[Line] = ()  # in place of those that would give a target's numbers

    def odds(self, unknown: Collection[str]) -> Odds | None:
        """What holds at both ends, and the range of the chance. Harm to the unknown is left out."""
        is_chance_known = self.hardest is self.easiest
        worst = self.hardest.odds()
        best = worst if is_chance_known else self.easiest.odds()
        if worst is None or best is None or worst.success is None or best.success is None:
            return worst
        spreads = (
            low if low.target and low.target not in unknown and low == high else _spread_between(low, high)
            for low, high in zip(worst.spreads, best.spreads, strict=True)
        )
        if is_chance_known:
            return replace(worst, spreads=tuple(spreads), harm=Fraction(0))
        span = ChanceRange(worst.success, best.success)
        return replace(worst, success=None, spreads=tuple(spreads), harm=Fraction(0), range=span)


def _chance_of_success(spread: Spread) -> Fraction:
    return 1 - sum((part.chance for part in spread.slices if part.tone in ("miss", "draw")), Fraction(0))


def _spread_between(worst: Spread, best: Spread) -> Spread:
    low, high = _chance_of_success(worst), _chance_of_success(best)
    at_least = "" if low == high else ", at least"
    slices = (
        Slice(f"No success{at_least}", 1 - high, "miss"),
        Slice("Not known", high - low, "unknown"),
        Slice(f"Success{at_least}", low, "hit"),
    )
    return Spread(worst.target, tuple(part for part in slices if part.chance))


class UnknownFoes(ABC, Generic[S, R, T]):
    """In every scene and plan that it is given, each unknown target is the game's stand-in. Trials are oldest first."""

    caveat: str  # how to read what has been worked out

    @abstractmethod
    def span(self, actor: S, rules: R) -> str:
        """In words, the foes that a range covers before any roll has been seen."""

    @abstractmethod
    def trials(self, plan: Plan, seen: Result) -> Mapping[str, T]:
        """What a roll showed of each target, by ref. `seen` holds only the lines and outcomes on the viewer's card."""

    @abstractmethod
    def extremes(self, scene: Scene[S, R], plan: Plan, trials: Mapping[str, Sequence[T]]) -> Extremes | None:
        """`trials` has a key for each unknown target. There are none if nothing in the odds rests on their sheets."""

    @abstractmethod
    def worked_out(self, trials: Sequence[T], rules: R) -> list[str]:
        """What the trials say of one foe, a sentence for each defence."""


def between(low: int | None, high: int | None) -> str:
    """Such as "5 or more". None is an end that is not known."""
    if high is None:
        return f"{low} or more"
    if low is None:
        return f"{high} or less"
    return str(low) if low == high else f"{low} to {high}"
