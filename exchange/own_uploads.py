"""Importing one's own characters, or a campaign, from the home page."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import current_user, user_or_new_guest
from accounts.http import INVALID, Request, get_or_post
from characters import services
from exchange.campaign_import import import_campaign
from exchange.uploaded_files import MAX_OWN_CHARACTERS, read_sheets, uploaded_file
from rules.errors import Refused, RulesError
from rules.files import read_items
from rules.values import counted


def _import_own(request: Request) -> HttpResponse:
    items = read_items(uploaded_file(request).read())
    if len(items) == 1 and isinstance(items[0], dict) and items[0].get("format") == "psiweb-campaign":
        if not (user := current_user(request)) or user.is_guest:
            raise Refused("A campaign needs an account. Sign in, then import it.")
        campaign = import_campaign(items[0], user)
        messages.success(request, f"{campaign} is imported. Send each player a link to their seat with “Re-seat”.")
        return redirect("people", campaign.pk)
    sheets, owner = read_sheets(items, MAX_OWN_CHARACTERS), user_or_new_guest(request)
    with transaction.atomic():
        made = [services.character_create(owner=owner, sheet=sheet) for sheet in sheets]
    messages.success(request, f"Imported {counted(len(made), 'character')}.")
    return redirect(made[0] if len(made) == 1 else "home")


@get_or_post
def import_file(request: Request) -> HttpResponse:
    try:
        return _import_own(request) if request.method == "POST" else render(request, "exchange/import.html")
    except RulesError as error:
        return render(request, "exchange/import.html", {"errors": [error]}, status=INVALID)
