"""The order of an encounter, as one viewer may know it."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.visibility import Viewer
from characters.access import sight_of
from characters.models import Character
from play.live.state import TableState
from rules.turn_order import TurnOrder

_SHEETS_READ_AT_ONCE = 4


@dataclass(frozen=True)
class Lineup:
    """It names only those that the viewer can see."""

    round: int
    order: dict[str, Character]
    acting: list[str]
    acted: Collection[str]


def _latest_known_turn(viewer: Viewer, state: TableState) -> TurnOrder | None:
    """During a hidden character's turn, the one before it still shows, less anyone who has been taken out since."""
    known = {character.ref for character in state.earlier_turn_takers if sight_of(viewer, character)}
    stayed = set(state.turn_order.order if state.turn_order else ())
    for earlier in state.earlier_turn_orders:
        stayed &= set(earlier.order)
        if earlier.turn in known:
            return earlier.but(order=tuple(ref for ref in earlier.order if ref in stayed))
    return None


def lineup_for(viewer: Viewer, state: TableState) -> Lineup | None:
    if not (turn_order := state.turn_order):
        return None
    characters = state.characters(turn_order.order)
    order = {
        ref: characters[ref] for ref in turn_order.order if ref in characters and sight_of(viewer, characters[ref])
    }
    sees_this_turn = viewer.is_gm or any(ref in order for ref in turn_order.turn_takers)
    known = turn_order if sees_this_turn else _latest_known_turn(viewer, state)
    if known is None:
        return Lineup(1, order, [], ())
    takers = [ref for ref in known.turn_takers if ref in order]
    cutting_in = [ref for ref in order if ref in turn_order.cutting_in]
    kept_waiting = takers if cutting_in else []
    acted = [ref for ref in known.acted if ref in order and ref not in kept_waiting]
    return Lineup(known.round, order, cutting_in or takers, acted)


def up_next(lineup: Lineup, state: TableState) -> Character | None:
    """Whose turn would come next if nobody were hidden. It passes over the fallen, and vehicles that are driven."""
    game = state.campaign.game
    coming = [character for ref, character in lineup.order.items() if ref not in lineup.acted]
    coming += lineup.order.values()
    for start in range(0, len(coming), _SHEETS_READ_AT_ONCE):
        batch = coming[start : start + _SHEETS_READ_AT_ONCE]
        sheets = state.sheets(batch)
        for character in batch:
            sheet = sheets[character.ref]
            if not game.status(sheet).down and game.turn_shared_with(sheet) not in lineup.order:
                return character
    return None
