"""Views that take files."""

import json
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.guests import current_user, user_or_new_guest
from accounts.http import INVALID, Request, get_or_post
from campaigns.access import get_member_viewer
from campaigns.visibility import Viewer
from characters import services
from exchange.campaign_import import import_campaign
from exchange.spreadsheet import MAX_CHARACTERS, Roster, is_json, read_pasted, read_roster
from rules.errors import Refused, RulesError
from rules.files import each, read_items
from rules.games import read_sheet, write_sheet
from rules.values import counted

MAX_OWN = 50


def _upload(request: Request) -> tuple[str, bytes]:
    limits.UPLOADS.spend(request.user.pk or limits.address(request))
    if not (file := request.FILES.get("file")):
        raise RulesError("Choose a file first.")
    return file.name or "", file.read()


def _sheets(items: list[Any], most: int) -> list[Any]:
    if len(items) > most:
        raise RulesError(f"That holds {len(items):,} characters. The limit is {most}.")
    return each(items, read_sheet)


def _import_own(request: Request) -> HttpResponse:
    items = read_items(_upload(request)[1])
    if len(items) == 1 and isinstance(items[0], dict) and items[0].get("format") == "psiweb-campaign":
        if not (user := current_user(request)) or user.is_guest:
            raise Refused("A campaign needs an account. Sign in, then import it.")
        campaign = import_campaign(items[0], user)
        messages.success(request, f"{campaign} is imported. Send each player a link to their seat with “Re-seat”.")
        return redirect("people", campaign.pk)
    sheets, owner = _sheets(items, MAX_OWN), user_or_new_guest(request)
    with transaction.atomic():
        made = [services.character_create(owner=owner, sheet=sheet) for sheet in sheets]
    messages.success(request, f"Imported {counted(len(made), 'character')}.")
    return redirect(made[0] if len(made) == 1 else "home")


@get_or_post
def own(request: Request) -> HttpResponse:
    try:
        return _import_own(request) if request.method == "POST" else render(request, "exchange/import.html")
    except RulesError as error:
        return render(request, "exchange/import.html", {"errors": [error]}, status=INVALID)


def _add_npcs(request: Request, viewer: Viewer, sheets: list[Any]) -> HttpResponse:
    services.npcs_add(viewer=viewer, sheets=sheets)
    messages.success(request, f"Imported {counted(len(sheets), 'character')}, hidden from the players.")
    return redirect("roster", viewer.campaign.pk)


def _preview(request: Request, viewer: Viewer, roster: Roster) -> HttpResponse:
    game = viewer.campaign.game
    sheets = [game.as_npc(sheet) for sheet in roster.sheets]
    context = {
        "viewer": viewer,
        "errors": roster.errors[:50],
        "notes": roster.notes,
        "more_errors": len(roster.errors[50:]),
        "rows": [
            (sheet.name, game.key_numbers(sheet), game.judge(sheet, viewer.campaign.rules).problems) for sheet in sheets
        ],
        "confirmed": json.dumps([write_sheet(sheet) for sheet in sheets]),
    }
    return render(request, "exchange/import.html", context, status=INVALID if roster.errors else 200)


def _import_here(request: Request, viewer: Viewer) -> HttpResponse:
    game, pasted = viewer.campaign.game, request.POST.get("cells", "")
    if viewer.is_gm and ("confirmed" in request.POST or (pasted.strip() and "file" not in request.FILES)):
        limits.UPLOADS.spend(request.user.pk)
        if "confirmed" in request.POST:
            return _add_npcs(request, viewer, _sheets(read_items(request.POST["confirmed"].encode()), MAX_CHARACTERS))
        return _preview(request, viewer, read_pasted(pasted, game))
    name, content = _upload(request)
    if viewer.is_gm:
        if is_json(name, content):
            return _add_npcs(request, viewer, _sheets(read_items(content), MAX_CHARACTERS))
        return _preview(request, viewer, read_roster(content, game))
    with transaction.atomic():
        made = [
            services.character_seat(viewer=viewer, sheet=sheet, ready=True)
            for sheet in _sheets(read_items(content), MAX_OWN)
        ]
    return redirect(viewer.campaign) if made[0].ready else redirect("builder", made[0].pk)


@get_or_post
def at_table(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    try:
        if request.method == "POST":
            return _import_here(request, viewer)
    except RulesError as error:
        return render(request, "exchange/import.html", {"viewer": viewer, "errors": [error]}, status=INVALID)
    return render(request, "exchange/import.html", {"viewer": viewer})
