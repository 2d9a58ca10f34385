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
    """Whether the last of the actor's throws is set against it. With several targets, none is singled out."""
    if len(card.target_outcomes) > 1:
        return False
    return is_threshold(line) or line.reveals_stats_of[:1] != (card.actor_ref,)


def throws_of(card: "Card") -> list[Throw]:
    """A roll's lines come in the order of play: the actor's throws, then the defences, then what a hit calls for."""
    threshold = next((line for line in card.lines if line.key in _THRESHOLD_KEYS), None)
    throws: list[Throw] = []
    for line in card.lines:
        if not line.headline or line is threshold or not (is_throw(line) or is_threshold(line)):
            continue
        last = throws[-1] if throws else None
        if line.key in _OWN_KEYS:
            throws.append(Throw(line, is_own=True, against=threshold))
        elif last and last.is_own and not last.against and _is_opposition(line, card):
            throws[-1] = replace(last, against=line)
        elif is_throw(line):
            follows_threshold = last is not None and last.is_own and last.against is threshold
            is_second = follows_threshold and threshold is not None and line.reveals_stats_of[:1] == (card.actor_ref,)
            throws.append(Throw(line, is_own=is_second))
    return throws
