"""Every write to a campaign takes its lock first, and tells the open screens once it commits."""

from typing import Literal
from uuid import UUID

from django.db import connection

from campaigns.models import Campaign
from campaigns.visibility import Viewer

CHANNEL = "psiweb"
# The log grew; something that everyone can see changed; something that only a GM can see did; people came or went;
# a browser signed out.
News = Literal["log", "table", "gm", "presence", "signed-out"]


def lock(campaign_id: UUID) -> Campaign:
    """Holds the campaign until the transaction ends, and returns it as it now stands."""
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


def locked(viewer: Viewer) -> Viewer:
    return Viewer(lock(viewer.campaign.pk), viewer.member)


def announce(campaign_id: UUID, news: News, who: UUID | str | None = None) -> None:
    """`who` is the seat of a player whom news for the GM also concerns, or the hash of a session that has ended."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {news} {who or ''}"])
