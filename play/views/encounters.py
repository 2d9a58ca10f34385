"""Starting an encounter, and taking turns in it."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http import Request, get_or_post
from campaigns.access import get_gm_viewer
from campaigns.visibility import Viewer
from characters.access import get_editable_character
from characters.roster import visible_characters
from play.encounters import moves
from play.encounters.like_enemies import like_enemies
from play.listed_characters import listed_characters, table_cast
from rules.errors import RulesError


def _start_dialog(request: Request, viewer: Viewer) -> HttpResponse:
    characters = listed_characters(viewer, table_cast(viewer.campaign))
    context = {
        "viewer": viewer,
        "cast": visible_characters(viewer, characters).values(),
        "has_like_enemies": bool(like_enemies(characters)),
    }
    return render(request, "play/encounter_start.html", context)


@get_or_post
def encounter(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer, data = get_gm_viewer(request, campaign_id), request.POST
    if request.method != "POST":
        return _start_dialog(request, viewer)
    limits.ROLLS.spend(viewer.seat.pk)
    move, who, was = data.get("move", ""), data.getlist("who"), data.get("was", "")
    if move == "start":
        moves.encounter_start(viewer=viewer, who=who, in_groups="in-groups" in data, rolled="rolled" in data)
    elif move == "back":
        moves.encounter_go_back(viewer=viewer, was=was)
    elif move in moves.MOVES:
        moves.encounter_move(viewer=viewer, move=move, who=who, was=was)
    else:
        raise RulesError("An encounter has no such step.")
    return HttpResponse(status=204)


@require_POST
def end_turn(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if access.viewer is None:
        raise Http404
    limits.ROLLS.spend(access.viewer.seat.pk)
    moves.turn_end(viewer=access.viewer, character=access.character, round=request.POST.get("round", ""))
    return HttpResponse(status=204)
