"""Importing characters at a table."""

import json
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.http import INVALID, Request, get_or_post
from campaigns.access import get_member_viewer
from campaigns.visibility import Viewer
from characters import services
from exchange.spreadsheet import MAX_CHARACTERS, Roster, is_json, read_pasted, read_roster
from exchange.uploaded_files import MAX_OWN_CHARACTERS, read_sheets, uploaded_file
from rules.errors import RulesError
from rules.files import read_items
from rules.games import write_sheet
from rules.values import counted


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
            return _add_npcs(
                request, viewer, read_sheets(read_items(request.POST["confirmed"].encode()), MAX_CHARACTERS)
            )
        return _preview(request, viewer, read_pasted(pasted, game))
    file = uploaded_file(request)
    name, content = file.name or "", file.read()
    if viewer.is_gm:
        if is_json(name, content):
            return _add_npcs(request, viewer, read_sheets(read_items(content), MAX_CHARACTERS))
        return _preview(request, viewer, read_roster(content, game))
    with transaction.atomic():
        made = [
            services.character_seat(viewer=viewer, sheet=sheet, ready=True)
            for sheet in read_sheets(read_items(content), MAX_OWN_CHARACTERS)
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
