"""Every write to a campaign takes its lock first, and tells the open screens once it commits."""

from typing import Literal
from uuid import UUID

from django.db import connection
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from campaigns.visibility import Viewer

CHANNEL = "psiweb"
# What changed. Who may know of it is the feed's business: it sends each screen only what differs in its own view.
Topic = Literal[
    "log",  # an entry was written, which also covers whatever it did
    "log-renamed",  # old entries show another name, as their author has deleted their data
    "character",  # one character changed with no entry; the detail is its id
    "prompts",  # a roll began or stopped waiting for someone
    "questions",  # what waits for the GM's answer, or is offered with it, changed with no entry
    "table",  # anything else, such as settings, seats or many characters
    "presence",  # a screen opened or closed
    "signed-out",  # the detail is the hash of the session that ended
]


def lock(campaign_id: UUID) -> Campaign:
    """Holds the campaign until the transaction ends, and returns it as it now stands."""
    return get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=campaign_id)


def locked(viewer: Viewer) -> Viewer:
    return Viewer(lock(viewer.campaign.pk), viewer.member)


def announce(campaign_id: UUID, topic: Topic, detail: UUID | str = "") -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {topic} {detail}"])
