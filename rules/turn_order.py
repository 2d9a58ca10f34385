"""Whose turn it is in an encounter, and who has had one this round.

Everyone has one turn a round. The next turn is always that of the first in the order who has not had theirs, so no
change to the order can give or cost anyone a turn. The members of a group share one place, and so one turn.

Time passes once a round for every condition: as the turn of its source begins, or at the end of the round if its source
had no turn.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from typing import Annotated, Self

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
    initiative: dict[Label, Annotated[int, Field(ge=-(10**9), le=10**9)]] = Field(
        default={}, description="What each rolled. Anyone who has joined since has none."
    )
    groups: tuple[tuple[Label, ...], ...] = Field(default=(), description="Those who share one place in the order.")
    sharing_turn: tuple[Label, ...] = Field(default=(), description="The rest of the group whose turn it is.")
    cutting_in: tuple[Label, ...] = Field(
        default=(),
        description="Hidden characters whose turn came as a player ended theirs. They act first, until the GM goes on.",
    )

    @classmethod
    def starting_with(cls, refs: Sequence[str]) -> Self:
        if not 0 < len(refs) <= MAX_PARTICIPANTS:
            raise Refused(f"Choose who takes part: from 1 to {MAX_PARTICIPANTS}.")
        return cls(order=tuple(refs))

    @property
    def stamp(self) -> str:
        """A short name for this exact state. A form posts it back to say which order its page showed."""
        state = (self.order, self.round, self.turn, sorted(self.acted), self.places, sorted(self.cutting_in))
        return blake2s(repr(state).encode(), digest_size=8).hexdigest()

    @property
    def turn_takers(self) -> list[str]:
        """All whose turn it is, in order."""
        return [ref for ref in self.order if ref == self.turn or ref in self.sharing_turn]

    @property
    def acting(self) -> list[str]:
        """Those whom the GM is waiting for."""
        return [ref for ref in self.order if ref in self.cutting_in] or self.turn_takers

    @property
    def places(self) -> list[list[str]]:
        """The order, with each group as one item."""
        group_of = {ref: group for group in self.groups for ref in group}
        places: dict[tuple[str, ...], list[str]] = {}
        for ref in self.order:
            places.setdefault(group_of.get(ref, (ref,)), []).append(ref)
        return list(places.values())

    def place_of(self, ref: str) -> list[str]:
        self._check_takes_part(ref)
        return next(place for place in self.places if ref in place)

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
        """If the turn was theirs alone, it is nobody's until the next begins."""
        self._check_takes_part(ref)
        takers = [other for other in (self.turn, *self.sharing_turn) if other != ref]
        remaining = self._in_places([other for other in place if other != ref] for place in self.places)
        return remaining.with_turn_of(takers or [""]).but(
            cutting_in=tuple(other for other in self.cutting_in if other != ref),
            initiative={other: score for other, score in self.initiative.items() if other != ref},
        )

    def with_group(self, refs: Collection[str]) -> Self:
        """They take the place and the initiative of the first of them."""
        group = [ref for ref in self.order if ref in refs]
        if len(group) < 2:
            raise Refused("Nobody else in the encounter is like them.")
        places = []
        for place in self.places:
            if group[0] in place:
                places.append(group)
            places.append([ref for ref in place if ref not in group])
        initiative = {ref: score for ref, score in self.initiative.items() if ref not in group}
        if group[0] in self.initiative:
            initiative |= dict.fromkeys(group, self.initiative[group[0]])
        return self._in_places(places).but(initiative=initiative)

    def with_group_split(self, ref: str) -> Self:
        """They stay where they are. A turn that they have begun together still ends together."""
        if len(self.place_of(ref)) == 1:
            raise Refused("They are not in a group.")
        return self.but(groups=tuple(group for group in self.groups if ref not in group))

    def one_ahead_of(self, ref: str, among: Collection[str]) -> str:
        first_of_place = self.place_of(ref)[0]
        ahead = [other for other in self.order[: self.order.index(first_of_place)] if other in among]
        if not ahead:
            raise Refused("They are first in the order already.")
        return ahead[-1]

    def with_moved(self, ref: str, *, before: str) -> Self:
        places = [place for place in self.places if ref not in place]
        places.insert(places.index(self.place_of(before)), self.place_of(ref))
        return self._in_places(places)

    def sorted_by(self, initiative: Mapping[str, int]) -> Self:
        """Highest first. Ties keep their order, and those with no initiative come last. One roll does for a group."""
        scores: dict[str, int] = {}
        for place in self.places:
            if rolled := [initiative[ref] for ref in place if ref in initiative]:
                scores |= dict.fromkeys(place, rolled[0])
        places = sorted(self.places, key=lambda place: (place[0] not in scores, -scores.get(place[0], 0)))
        return self._in_places(places).but(initiative=scores)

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
            takers = [ref for ref in state.place_of(state.yet_to_act[0]) if ref not in state.acted]
            state = state.but(acted=tuple(sorted((*state.acted, *takers))))
            for ref in takers:
                pass_time(TurnBegins(ref))
            able = [ref for ref in takers if can_act(ref)]
            if able or not any(map(can_act, state.order)):
                return state.with_turn_of(able or takers)

    def with_turn_of(self, refs: Sequence[str]) -> Self:
        return self.but(turn=refs[0], sharing_turn=tuple(sorted(refs[1:])))

    def with_cutting_in(self, refs: Iterable[str]) -> Self:
        return self.but(cutting_in=tuple(sorted(set(refs))))

    def _in_places(self, places: Iterable[Sequence[str]]) -> Self:
        places = list(places)
        return self.but(
            order=tuple(ref for place in places for ref in place),
            groups=tuple(tuple(place) for place in places if len(place) > 1),
        )

    def _check_takes_part(self, ref: str) -> None:
        if ref not in self.order:
            raise Refused("They are not in the encounter.")
