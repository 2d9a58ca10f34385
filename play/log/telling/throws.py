"""A card's dice, each throw beside what it had to beat."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules.results import Line

if TYPE_CHECKING:
    from play.log.cards import Card

_OWN_KEYS, _THRESHOLD_KEYS = ("total", "points"), ("threshold", "difficulty")


def is_threshold(line: Line) -> bool:
    return line.unit.startswith("(needs")


def is_throw(line: Line) -> bool:
    """A pool of no dice is still thrown."""
    return bool(line.dice) or line.key in _OWN_KEYS


@dataclass(frozen=True)
class Throw:
    line: Line
    is_own: bool = False  # the actor's
    against: Line | None = None

    @property
    def target_number(self) -> str:
        return replace(self.against, unit="").shown if self.against else ""

    @property
    def margin(self) -> int | None:
        return int((self.line.value or 0) - (self.against.value or 0)) if self.against else None

    def __str__(self) -> str:
        return f"{self.line.label} {self.line.shown}" + (f" against {self.target_number}" if self.against else "")


def _is_opposition(line: Line, card: "Card") -> bool:
    """Whether the last of the actor's throws is set against it. With several targets, none is singled out.

    Where the defence is hidden from the viewer, what comes next must not pass for it.
    """
    if len(card.target_outcomes) > 1:
        return False
    if is_threshold(line):
        return not card.hides_lines
    return line.reveals_stats_of[:1] not in ((), (card.actor_ref,))


def throws_of(card: "Card") -> list[Throw]:
    """A roll's lines come in the order of play: the actor's throws, then the defences, then what a hit calls for."""
    threshold = next((line for line in card.lines if line.key in _THRESHOLD_KEYS), None)
    throws: list[Throw] = []
    defenders_threshold = None  # of a power that must go off before it can defend
    for line in card.lines:
        if not line.headline or line is threshold or not (is_throw(line) or is_threshold(line)):
            continue
        own = [place for place, throw in enumerate(throws) if throw.is_own]
        if line.key in _OWN_KEYS:
            throws.append(Throw(line, is_own=True, against=threshold))
        elif is_threshold(line) and line.label.endswith(", threshold"):
            defenders_threshold = line
        elif defenders_threshold:
            throws.append(Throw(line, against=defenders_threshold))
            defenders_threshold = None
        elif own and not throws[own[-1]].against and _is_opposition(line, card):
            throws[own[-1]] = replace(throws[own[-1]], against=line)
        elif is_throw(line):
            is_second = threshold is not None and len(throws) == 1 and line.reveals_stats_of[:1] == (card.actor_ref,)
            throws.append(Throw(line, is_own=is_second))
    return throws
