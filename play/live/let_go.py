"""Asking a player which powers to let go, when their character can hold fewer than it does."""

from dataclasses import dataclass

from campaigns.visibility import Viewer
from characters.models import StoredCondition
from characters.roster import condition_tag
from characters.storage import load
from rules.conditions import MAINTAIN


@dataclass(frozen=True)
class LetGoPrompt:
    ref: str
    text: str
    powers: dict[str, str]  # their labels, by the tags that end them


def let_go_prompts(viewer: Viewer) -> list[LetGoPrompt]:
    """For the characters that the viewer plays, which for a GM is all of them."""
    if viewer.member is None:
        return []
    campaign = viewer.campaign
    maintaining = StoredCondition.objects.live().filter(kind=MAINTAIN, character__campaign=campaign)
    holders = campaign.characters.in_play().filter(pk__in=maintaining.values("character"))
    if not viewer.is_gm:
        holders = holders.filter(seat=viewer.member)
    if not holders:
        return []
    return [
        LetGoPrompt(
            ref,
            f"{sheet.name} {excess.reason}. Choose {excess.count} to let go.",
            {condition_tag(power): power.label for power in excess.powers},
        )
        for ref, sheet in load(holders).items()
        for excess in campaign.game.excess_powers(sheet)
    ]
