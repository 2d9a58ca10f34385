"""Views that give files."""

import csv
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts import limits
from campaigns.access import get_gm_viewer, get_page_viewer
from campaigns.models import Member
from characters.access import get_editable_character, get_readable_character
from characters.roster import characters_of
from characters.storage import load_to_take_away
from exchange.background.child_processes import exported_by_child
from exchange.campaign_files.exporting import export_campaign
from exchange.exports.account import export_account
from exchange.exports.character import character_text
from exchange.exports.dossier import dossier_as_html
from exchange.exports.file_names import CAMPAIGN_SUFFIX, file_name
from exchange.exports.journal import evening_as_markdown
from exchange.exports.log import LOG_FORMATS, LogExtract
from exchange.spreadsheets.secrets_workbook import WORKBOOK_TYPE, secrets_workbook
from play.journal.evenings import evening_holding
from play.journal.pages import EveningPage
from play.log.search_form import SearchForm
from play.models import HandoutPicture
from play.views.dossier import dossier_of
from play.views.journal import heading_or_404

# In entries and characters. A request writes this many sooner than a child process could start.
_SMALL_EXPORT = 300
_ENTRIES_PER_PICTURE = 50


def _attachment(name: str, suffix: str) -> dict[str, Any]:
    return {"Content-Disposition": content_disposition_header(True, file_name(name, suffix))}


@require_safe
def character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = load_to_take_away(get_editable_character(request, character_id).character)
    return HttpResponse(character_text(sheet), "application/json", headers=_attachment(sheet.name, "json"))


@require_safe
def dossier(request: HttpRequest, character_id: UUID) -> StreamingHttpResponse:
    access = get_readable_character(request, character_id)
    parts = dossier_as_html(dossier_of(access))
    limits.DOWNLOADS.spend(request.user.pk)
    headers = _attachment(f"{access.character.name} dossier", "html")
    return StreamingHttpResponse(parts, "text/html; charset=utf-8", headers=headers)


def _export_size(seats: Iterable[Member]) -> int:
    size = 0
    for seat in seats:
        pictures = HandoutPicture.objects.filter(entry__campaign=seat.campaign).count()
        size += seat.campaign.log_length + seat.campaign.characters.count() + pictures * _ENTRIES_PER_PICTURE
    return size


@require_safe
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    gm = get_gm_viewer(request, campaign_id).seat
    limits.DOWNLOADS.spend(gm.pk)
    headers = _attachment(gm.campaign.name, CAMPAIGN_SUFFIX)
    if _export_size([gm]) > _SMALL_EXPORT:
        return StreamingHttpResponse(exported_by_child("export-campaign", gm.pk), "application/gzip", headers=headers)
    file = BytesIO()
    export_campaign(gm, file)
    return HttpResponse(file.getvalue(), "application/gzip", headers=headers)


def _batched(entries: Iterator[str]) -> Iterator[str]:
    """The server makes and compresses a download a piece at a time, with others' requests in between."""
    while text := "".join(islice(entries, 100)):
        yield text


@require_safe
def log(request: HttpRequest, campaign_id: UUID, kind: str) -> StreamingHttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    if kind not in LOG_FORMATS:
        raise Http404
    limits.DOWNLOADS.spend(viewer.seat.pk)
    log_format, form = LOG_FORMATS[kind], SearchForm(request.GET, viewer)
    extract = LogExtract(viewer, form.search(), form.time_zone)
    return StreamingHttpResponse(
        _batched(log_format.write(extract)),
        log_format.content_type,
        headers=_attachment(f"{viewer.campaign.name} log", log_format.suffix),
    )


@require_safe
def evening(request: HttpRequest, campaign_id: UUID, evening_key: str) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    page = EveningPage(viewer, evening_holding(viewer.campaign, heading_or_404(viewer, evening_key)))
    limits.DOWNLOADS.spend(viewer.seat.pk)
    text = evening_as_markdown(page, SearchForm(request.GET, viewer).time_zone)
    return HttpResponse(text, "text/markdown; charset=utf-8", headers=_attachment(page.evening.name, "md"))


@require_safe
def roster_template(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    game = get_gm_viewer(request, campaign_id).campaign.game
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=_attachment(f"{game.id} roster", "csv"))
    csv.writer(response).writerows(game.layout.template)
    return response


@require_safe
def secrets(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = get_gm_viewer(request, campaign_id).seat
    if not gm.campaign.game.layers:
        raise Http404
    limits.DOWNLOADS.spend(gm.pk)
    headers = _attachment(f"{gm.campaign.name} secrets", "xlsx")
    return HttpResponse(secrets_workbook(gm.campaign), WORKBOOK_TYPE, headers=headers)


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponseBase:
    user = request.user
    assert user.is_authenticated
    limits.DOWNLOADS.spend(user.pk)
    headers = _attachment("psiweb data", "zip")
    if _export_size(user.seats.select_related("campaign")) + characters_of(user.pk).count() > _SMALL_EXPORT:
        return StreamingHttpResponse(exported_by_child("export-account", user.pk), "application/zip", headers=headers)
    file = BytesIO()
    export_account(user, file)
    return HttpResponse(file.getvalue(), "application/zip", headers=headers)
