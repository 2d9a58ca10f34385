"""One entry of the log."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.http import Request, uuid_or_404
from campaigns.access import get_page_viewer
from campaigns.visibility import Viewer
from play.log import entries
from play.log.history import walk
from play.models import Entry, Kind


def entry_for(viewer: Viewer, entry_id: UUID) -> Entry:
    return get_object_or_404(Entry.objects.shown_to(viewer), uuid=entry_id)


def position(viewer: Viewer, cursor: str | None) -> int | None:
    """Where in the log a cursor stands."""
    if not cursor:
        return None
    return get_object_or_404(Entry.objects.shown_to(viewer).only("seq"), uuid=uuid_or_404(cursor)).seq


@require_safe
def entry(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    found = entry_for(viewer, entry_id)
    if not (card := entries.card_of(found, viewer)):
        raise Http404
    since = walk(viewer, found.follow_ups.exclude(kind=Kind.ANSWER), newest_first=False)
    return render(request, "play/entry.html", {"viewer": viewer, "card": card, "since": [card for _, card in since]})
