"""What each game has to say about overruling a roll. `rules.past_rolls` does the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from rules.actions import Plan, S
from rules.conditions import Effect
from rules.errors import Refused
from rules.options import Option
from rules.results import Line, Result

MAY_REROLL = "This fumble could be rolled again."  # a line of a roll's result, for its card to offer that


def may_reroll(lines: Iterable[Line]) -> bool:
    return any(line.label == MAY_REROLL for line in lines)


class Overruling(ABC, Generic[S]):
    options: Sequence[Option]  # the harm or healing that the GM can give one character

    def options_for(self, kind: str) -> Sequence[Option]:
        """With only the choices that fit this kind of character."""
        return self.options

    @abstractmethod
    def harm_by_hand(self, plan: Plan | None, then: S, now: S, values: Mapping[str, Any]) -> Result:
        """What the chosen harm does, acting as the roll's own would. `then` is the character as the roll found it."""

    def aftermath(self, plan: Plan | None, then: S, margin: int, values: Mapping[str, Any]) -> list[Effect]:
        """What the GM lets last of a hit by this margin, which is 0 if the roll does not stand as a hit."""
        return []

    @abstractmethod
    def replaces(self, values: Mapping[str, Any], effect: Effect) -> bool:
        """Whether the chosen harm takes the place of this effect on the same character."""

    def side_effects(self, effects: Sequence[Effect], rolled: Result) -> set[int]:
        """The positions of a roll's effects that came of its dice and not of its outcome, so that they stand."""
        return set()

    def reroll_price(self, actor: S) -> Effect:
        """What it takes for the roller, as they are now, to roll a fumble again."""
        raise Refused("This game has no way to roll a fumble again.")
