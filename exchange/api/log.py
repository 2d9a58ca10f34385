"""The log, a page at a time."""

from itertools import islice
from typing import Annotated
from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router

from exchange.api.requests import REFUSALS, Problem, viewer_of
from exchange.exports.log import log_entry
from exchange.exports.log_format import LogEntry
from play.log import history
from play.models import Entry
from play.views.log import position
from rules.values import Value

router = Router()


class LogPage(Value):
    entries: list[LogEntry]
    more: bool


@router.get("/log", response={200: LogPage, REFUSALS: Problem}, url_name="log")
def entries(
    request: HttpRequest,
    after: UUID | None = None,
    before: UUID | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> LogPage:
    """The newest entries first, or those `before` an entry's id. With `after`, those since it, oldest first."""
    viewer, found = viewer_of(request), Entry.objects.light()
    if after:
        found = found.filter(seq__gt=position(viewer, str(after)) or 0)
    if before:
        found = found.filter(seq__lt=position(viewer, str(before)) or 0)
    cards = [
        card for _, card in islice(history.walk(viewer, found, newest_first=not after, batch=limit + 1), limit + 1)
    ]
    return LogPage(entries=[log_entry(card) for card in cards[:limit]], more=len(cards) > limit)
