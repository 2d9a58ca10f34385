"""The live feed's address."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import Request
from campaigns.access import get_feed_viewer, get_member_viewer
from campaigns.services import hashed
from campaigns.visibility import Viewer
from play.live.hub import HANDOVER
from play.live.watchers import Watcher
from play.models import Entry
from play.views.log import position

CATCH_UP = 100  # entries; a page that has missed more starts afresh, and can page back over the rest


def _watcher_from(viewer: Viewer, cursor: str | None) -> Watcher:
    campaign = viewer.campaign
    after = campaign.log_length if cursor == "now" else position(viewer, cursor) or 0
    unseen = Entry.objects.shown_to(viewer).filter(seq__gt=after).order_by("-seq").values_list("seq", flat=True)
    missed = list(unseen[: CATCH_UP + 1])
    if not missed:
        return Watcher(campaign.pk, max(after, campaign.log_length))
    return Watcher(campaign.pk, min(missed[:CATCH_UP]) - 1, skipped_entries=len(missed) > CATCH_UP)


@require_safe
def feed(request: Request, campaign_id: UUID) -> HttpResponse:
    """Checks access, and leaves a watcher for the gateway, which holds the reply open with no thread or connection."""
    viewer = get_feed_viewer(request, campaign_id)
    seat = get_member_viewer(request, campaign_id).seat if viewer.member and not viewer.can_act else viewer.member
    watcher = _watcher_from(viewer, request.GET.get("after"))
    watcher.polls, watcher.claimed_digest = "poll" in request.GET, request.GET.get("digest", "")
    (limits.POLLS if watcher.polls else limits.STREAMS).spend(seat.pk if seat else limits.address(request))
    if seat:
        watcher.user_id, watcher.seat_id, watcher.is_gm = seat.user_id, seat.pk, seat.is_gm
        watcher.session = hashed(request.session.session_key or "")
        watcher.viewing_as = None if viewer.can_act else viewer.seat.pk
        watcher.page = "roster" if "roster" in request.GET else "table"
    else:
        watcher.token, watcher.page = request.GET["watch"], "watch"
    if request.method == "GET":
        getattr(request, "scope", {}).get(HANDOVER, []).append(watcher)
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    return HttpResponse(content_type="text/event-stream", headers=headers)
