"""Looking back through the log, and searching it."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.http import INVALID, Request
from campaigns.access import get_feed_viewer, get_page_viewer
from play.log.search import Search, results_page
from play.log.search_form import SearchForm
from play.views.log import position

DOWNLOADS = {"csv": "a spreadsheet", "markdown": "a document", "json": "a file for other programs"}


def _results(request: Request, form: SearchForm) -> dict[str, Any]:
    search, query = form.search(), request.GET.copy()
    query.pop("before", None)
    return {
        "viewer": form.viewer,
        "page": results_page(form.viewer, search, position(form.viewer, request.GET.get("before"))),
        "query": query.urlencode(),
        "searched": search != Search(),
    }


@require_safe
def older(request: Request, campaign_id: UUID) -> HttpResponse:
    form = SearchForm(request.GET, get_feed_viewer(request, campaign_id))
    return render(request, "play/page.html", _results(request, form))


@require_safe
def history(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    form = SearchForm(request.GET, viewer)
    form.fill_choices()
    context = {"viewer": viewer, "form": form, "formats": DOWNLOADS}
    if not form.is_valid():
        return render(request, "play/history.html", context, status=INVALID)
    return render(request, "play/history.html", context | _results(request, form))
