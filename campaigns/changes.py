"""Every write to a campaign takes its lock first, and tells the open screens once it commits."""

from typing import Literal
from uuid import UUID

from django.http import Http404

from accounts.rows import fetch, row
from campaigns.models import Campaign
from campaigns.visibility import Viewer

CHANNEL = "psiweb"
# The log grew; something that everyone can see changed; something that only a GM can see did; people came or went;
# a browser signed out.
News = Literal["log", "table", "gm", "presence", "signed-out"]


def lock(campaign_id: UUID) -> Campaign:
    """Holds the campaign until the transaction ends, and returns it as it now stands."""
    if not (campaign := row(Campaign, "id = %s FOR NO KEY UPDATE", campaign_id)):
        raise Http404
    return campaign


def locked(viewer: Viewer) -> Viewer:
    return Viewer(lock(viewer.campaign.pk), viewer.member)


def announce(campaign_id: UUID, news: News, detail: UUID | str | None = None) -> None:
    """`detail` is a seat that news for the GM also concerns, or an ended session's hash."""
    fetch("SELECT pg_notify(%s, %s)", CHANNEL, f"{campaign_id} {news} {detail or ''}")


def log_grew(campaign: Campaign, entry: UUID) -> None:
    """Stores the log's new length and announces it, in one trip."""
    sql = "UPDATE campaigns_campaign SET log_length = %s WHERE id = %s RETURNING pg_notify(%s, %s)"
    fetch(sql, campaign.log_length, campaign.pk, CHANNEL, f"{campaign.pk} log {campaign.log_length}:{entry}")
