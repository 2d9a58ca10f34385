"""What the engine returns: every number with its working, the outcome, and the effects."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field

from rules.conditions import Effect
from rules.values import signed

Origin = Literal["rule", "ruling", "default"]
Outcome = Literal["success", "draw", "failure", "immune"]
# Why a hit did no harm. It is `undecided` where the rules leave that to the GM.
NoHarm = Literal["armor", "screen", "dampening", "undecided"]
_BEST_FIRST: tuple[Outcome, ...] = ("success", "draw", "failure", "immune")


def by_margin(margin: int) -> Outcome:
    return "success" if margin > 0 else "draw" if margin == 0 else "failure"


def best(outcomes: Iterable[Outcome]) -> Outcome:
    return min(outcomes, key=_BEST_FIRST.index)


@dataclass(frozen=True, slots=True)
class Term:
    label: str
    value: int

    def __str__(self) -> str:
        return f"{self.label} {signed(self.value)}"


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    sides: int
    counts: bool = True


@dataclass(frozen=True, slots=True)
class Line:
    """One number and how it came about, or with no value, one remark."""

    __pydantic_config__ = ConfigDict(serialize_by_alias=True, extra="forbid")

    label: str
    value: float | None = None
    unit: str = ""
    terms: tuple[Term, ...] = ()
    note: str = ""
    dice: tuple[Die, ...] = ()
    fumble: bool = False
    reveals_stats_of: Annotated[tuple[str, ...], Field(alias="tells")] = ()  # the alias is its name in stored entries
    key: str = ""  # its name in JSON
    headline: bool = False  # worth seeing without a tap
    private: bool = False  # only for the GM and the players of those whose stats it reveals
    thrown_knowingly: bool = False  # by a defender who was asked, and so sees it whatever else is hidden

    def __str__(self) -> str:
        dice = f" [{' '.join(str(die.face) for die in self.dice)}]" if self.dice else ""
        value = f": {self.shown}" if self.shown else ""
        fumble = " FUMBLE" if self.fumble else ""
        working = f" = {self.working}" if self.working else ""
        return f"{self.label}{dice}{value}{fumble}{working}"

    @property
    def shown(self) -> str:
        if self.value is None:
            return ""
        return f"{self.value:,.1f}".removesuffix(".0").replace("-", "−") + (f" {self.unit}" if self.unit else "")

    @property
    def working(self) -> str:
        return ". ".join(filter(None, [", ".join(map(str, self.terms)), self.note]))


@dataclass(frozen=True, slots=True)
class Verdict:
    """How one target fared."""

    target: str
    outcome: Outcome
    margin: int | None = None
    damage: int | None = None
    wound: str | None = None
    noticed: bool | None = None  # for an attempt that can pass unfelt
    no_harm: NoHarm | None = None


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome | None = None  # None where nothing was at stake
    lines: tuple[Line, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    effects: tuple[Effect, ...] = ()
    fumble: bool | None = None

    def figures(self) -> dict[str, Any]:
        return {line.key: line.value for line in self.lines if line.key}


Tone = Literal["miss", "draw", "hit", "light", "heavy", "final", "unknown"]


@dataclass(frozen=True, slots=True)
class Slice:
    label: str
    chance: Fraction
    tone: Tone


@dataclass(frozen=True, slots=True)
class Spread:
    """Every way that an action can end, for one target or for none. The chances add up to 1."""

    target: str | None
    slices: tuple[Slice, ...]


class ChanceRange(NamedTuple):
    low: Fraction
    high: Fraction


@dataclass(frozen=True, slots=True)
class Odds:
    success: Fraction | None  # None where nothing is at stake, or only a range is known
    spreads: tuple[Spread, ...] = ()
    fumble: Fraction | None = None
    threshold: Fraction | None = None  # of passing the first roll, where another follows
    harm: Fraction = Fraction(0)  # the expected share of the first target's strength that it takes
    range: ChanceRange | None = None  # of success, where that rests on a closed sheet

    @property
    def bounds(self) -> ChanceRange | None:
        """The least and the most that the chance of success can be. They are equal if it is known."""
        return self.range if self.success is None else ChanceRange(self.success, self.success)


def percent(chance: Fraction | float) -> str:
    """A chance for display. Only the impossible is 0% and only the certain is 100%."""
    ways, whole = chance.as_integer_ratio()
    if 0 < 1000 * ways < whole:
        return "<0.1%"
    if 999 * whole < 1000 * ways < 1000 * whole:
        return ">99.9%"
    return f"{ways / whole * 100:.1f}".removesuffix(".0") + "%"


def percent_range(chances: ChanceRange) -> str:
    """In whole percents, rounded outward so that it holds whatever the exact range does."""
    if chances.low == chances.high:
        return percent(chances.low)
    return f"{floor(chances.low * 100)}–{ceil(chances.high * 100)}%"
