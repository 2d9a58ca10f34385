"""The GM's roster, and adding enemies to it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.http import INVALID, Request, add_rules_error, get_or_post, post_data
from campaigns.access import get_gm_viewer
from campaigns.controls import answers, controls
from campaigns.visibility import Viewer
from characters import services
from characters.forms import NpcForm
from characters.roster import visible_characters
from rules.errors import RulesError
from rules.options import parse_options


def _listing(request: Request, viewer: Viewer) -> dict[str, Any]:
    shelf, words = request.GET.get("shelf", ""), request.GET.get("q", "").casefold().split()
    tag = request.GET.get("tag", "")
    everyone = list(viewer.campaign.characters.select_related("seat"))
    shown = [
        character
        for character in everyone
        if ("deleted" if character.deleted_at else "archive" if character.archived else "") == shelf
        if not tag or tag in character.tags
        if all(word in " ".join([character.name, character.kind_name, *character.tags]).casefold() for word in words)
    ]
    shown.sort(key=lambda character: character.seat_id is None)
    tags = sorted({tag for character in everyone for tag in character.tags})
    return {"viewer": viewer, "cast": visible_characters(viewer, shown).values(), "tags": tags, "shelf": shelf}


@get_or_post
def roster(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    if request.htmx and request.method == "GET":
        return render(request, "characters/roster.html#listing", _listing(request, viewer))
    game, error = viewer.campaign.game, None
    form, typed = NpcForm(post_data(request), game), answers(game.quick_fields, request.POST)
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        try:
            sheet = form.sheet(viewer.campaign.rules, parse_options(game.quick_fields, typed))
            how = {name: form.cleaned_data[name] for name in ("count", "visibility", "tags")}
            added = services.npcs_add(viewer=viewer, sheets=[sheet], **how)
        except RulesError as refusal:
            error = refusal
            add_rules_error(form, refusal)
        else:
            names = f"{added[0]} to {added[-1]}" if len(added) > 1 else added[0].name
            messages.success(request, f"Added {names}.")
            return redirect("roster", campaign_id)
    context = _listing(request, viewer) | {"form": form, "numbers": controls(game.quick_fields, typed, error)}
    return render(request, "characters/roster.html", context, status=INVALID if form.errors else 200)
