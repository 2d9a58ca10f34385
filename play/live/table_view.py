"""The table as one viewer may see it. The page and its live updates are both drawn from this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.models import Member
from campaigns.visibility import Viewer
from characters.access import sight_of
from characters.models import Character
from characters.pages import PAGES
from characters.roster import VisibleCharacter
from play.listed_characters import listed_characters
from play.live.lineup import Lineup, lineup_among
from play.live.state import TableState
from play.live.waiting import Prompt, prompts_for, waiting_harm
from play.live.waiting_picks import PicksPrompt, picks_prompts
from play.log.cards import Card, Change
from play.rolling.recent import RecentRoll, recent_rolls


@dataclass(frozen=True)
class CastRow:
    visible: VisibleCharacter
    own: bool  # the viewer is its player, and so gets its whole sheet
    crew: str = ""  # who is aboard it, or what it is aboard

    @property
    def sheet_parts(self) -> dict[str, Any]:
        return PAGES[self.visible.character.game_id].sheet(self.visible.sheet, self.visible.rules)


@dataclass
class TableView:
    viewer: Viewer
    state: TableState

    def _is_own(self, character: Character) -> bool:
        return not self.viewer.is_gm and self.viewer.is_seat(character.seat_id)

    @cached_property
    def rows(self) -> dict[str, CastRow]:
        """For the characters that may have changed, which on a new page is all of them."""
        state, viewer = self.state, self.viewer
        if state.changes.everything:
            characters = self._listed
        else:
            characters = [each for each in state.characters(state.changed_ids).values() if sight_of(viewer, each)]
        sheets, rules = state.sheets(characters), state.campaign.rules
        return {
            each.ref: CastRow(
                VisibleCharacter(each, sight_of(viewer, each), sheets[each.ref], rules, viewer),
                self._is_own(each),
                state.crews.describe(viewer, each),
            )
            for each in characters
        }

    @cached_property
    def _listed(self) -> list[Character]:
        return listed_characters(self.viewer, self.state.cast)

    @cached_property
    def cast(self) -> list[str]:
        return [character.ref for character in self._listed]

    @property
    def unlisted_count(self) -> int:
        return sum(1 for character in self.state.cast if sight_of(self.viewer, character)) - len(self.cast)

    @cached_property
    def own(self) -> dict[str, str]:
        """The names of a player's characters, by ref."""
        return {character.ref: character.name for character in self.state.cast if self._is_own(character)}

    @cached_property
    def lineup(self) -> Lineup | None:
        if not (turn_order := self.state.turn_order):
            return None
        visible = set(self.cast)
        if self.viewer.is_gm:
            return Lineup(turn_order.round, [ref for ref in turn_order.order if ref in visible], turn_order.turn)
        if turn_order.turn in visible:
            return lineup_among(turn_order, visible, [(turn_order.round, turn_order.turn)])
        known = {character.ref for character in self.state.earlier_turn_takers if sight_of(self.viewer, character)}
        return lineup_among(turn_order, visible, [turn for turn in self.state.earlier_turns if turn[1] in known])

    @cached_property
    def bench(self) -> list[str]:
        placed = {*self.own, *(self.lineup.order if self.lineup else ())}
        return [ref for ref in self.cast if ref not in placed]

    @property
    def turn_stamp(self) -> str:
        """What a GM's move says that it saw."""
        return self.state.turn_order.stamp if self.state.turn_order and self.viewer.is_gm else ""

    @property
    def prompts(self) -> list[Prompt]:
        return prompts_for(self.viewer, self.state)

    @property
    def waiting_picks(self) -> list[PicksPrompt]:
        return picks_prompts(self.viewer, self.state)

    @property
    def waiting_harm(self) -> list[tuple[Card, Change]]:
        return waiting_harm(self.viewer, self.state)

    @property
    def recent(self) -> list[RecentRoll]:
        return recent_rolls(self.viewer, self.state.characters) if self.viewer.can_act else []

    @property
    def members(self) -> list[Member]:
        return self.state.members
