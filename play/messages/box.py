"""The chat box: what it offers one viewer, and what is done with what they type."""

import re
from dataclasses import dataclass
from uuid import UUID

from campaigns.visibility import Viewer
from play.messages.audiences import EVERYONE, GM, To, link_value
from play.messages.mind_links import MindLink
from play.messages.sending import message_send
from play.models import Audience
from play.rolling import rolls
from play.rolling.requests import RollRequest
from rules.common import FREE_ROLL
from rules.errors import RulesError

_ROLL = re.compile(r"/r(?:oll)?(?=\s|\d|d[\d%]|$)(.*)", re.IGNORECASE | re.DOTALL)
_OTHER_COMMAND = re.compile(r"/[a-z]+(?=\s|$)", re.IGNORECASE)


@dataclass(frozen=True)
class LinkOffer:
    value: str
    label: str
    voices: list[str]  # the refs that the box may choose by itself to speak as, so never another player's character


def link_offers(viewer: Viewer, links: list[MindLink]) -> list[LinkOffer]:
    offers = []
    for link in links:
        if voices := link.voices_of(viewer):
            members = link.members_for(viewer)
            own = [voice.ref for voice in voices if voice.seat_id in (None, viewer.seat.pk)]
            offers.append(LinkOffer(link_value(members.key), members.in_words, own))
    return offers


def _roll(viewer: Viewer, formula: str, to: To, speaker_id: UUID | None) -> None:
    if to not in (EVERYONE, GM):
        raise RulesError("Dice are rolled for everyone, or for you and the GM. Choose one of those.", "to")
    if not formula.strip():
        raise RulesError("Say which dice, as in /r 2d6+1.", "text")
    audience = Audience.PUBLIC if to == EVERYONE else Audience.PRIVATE
    request = {"actor": speaker_id, "action": FREE_ROLL.id, "options": {"formula": formula}, "audience": audience.value}
    rolls.roll(viewer=viewer, request=RollRequest.model_validate(request))


def box_submit(*, viewer: Viewer, text: str, to: To, speaker_id: UUID | None) -> None:
    """A command from another chat, such as /w, is refused: sent as text, a whisper would go to everyone."""
    text = text.strip()
    if roll := _ROLL.match(text):
        _roll(viewer, roll[1], to, speaker_id)
        return
    if command := _OTHER_COMMAND.match(text):
        raise RulesError(
            f"{command[0][:20]} is not a command: there is only /r. Choose who reads a message above the box, "
            "and type // to begin one with a slash.",
            "text",
        )
    if text.startswith("//"):
        text = text[1:]
    message_send(viewer=viewer, text=text, to=to, speaker_id=speaker_id)
