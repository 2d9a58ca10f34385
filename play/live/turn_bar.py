"""What the turn bar tells one viewer."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from characters.models import Character
from characters.names import series_name
from play.live.lineup import Lineup, up_next
from play.live.state import TableState


@dataclass
class TurnBar:
    lineup: Lineup
    own: Collection[str]  # the refs of a player's characters
    state: TableState

    @cached_property
    def mine(self) -> Character | None:
        """The viewer's character whose turn it is."""
        return next((self.lineup.order[ref] for ref in self.lineup.acting if ref in self.own), None)

    @property
    def who_acts(self) -> str:
        names = [self.lineup.order[ref].name for ref in self.lineup.acting]
        series = {series_name(name) for name in names}
        if len(names) > 1 and len(series) == 1:
            return f"{series.pop()} × {len(names)}"
        return ", ".join(names)

    @cached_property
    def following(self) -> Character | None:
        following = up_next(self.lineup, self.state)
        return None if following and following.ref in self.lineup.acting else following

    @property
    def is_next(self) -> bool:
        return self.following is not None and self.following.ref in self.own and not self.mine

    @property
    def own_place(self) -> int | None:
        """Where in the order the viewer's first character stands, counting only those that they can see."""
        return next((place for place, ref in enumerate(self.lineup.order, 1) if ref in self.own), None)
