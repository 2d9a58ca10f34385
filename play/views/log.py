"""Reading the log: live, or one entry."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import Request, uuid_or_404
from campaigns.access import get_feed_viewer, get_member_viewer, get_page_viewer
from campaigns.services import hashed
from campaigns.visibility import Viewer
from play.live import feed
from play.live.watchers import Watcher, event
from play.log import entries
from play.log.history import walk
from play.models import Entry, Kind

CATCH_UP = 200


def entry_for(viewer: Viewer, entry_id: UUID) -> Entry:
    return get_object_or_404(Entry.objects.shown_to(viewer), uuid=entry_id)


def position(viewer: Viewer, cursor: str | None) -> int | None:
    """Where in the log a cursor stands."""
    if not cursor:
        return None
    return get_object_or_404(Entry.objects.shown_to(viewer).only("seq"), uuid=uuid_or_404(cursor)).seq


@require_safe
def live(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_feed_viewer(request, campaign_id)
    seat = get_member_viewer(request, campaign_id).seat if viewer.member and not viewer.can_act else viewer.member
    limits.STREAMS.spend(seat.pk if seat else limits.address(request))
    cursor = request.GET.get("after")
    after = viewer.campaign.log_length if cursor == "now" else position(viewer, cursor) or 0
    missed = Entry.objects.shown_to(viewer).filter(seq__gt=after).order_by("-seq").values_list("seq", flat=True)
    seqs = list(missed[: CATCH_UP + 1])
    watcher = Watcher(campaign_id, seqs[:CATCH_UP][-1] - 1 if seqs else max(after, viewer.campaign.log_length))
    if len(seqs) > CATCH_UP:
        watcher.send(event("gap"))  # the screen starts afresh, and can page back over the rest
    if seat:
        watcher.user_id, watcher.seat_id, watcher.is_gm = seat.user_id, seat.pk, seat.is_gm
        watcher.session = hashed(request.session.session_key or "")
        watcher.eyes_of = None if viewer.can_act else viewer.seat.pk
    else:
        watcher.token = request.GET["watch"]
    if request.method == "GET":
        getattr(request, "scope", {}).get(feed.HANDOVER, []).append(watcher)
    return HttpResponse(
        content_type="text/event-stream", headers={"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    )


@require_safe
def entry(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    found = entry_for(viewer, entry_id)
    if not (card := entries.card_of(found, viewer)):
        raise Http404
    since = walk(viewer, found.follow_ups.exclude(kind=Kind.ANSWER), newest_first=False)
    return render(request, "play/entry.html", {"viewer": viewer, "card": card, "since": [card for _, card in since]})
