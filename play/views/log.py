"""Reading the log: live, further back, searched, or one entry."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import Request, uuid_or_404
from campaigns.access import get_feed_viewer, get_member_viewer, get_page_viewer
from campaigns.controls import Control
from campaigns.services import hashed
from campaigns.visibility import Viewer
from characters.roster import visible_cast
from play.live import feed
from play.live.watchers import Watcher, event
from play.log import entries
from play.log.history import Search, page, walk
from play.models import Entry, Kind

CATCH_UP = 200
_OUTCOMES = {"": "Any", "success": "Success", "draw": "Draw", "failure": "Failure", "fumble": "Fumble"}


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


def _evenings(viewer: Viewer) -> list[Entry]:
    return list(Entry.objects.light().filter(campaign=viewer.campaign, kind=Kind.EVENING, undone=False).order_by("seq"))


def _search(request: Request, viewer: Viewer) -> Search:
    asked = {name: request.GET.get(name, "")[:200] for name in ("words", "character", "action", "outcome")}
    after = position(viewer, request.GET.get("evening")) or 0
    until = next((evening.seq for evening in _evenings(viewer) if evening.seq > after), None) if after else None
    return Search(**asked, after=after, until=until)


def _page(request: Request, viewer: Viewer) -> dict[str, Any]:
    kept = request.GET.copy()
    kept.pop("before", None)
    found = page(viewer, position(viewer, request.GET.get("before")), _search(request, viewer))
    return {"viewer": viewer, "page": found, "query": kept.urlencode()}


@require_safe
def older(request: Request, campaign_id: UUID) -> HttpResponse:
    return render(request, "play/page.html", _page(request, get_feed_viewer(request, campaign_id)))


@require_safe
def history(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    campaign, cast = viewer.campaign, visible_cast(viewer)
    sheets = [
        campaign.game.blank("Anyone", campaign.rules),
        *(visible.sheet for visible in cast.values() if visible.known),
    ]
    actions = {
        a.id: a.name for sheet in sheets for a in campaign.game.catalogue(sheet, campaign.rules).values() if a.rolls
    }
    filters = [
        Control("text", "words", "Search"),
        Control(
            "choice", "evening", "Evening", choices={"": "All"} | {str(e.uuid): e.title for e in _evenings(viewer)}
        ),
        Control(
            "choice",
            "character",
            "Character",
            choices={"": "Anyone"} | {ref: s.character.name for ref, s in cast.items()},
        ),
        Control(
            "choice", "action", "Power or roll", choices={"": "Any"} | dict(sorted(actions.items(), key=lambda a: a[1]))
        ),
        Control("choice", "outcome", "Outcome", choices=_OUTCOMES),
    ]
    filters = [replace(control, value=request.GET.get(control.name, "")) for control in filters]
    return render(
        request,
        "play/history.html",
        _page(request, viewer) | {"filters": filters, "formats": ["CSV", "Markdown", "JSON"]},
    )


@require_safe
def entry(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    found = entry_for(viewer, entry_id)
    if not (card := entries.card_of(found, viewer)):
        raise Http404
    since = walk(viewer, found.follow_ups.exclude(kind=Kind.ANSWER), newest_first=False)
    return render(request, "play/entry.html", {"viewer": viewer, "card": card, "since": [card for _, card in since]})
