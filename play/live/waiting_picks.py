"""Telling a player that a new level has left picks for them to make."""

from dataclasses import dataclass

from campaigns.visibility import Viewer
from play.live.state import TableState


@dataclass(frozen=True)
class PicksPrompt:
    ref: str
    name: str
    picks: str


def picks_prompts(viewer: Viewer, state: TableState) -> list[PicksPrompt]:
    return [
        PicksPrompt(character.ref, character.name, picks)
        for character, sheet in state.pick_holders
        if viewer.is_seat(character.seat_id)
        and (picks := state.campaign.game.picks_to_make(sheet, state.campaign.rules))
    ]
