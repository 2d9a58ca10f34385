"""Asking a player which powers to let go, when their character can hold fewer than it does."""

from dataclasses import dataclass

from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.roster import condition_tag
from play.live.state import TableState


@dataclass(frozen=True)
class LetGoPrompt:
    ref: str
    text: str
    powers: dict[str, str]  # their labels, by the tags that end them
    template = "play/prompts/let_go.html"


def let_go_prompts(viewer: Viewer, state: TableState) -> list[LetGoPrompt]:
    """For the characters that the viewer plays, which for a GM is all of them."""
    return [
        LetGoPrompt(
            sheet.ref,
            f"{sheet.name} {excess.reason}. Choose {excess.count} to let go.",
            {condition_tag(power): power.label for power in excess.powers},
        )
        for character, sheet in state.power_holders
        if sight_of(viewer, character) == Sight.ALL
        for excess in state.campaign.game.excess_powers(sheet)
    ]
