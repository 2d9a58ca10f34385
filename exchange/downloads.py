"""Views that give files."""

import csv
import json
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts import limits
from campaigns.access import get_gm_viewer, get_page_viewer
from campaigns.visibility import Viewer
from characters.access import get_editable_character
from characters.models import Portrait
from characters.storage import load_one, without_table_state
from characters.views.sheets import characters_of
from exchange.campaign_export import export_campaign
from exchange.log_file import LOG_FORMATS, LogExtract, log_as_json
from play.log.search_form import SearchForm
from rules.games import write_sheet


def file_name(name: str, suffix: str) -> str:
    return f"{slugify(name, allow_unicode=True) or 'psiweb'}.{suffix}"


def _attachment(name: str, suffix: str) -> dict[str, Any]:
    return {"Content-Disposition": content_disposition_header(True, file_name(name, suffix))}


def _character_text(sheet: Any) -> str:
    return json.dumps(write_sheet(without_table_state(sheet)), indent=1, ensure_ascii=False) + "\n"


@require_safe
def character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = get_editable_character(request, character_id).sheet
    return HttpResponse(_character_text(sheet), "application/json", headers=_attachment(sheet.name, "json"))


@require_safe
def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    limits.HEAVY.spend(viewer.seat.pk)
    return HttpResponse(
        export_campaign(viewer.seat), "application/json", headers=_attachment(viewer.campaign.name, "campaign.json")
    )


def _batched(entries: Iterator[str]) -> Iterator[str]:
    """The server makes and compresses a download a piece at a time, with others' requests in between."""
    while text := "".join(islice(entries, 100)):
        yield text


@require_safe
def log(request: HttpRequest, campaign_id: UUID, kind: str) -> StreamingHttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    if kind not in LOG_FORMATS:
        raise Http404
    limits.HEAVY.spend(viewer.seat.pk)
    log_format, form = LOG_FORMATS[kind], SearchForm(request.GET, viewer)
    extract = LogExtract(viewer, form.search(), form.time_zone)
    return StreamingHttpResponse(
        _batched(log_format.write(extract)),
        log_format.content_type,
        headers=_attachment(f"{viewer.campaign.name} log", log_format.suffix),
    )


@require_safe
def roster_template(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    game = get_gm_viewer(request, campaign_id).campaign.game
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=_attachment(f"{game.id} roster", "csv"))
    csv.writer(response).writerows(game.layout.template)
    return response


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert user.is_authenticated
    limits.HEAVY.spend(user.pk)
    packed, seats = BytesIO(), list(user.seats.select_related("campaign"))
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        about = {
            "username": None if user.is_guest else user.username,
            "joined": user.date_joined.isoformat(),
            "seats": [{"campaign": seat.campaign.name, "name": seat.name, "is_gm": seat.is_gm} for seat in seats],
            "library": [invention.definition for invention in user.inventions.all()],
        }
        archive.writestr("account.json", json.dumps(about, indent=1, ensure_ascii=False))
        for n, own in enumerate(characters_of(user.pk), 1):
            archive.writestr(f"characters/{n}-{file_name(own.name, 'json')}", _character_text(load_one(own)))
            for portrait in Portrait.objects.filter(character=own):
                archive.writestr(f"characters/{n}-{file_name(own.name, 'webp')}", bytes(portrait.webp))
        for n, seat in enumerate(seats, 1):
            if seat.is_gm:
                archive.writestr(
                    f"campaigns/{n}-{file_name(seat.campaign.name, 'campaign.json')}", export_campaign(seat)
                )
            elif not seat.campaign.deleted_at:
                text = "".join(log_as_json(LogExtract(Viewer(seat.campaign, seat))))
                archive.writestr(f"logs/{n}-{file_name(seat.campaign.name, 'json')}", text)
    return HttpResponse(packed.getvalue(), "application/zip", headers=_attachment("psiweb data", "zip"))
