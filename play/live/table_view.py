"""The table as one viewer may see it. The page and its live updates are both drawn from this."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Member
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from characters.roster import Badge, VisibleCharacter, in_play
from characters.uses_left import USES_LEFT, UsesLeft
from play.demo_secrets import DemoHint, demo_hint
from play.listed_characters import listed_characters
from play.live.lineup import Lineup, lineup_for
from play.live.places import Place, places_for_gm, places_for_players
from play.live.plan import plan_for
from play.live.state import TableState
from play.live.turn_bar import TurnBar
from play.live.waiting import Prompt, prompts_for, waiting_harm
from play.live.waiting_picks import PicksPrompt, picks_prompts
from play.log.cards import Card, Change
from play.messages.box import LinkOffer, link_offers
from play.models import PreparedScene
from play.plans.drawing import PlanDrawing, cover_and_light, spot_name
from play.questions.waiting import WaitingQuestions, waiting_questions
from play.rolling.recent import RecentRoll, recent_rolls
from play.rolling.roll_cast import npc_to_act
from rules.places import POSITION, Spot


@dataclass(frozen=True)
class CastRow:
    visible: VisibleCharacter
    own: bool  # the viewer is its player, and so has it in their strip
    crew: str = ""  # who is aboard it, or what it is aboard
    spot: Spot | None = None

    @property
    def place_name(self) -> str:
        return spot_name(self.spot) if self.spot else ""

    @property
    def cover_and_light(self) -> list[str]:
        return cover_and_light(self.spot)

    @property
    def badges(self) -> list[Badge]:
        """What it maintains comes first."""
        return sorted(self.visible.badges, key=lambda badge: not badge.maintained)

    @cached_property
    def uses_left(self) -> list[UsesLeft]:
        return list(USES_LEFT[self.visible.character.game_id](self.visible.sheet, self.visible.rules))


@dataclass
class TableView:
    viewer: Viewer
    state: TableState

    def _is_own(self, character: Character) -> bool:
        return not self.viewer.is_gm and self.viewer.is_seat(character.seat_id)

    @cached_property
    def rows(self) -> dict[str, CastRow]:
        """For the characters that may have changed, which on a new page is all of them."""
        return self._rows_of(self._listed if self.state.changes.everything else self.state.changed_cast)

    @property
    def roster_rows(self) -> dict[str, CastRow]:
        """Likewise, for the roster, which also has those who are off."""
        state = self.state
        if state.changes.everything:
            return self._rows_of(listed_characters(self.viewer, in_play(state.campaign)))
        return self._rows_of(state.characters(state.changed_ids).values())

    def _rows_of(self, wanted: Iterable[Character]) -> dict[str, CastRow]:
        state, viewer = self.state, self.viewer
        characters = [each for each in wanted if sight_of(viewer, each)]
        sheets, rules = state.sheets(characters), state.campaign.rules
        return {
            each.ref: CastRow(
                VisibleCharacter(each, sight_of(viewer, each), sheets[each.ref], rules, viewer),
                self._is_own(each),
                state.crews.describe(viewer, each),
                state.layout.spot_of(sheets[each.ref].conditions) if sheets[each.ref].having(POSITION) else None,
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
    def own(self) -> list[str]:
        """A player's characters."""
        return [character.ref for character in self.state.cast if self._is_own(character)]

    @cached_property
    def lineup(self) -> Lineup | None:
        return lineup_for(self.viewer, self.state)

    @property
    def places(self) -> list[Place]:
        if not (self.lineup and self.state.turn_order):
            return []
        if self.viewer.is_gm:
            return places_for_gm(self.lineup, self.state.turn_order)
        return places_for_players(self.lineup)

    @cached_property
    def plan(self) -> PlanDrawing | None:
        return plan_for(self.state, self._listed, self.own, self.lineup) if self.state.layout else None

    @cached_property
    def turn_bar(self) -> TurnBar | None:
        if not self.lineup:
            return None
        own = [ref for ref, character in self.lineup.order.items() if self._is_own(character)]
        return TurnBar(self.lineup, own, self.state)

    @property
    def someone_cuts_in(self) -> bool:
        return self.viewer.is_gm and bool(self.state.turn_order and self.state.turn_order.cutting_in)

    @cached_property
    def _not_fighting(self) -> list[Character]:
        placed = self.lineup.order if self.lineup else {}
        return [character for character in self._listed if character.ref not in placed]

    @property
    def bench(self) -> list[str]:
        return [character.ref for character in self._not_fighting if not character.is_off]

    @property
    def elsewhere(self) -> list[str]:
        """Players' characters who are off."""
        return [character.ref for character in self._not_fighting if character.is_off]

    @property
    def scene(self) -> PreparedScene | None:
        return self.state.scene

    @property
    def npc_to_act(self) -> Character | None:
        return npc_to_act(self.viewer, self.state.turn_order, {each.ref: each for each in self.state.cast})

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

    @cached_property
    def waiting_questions(self) -> WaitingQuestions:
        return waiting_questions(self.viewer)

    @property
    def demo_hint(self) -> DemoHint | None:
        return demo_hint(self.viewer)

    @property
    def recent(self) -> list[RecentRoll]:
        return recent_rolls(self.viewer, self.state.characters) if self.viewer.can_act else []

    @property
    def speakers(self) -> list[Character]:
        """Those that the viewer can speak as: the listed, and anyone who is off but in a mind link."""
        linked = (mind for link in self.state.mind_links for mind in link.minds)
        return [each for each in dict.fromkeys([*self._listed, *linked]) if sight_of(self.viewer, each) == Sight.ALL]

    @property
    def link_offers(self) -> list[LinkOffer]:
        return link_offers(self.viewer, self.state.mind_links)

    @cached_property
    def gms(self) -> list[Member]:
        return [member for member in self.members if member.is_gm]

    @property
    def members(self) -> list[Member]:
        return self.state.members
