"""Importing characters at a table."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.http import INVALID, Request, get_or_post
from campaigns.access import get_member_viewer
from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters import services
from characters.library import inventions_for
from characters.models import Character
from exchange.spreadsheets.preview import pack_preview, plan_import, preview_rows, unpack_preview
from exchange.spreadsheets.reading import is_json, read_pasted, read_roster
from exchange.spreadsheets.roster_reader import MAX_CHARACTERS
from exchange.spreadsheets.rosters import Roster
from exchange.views.uploaded_files import MAX_OWN_CHARACTERS, read_sheets, uploaded_file
from rules.errors import RulesError
from rules.files import read_items
from rules.sheets import Sheet
from rules.values import counted


def _add_npcs(request: Request, viewer: Viewer, sheets: Sequence[Sheet]) -> list[Character]:
    added = services.npcs_add(viewer=viewer, sheets=sheets)
    messages.success(request, f"Imported {counted(len(sheets), 'character')}, hidden from the players.")
    renamed = [f"{old.name} is {new.name}" for old, new in zip(sheets, added, strict=True) if old.name != new.name]
    if renamed:
        more = f", and {len(renamed) - 10} more" if len(renamed) > 10 else ""
        messages.info(request, f"Numbered, as the name was taken: {', '.join(renamed[:10])}{more}.")
    return added


def _preview(request: Request, viewer: Viewer, roster: Roster) -> HttpResponse:
    context: dict[str, Any] = {"viewer": viewer, "errors": roster.errors, "notes": roster.notes}
    if roster.errors:
        return render(request, "exchange/import.html", context, status=INVALID)
    campaign, characters = viewer.campaign, roster.characters
    planned = plan_import(campaign, characters)
    context["confirmed"] = pack_preview(campaign, characters, planned.version)
    context["rows"] = preview_rows(campaign, planned.new, planned.names)
    context["updates"] = planned.updates
    return render(request, "exchange/import.html", context)


@transaction.atomic
def _add_previewed(request: Request, viewer: Viewer) -> HttpResponse:
    """What is stored is what the GM saw, or else it is shown again."""
    characters, version_seen = unpack_preview(viewer.campaign, request.POST["confirmed"])
    viewer = locked(viewer)
    planned = plan_import(viewer.campaign, characters)
    if planned.version != version_seen:
        note = "Nothing is added yet. The roster has changed since the preview, so check these again."
        return _preview(request, viewer, Roster(characters, notes=[note]))
    prepared = [(update.character, update.secrets) for update in planned.updates]
    if planned.new:
        added = _add_npcs(request, viewer, [viewer.campaign.game.as_npc(row.sheet) for row in planned.new])
        prepared += [(character, row.secrets) for character, row in zip(added, planned.new, strict=True)]
    services.secrets_prepare(viewer=viewer, prepared=prepared)
    if planned.updates:
        messages.success(request, f"Saved secrets for {counted(len(planned.updates), 'character')} on the roster.")
    return redirect("roster", viewer.campaign.pk)


def _import_as_gm(request: Request, viewer: Viewer) -> HttpResponse:
    game, pasted = viewer.campaign.game, request.POST.get("cells", "")
    if "confirmed" in request.POST:
        limits.UPLOADS.spend(request.user.pk)
        return _add_previewed(request, viewer)
    library = [invention.invented for invention in inventions_for(viewer, None)]
    if pasted.strip() and "file" not in request.FILES:
        limits.UPLOADS.spend(request.user.pk)
        return _preview(request, viewer, read_pasted(pasted, game, viewer.campaign.rules, library))
    file = uploaded_file(request)
    content = file.read()
    if is_json(file.name or "", content):
        _add_npcs(request, viewer, read_sheets(read_items(content), MAX_CHARACTERS))
        return redirect("roster", viewer.campaign.pk)
    roster = read_roster(content, game, viewer.campaign.rules, library)
    if pasted.strip():
        roster.notes.append("The file is read, and the pasted cells are left out.")
    return _preview(request, viewer, roster)


def _import_as_player(request: Request, viewer: Viewer) -> HttpResponse:
    sheets = read_sheets(read_items(uploaded_file(request).read()), MAX_OWN_CHARACTERS)
    with transaction.atomic():
        made = [services.character_seat(viewer=viewer, sheet=sheet, ready=True) for sheet in sheets]
    return redirect(viewer.campaign) if made[0].ready else redirect("builder", made[0].pk)


@get_or_post
def at_table(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    try:
        if request.method == "POST":
            return _import_as_gm(request, viewer) if viewer.is_gm else _import_as_player(request, viewer)
    except RulesError as error:
        return render(request, "exchange/import.html", {"viewer": viewer, "errors": [error]}, status=INVALID)
    return render(request, "exchange/import.html", {"viewer": viewer})
