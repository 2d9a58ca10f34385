"""Which tile the roll form is asked to have armed, and whom it is aimed at."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict

from characters.tiles import Tile
from play.rolling.actor_choice import TURN, ActorChoice
from play.rolling.repertoire import Repertoire
from play.rolling.submission import options_in
from play.rolling.tile_board import TileBoard
from rules.actions import Action
from rules.common import FREE_ROLL

NOTHING = "nothing"  # beside `TURN`, `ROLLED` and a tile's key, what a page can ask to have armed
PLACE = "place:"  # and before the ref of a place, a move to it


@dataclass
class Arming:
    """`data` is the form as last sent. Its `shown` says for which character and action the options in it were.

    Its `arm` asks for something else.
    """

    who: ActorChoice
    repertoire: Repertoire
    data: QueryDict

    @property
    def board(self) -> TileBoard:
        return self.repertoire.board

    @property
    def tapped_place(self) -> str:
        asked = str(self.data.get("arm", ""))
        return asked.removeprefix(PLACE) if asked.startswith(PLACE) else ""

    @cached_property
    def tile(self) -> Tile | None:
        if self.tapped_place:
            return self.board.by_key(self.repertoire.usual_way_to_move)
        if self.data.get("arm") == TURN:
            return self.board.usual_attack
        if self.data.get("arm"):
            return self.board.by_key(str(self.data["arm"]))
        if tile := self.board.covering(self.data.get("action", ""), options_in(self.data)):
            return tile
        return self.board.usual_attack if self.who.comes_up_ready else None

    @property
    def action(self) -> Action[Any, Any]:
        return self.tile.action if self.tile else FREE_ROLL

    @property
    def shown(self) -> str:
        return f"{self.who.ref} {self.action.id if self.tile else ''}"

    @property
    def is_same_action(self) -> bool:
        return self.data.get("shown") == self.shown and not self.data.get("arm")

    @cached_property
    def targets(self) -> list[str]:
        """Nothing is aimed but by a tap on a target, or by a link that names one."""
        if not self.tile or ("shown" in self.data and not self.is_same_action):
            return []
        chosen = [ref for ref in dict.fromkeys(self.data.getlist("targets")) if ref in self.who.cast.characters]
        return chosen if self.is_same_action else chosen[: self.action.targets[1]]
