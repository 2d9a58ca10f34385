"""The minds that a demo table comes with, and the hint that leads its visitor to read one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from campaigns.visibility import Viewer
from characters.models import Character
from characters.services import secrets_prepare
from play.log.entries import prefetch_for_cards
from play.models import Entry, Kind
from play.questions.offers import offers_by_roll

# By the ids of presets.
_SECRETS = {
    "guard": {
        "thoughts": "Four, four, one, seven. Don't forget the cold room's code again. I hate that they made me carry "
        "her down there.",
        "recent-memories": "An hour ago the Inquisitor said: “Let them find her. The Null will be waiting.”",
        "buried-memories": "His little brother could hear thoughts too. Men in grey took him, and nobody spoke of it.",
        "strongest-feeling": "Shame.",
        "aura": "Cold, tired and sick at heart. No psionic talent.",
    },
    "inquisitor": {"thoughts": "They are close. Keep still, and let the guard do the remembering."},
    "door": {"strong-impressions": "Fists on the far side, and a fear that has gone quiet."},
}
_READER, _SUBJECT, _POWER = "Telepath", "Guard", "mind-reading"
_LONGEST_LOG = 30  # by then the visitor has found other things to do


def demo_secrets_prepare(*, viewer: Viewer, characters: Mapping[str, Character]) -> None:
    """`characters` are by the ids of their presets."""
    prepared = [(characters[id], secrets) for id, secrets in _SECRETS.items() if id in characters]
    secrets_prepare(viewer=viewer, prepared=prepared)


@dataclass(frozen=True)
class DemoHint:
    step: Literal["roll", "overrule", "send", "done"]
    reader: Character
    subject: Character
    roll: Entry | None = None
    action = _POWER


def demo_hint(viewer: Viewer) -> DemoHint | None:
    """The visitor's next step, as the log has it. It ends with whatever they do after sending an answer."""
    campaign = viewer.campaign
    if not (campaign.is_demo and viewer.is_gm and campaign.game.layers) or campaign.log_length > _LONGEST_LOG:
        return None
    present = campaign.characters.in_scene()
    reader = present.filter(name=_READER).first()
    subject = present.filter(name=_SUBJECT, secrets__layer="thoughts").first()
    if not (reader and subject):
        return None
    standing = campaign.entries.light().filter(undone=False).order_by("seq")
    if reply := standing.filter(kind=Kind.REPLY, about__action=_POWER).first():
        return DemoHint("done", reader, subject) if reply.seq == campaign.log_length else None
    rolls = prefetch_for_cards(standing.filter(kind=Kind.ROLL, action=_POWER, targets=[subject.ref], dismissed=False))
    offers = offers_by_roll(campaign, rolls)
    if any(offer.reached for each in offers.values() for offer in each):
        return DemoHint("send", reader, subject)
    if rolls and not offers[rolls[-1].pk][0].is_success:
        return DemoHint("overrule", reader, subject, rolls[-1])
    return DemoHint("roll", reader, subject)
