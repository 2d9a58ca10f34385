"""The GM's roster, and adding enemies to it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import limits
from accounts.http import INVALID, Request, add_rules_error, get_or_post, post_data
from campaigns.access import get_gm_viewer
from campaigns.controls import answers, controls
from campaigns.visibility import Viewer
from characters import services
from characters.forms import NpcForm
from characters.roster import roster_ids, tags_in_use, visible_characters
from characters.views.selection import deleted_together, fingerprint_of
from rules.errors import RulesError
from rules.options import parse_options

PAGE_SIZE = 48  # fills rows of two, three or four


def _listing(request: Request, viewer: Viewer) -> dict[str, Any]:
    filters = {name: request.GET.get(name, "") for name in ("q", "tag", "shelf")}
    ids = roster_ids(viewer.campaign, shelf=filters["shelf"], tag=filters["tag"], search=filters["q"])
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = viewer.campaign.characters.select_related("seat").in_bulk(page.object_list)
    cast = visible_characters(viewer, [rows[id] for id in page if id in rows])
    return {"viewer": viewer, "cast": cast.values(), "page": page, "filters": filters, "matching": fingerprint_of(ids)}


def _last_page(viewer: Viewer) -> str:
    """The address of the page that has the newest characters."""
    address = reverse("roster", args=[viewer.campaign.pk])
    pages = Paginator(viewer.campaign.characters.in_play(), PAGE_SIZE).num_pages
    return f"{address}?page={pages}" if pages > 1 else address


@get_or_post
def roster(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    if request.htmx and request.method == "GET":
        return render(request, "characters/roster.html#listing", _listing(request, viewer))
    game, error = viewer.campaign.game, None
    form, typed = NpcForm(post_data(request), game), answers(game.quick_fields, request.POST)
    joins_scene = "in_scene" in (request.POST or request.GET)
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        try:
            sheet = form.sheet(viewer.campaign.rules, parse_options(game.quick_fields, typed))
            how = {name: form.cleaned_data[name] for name in ("count", "visibility", "tags")}
            added = services.npcs_add(viewer=viewer, sheets=[sheet], in_scene=joins_scene or None, **how)
        except RulesError as refusal:
            error = refusal
            add_rules_error(form, refusal)
        else:
            names = f"{added[0]} to {added[-1]}" if len(added) > 1 else added[0].name
            messages.success(request, f"Added {names}.")
            return redirect(_last_page(viewer))
    context = _listing(request, viewer) | {
        "tags": tags_in_use(viewer.campaign),
        "just_deleted": len(deleted_together(viewer, request.GET.get("deleted", ""))),
        "form": form,
        "scene": viewer.campaign.scenes.filter(is_staged=True).first(),
        "joins_scene": joins_scene,
        "numbers": controls(game.quick_fields, typed, error),
    }
    return render(request, "characters/roster.html", context, status=INVALID if form.errors else 200)
