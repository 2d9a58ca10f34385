"""Whose turn it is in an encounter, and who has had one this round.

Everyone has one turn a round. The next turn is always that of the first in the order who has not had theirs, so no
change to the order can give or cost anyone a turn.

Time passes once a round for every condition: as the turn of its source begins, or at the end of the round if its source
had no turn.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from typing import Self

from pydantic import Field

from rules.errors import Refused
from rules.values import Label, Value

MAX_PARTICIPANTS = 100


@dataclass(frozen=True)
class TurnBegins:
    ref: str

    def is_due(self, source: str) -> bool:
        return source == self.ref


@dataclass(frozen=True)
class RoundEnds:
    acted: Collection[str]

    def is_due(self, source: str) -> bool:
        return source not in self.acted


# A moment at which a round passes for some conditions. `is_due` says whether it does for those of a source.
Tick = TurnBegins | RoundEnds


class TurnOrder(Value):
    order: tuple[Label, ...]
    round: int = Field(default=1, ge=0, le=10**9)
    turn: Label = Field(default="", description="Whose turn it is. It is nobody's until the first.")
    acted: tuple[Label, ...] = Field(default=(), description="Those whose turn has begun this round.")

    @classmethod
    def starting_with(cls, refs: Sequence[str]) -> Self:
        if not 0 < len(refs) <= MAX_PARTICIPANTS:
            raise Refused(f"Choose who takes part: from 1 to {MAX_PARTICIPANTS}.")
        return cls(order=tuple(refs))

    @property
    def stamp(self) -> str:
        """A short name for this exact state. A form posts it back to say which order its page showed."""
        state = (self.order, self.round, self.turn, sorted(self.acted))
        return blake2s(repr(state).encode(), digest_size=8).hexdigest()

    @property
    def yet_to_act(self) -> list[str]:
        return [ref for ref in self.order if ref not in self.acted]

    def joined_by(self, ref: str) -> Self:
        """They come last. One who has had a turn this round, and then left, does not get another."""
        if ref in self.order:
            raise Refused("They are in the encounter already.")
        if len(self.order) >= MAX_PARTICIPANTS:
            raise Refused(f"An encounter holds at most {MAX_PARTICIPANTS} characters.")
        return self.but(order=(*self.order, ref))

    def without(self, ref: str) -> Self:
        """If it was their turn, it is nobody's until the next begins."""
        self._check_takes_part(ref)
        order = tuple(other for other in self.order if other != ref)
        return self.but(order=order, turn="" if self.turn == ref else self.turn)

    def one_ahead_of(self, ref: str, among: Collection[str]) -> str:
        self._check_takes_part(ref)
        ahead = [other for other in self.order[: self.order.index(ref)] if other in among]
        if not ahead:
            raise Refused("They are first in the order already.")
        return ahead[-1]

    def with_moved(self, ref: str, *, before: str) -> Self:
        order = [other for other in self.order if other != ref]
        order.insert(order.index(before), ref)
        return self.but(order=tuple(order))

    def sorted_by(self, initiative: Mapping[str, float]) -> Self:
        """Highest first. Ties keep their order, and those with no initiative come last."""
        order = sorted(self.order, key=lambda ref: (ref not in initiative, -initiative.get(ref, 0)))
        return self.but(order=tuple(order))

    def next_turn(self, can_act: Callable[[str], bool], pass_time: Callable[[Tick], None]) -> Self:
        """Goes on to the next who can act, calling `pass_time` at each tick on the way.

        The turn of one who cannot act begins and ends at once, so they have lost it even if they get up later in the
        round. Time can fell or wake anyone, which is why `can_act` is asked after each tick.
        """
        if not any(map(can_act, self.order)):
            raise Refused("Nobody in the encounter can act. Bring someone in, let time pass or end it.")
        state = self
        while True:
            if not state.yet_to_act:
                pass_time(RoundEnds(state.acted))
                state = state.but(round=state.round + 1, acted=())
            ref = state.yet_to_act[0]
            state = state.but(turn=ref, acted=tuple(sorted((*state.acted, ref))))
            pass_time(TurnBegins(ref))
            if can_act(ref) or not any(map(can_act, state.order)):
                return state

    def _check_takes_part(self, ref: str) -> None:
        if ref not in self.order:
            raise Refused("They are not in the encounter.")
