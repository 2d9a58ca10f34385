"""Showing the whole table a reply, or a question by itself."""

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.access import plays
from play.log.entries import card_of, record
from play.log.question_visibility import reply_as_learnt
from play.models import Entry, Kind
from play.questions.replies import role_as_shown
from rules.errors import Refused


@transaction.atomic
def share(*, viewer: Viewer, entry: Entry) -> Entry:
    """It copies what the sharer can read, and so gives away no more. What is shared already is not shared again.

    A reply can also be shared by whoever has since taken over the character that learnt it.
    """
    viewer = locked(viewer)
    entry = viewer.campaign.entries.light().get(pk=entry.pk)
    card = card_of(entry, viewer)
    if card is None and entry.kind == Kind.REPLY and entry.actor and plays(viewer, entry.actor):
        card = reply_as_learnt(entry, viewer)
    if card is None or not (entry.is_shareable and (entry.kind == Kind.REPLY or card.question)):
        raise Refused("Only a question or an answer of your own can be shared.")
    if entry.undone:
        raise Refused("That has been undone, so it cannot be shared.")
    if entry.shares:
        return entry.shares[0]
    targets = [target.ref for target in card.target_outcomes]
    return record(
        viewer,
        Kind.SHARE,
        card.reply,
        question=card.question,
        about=entry,
        actor=entry.actor,
        targets=targets,
        cast={ref: role_as_shown(entry, ref) for ref in (entry.actor, *targets) if ref},
    )
