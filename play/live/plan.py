"""The staged scene's plan, as one viewer may see it."""

from collections.abc import Sequence

from characters.models import Character
from play.live.lineup import Lineup
from play.live.state import TableState
from play.plans.drawing import PlanDrawing, draw_for_table


def plan_for(state: TableState, visible: Sequence[Character], own: Sequence[str], lineup: Lineup | None) -> PlanDrawing:
    """It measures from a player's own character, or else from whoever has the turn, or else from the party."""
    acting = lineup.acting if lineup else []
    party = [character.ref for character in visible if character.seat_id]
    people = [(each, state.spots.get(each.ref)) for each in visible if each.is_in_scene]
    return draw_for_table(state.layout, people, [*own, *acting, *party], acting)
