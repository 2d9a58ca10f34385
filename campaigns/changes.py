"""Every write to a campaign takes its lock first, and tells the open screens once it commits."""

from typing import Literal
from uuid import UUID

from django.db import connection

from campaigns.models import Campaign
from campaigns.visibility import Viewer

CHANNEL = "psiweb"
# The log grew; something that everyone can see changed; something that only a GM can see did; people came or went.
News = Literal["log", "table", "gm", "presence"]


def lock(campaign_id: UUID) -> Campaign:
    """Holds the campaign until the transaction ends, and returns it as it now stands."""
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


def locked(viewer: Viewer) -> Viewer:
    return Viewer(lock(viewer.campaign.pk), viewer.member)


def announce(campaign_id: UUID, news: News, seat: UUID | None = None) -> None:
    """`seat` is a player whom news for the GM also concerns."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {news} {seat or ''}"])
