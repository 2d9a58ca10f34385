"""Where a forecast says that the danger lies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from characters.roster import VisibleCharacter
from rules.tally import LASTING_HARM, Tally

_MOST_NAMED = 3


@dataclass(frozen=True)
class Danger:
    """One character's chance of going down, and its parts by cause, greatest first."""

    fighter: VisibleCharacter
    chance: float
    causes: list[tuple[str, float]]

    @property
    def bar_width(self) -> str:
        return f"{self.chance:.1%}"


def _danger_to(fighter: VisibleCharacter, tally: Tally, names: Mapping[str, str]) -> Danger:
    falls = tally.falls_of(fighter.character.ref)
    names = {**names, LASTING_HARM: "lasting harm", fighter.character.ref: "their own attack"}
    ranked = [(names[ref], count) for ref, count in falls.most_common()]
    if len(ranked) > _MOST_NAMED + 1:
        ranked, others = ranked[:_MOST_NAMED], ranked[_MOST_NAMED:]
        ranked.append((f"{len(others)} others", sum(count for _, count in others)))
    return Danger(fighter, tally.mean(falls.total()), [(name, tally.mean(count)) for name, count in ranked])


def dangers(side: Iterable[VisibleCharacter], tally: Tally, names: Mapping[str, str]) -> list[Danger]:
    """In the side's own order, so that no row jumps while the forecast runs. `names` has every fighter's, by ref."""
    return [_danger_to(fighter, tally, names) for fighter in side]
