"""Whom the roll form acts for."""

from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from campaigns.visibility import Sight
from characters.access import sight_of
from characters.models import Character
from characters.roster import VisibleCharacter
from play.rolling.roll_cast import RollCast

TURN = "turn"  # as the tile to arm: the usual attack of the NPC whose turn it is


@dataclass
class ActorChoice:
    cast: RollCast
    data: QueryDict  # the form as last sent
    is_on_sheet: bool  # a sheet's own page acts for nobody else

    @cached_property
    def _own(self) -> list[Character]:
        return [each for each in self.cast.characters.values() if sight_of(self.cast.viewer, each) == Sight.ALL]

    @cached_property
    def offered(self) -> list[Character]:
        return [character for character in self._own if character.ready or self.cast.viewer.is_gm]

    @property
    def draft(self) -> Character | None:
        """For a player who is offered nobody: the character that they have yet to finish."""
        return next(iter(self._own), None)

    def _character(self) -> Character | None:
        viewer, asked = self.cast.viewer, self.data.get("actor")
        if (asked is None or self.data.get("arm") == TURN) and self.cast.npc_to_act:
            return self.cast.npc_to_act
        if asked == "" and viewer.is_gm:
            return None
        chosen = [character for character in self.offered if character.ref == asked]
        if self.is_on_sheet:
            return next(iter(chosen), None)
        if viewer.campaign.is_demo:  # its visitor has come to try a power
            return next(iter(chosen or self.offered), None)
        npcs = [character for character in self.offered if character.side != "party" and not character.seat_id]
        return next(iter(chosen or npcs or self.offered), None)

    @cached_property
    def chosen(self) -> VisibleCharacter | None:
        character = self._character()
        return self.cast.load([character.ref])[0] if character else None

    @property
    def ref(self) -> str:
        return self.chosen.character.ref if self.chosen else ""

    @property
    def comes_up_ready(self) -> bool:
        """An NPC that the GM turns to, or whose turn it is, has its usual attack armed."""
        if not self.chosen or self.chosen.character.seat_id or self.is_on_sheet:
            return False
        if "shown" in self.data:
            return not str(self.data["shown"]).startswith(self.ref)
        return "actor" in self.data or self.chosen.character == self.cast.npc_to_act
