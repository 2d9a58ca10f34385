"""The GM's moves with scenes at the table: staging one, and changing who is in it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts import limits
from accounts.http import INVALID, Request, get_or_post, go, uuid_or_404
from campaigns.access import get_gm_viewer
from campaigns.visibility import Viewer
from characters.models import Side
from play.encounters.turn_order import load_turn_order
from play.scenes import comings_and_goings, staging
from play.scenes.staged import staged_scene
from rules.errors import RulesError
from rules.values import folded

MOST_OFFERED = 40


def _switcher(request: Request, viewer: Viewer) -> HttpResponse:
    scenes = list(viewer.campaign.scenes.only("campaign", "name", "is_staged"))
    context = {
        "viewer": viewer,
        "scenes": scenes,
        "staged": next((scene for scene in scenes if scene.is_staged), None),
        "is_fighting": load_turn_order(viewer.campaign) is not None,
    }
    return render(request, "play/staging/switcher.html", context)


@get_or_post
def stage(request: Request, campaign_id: UUID) -> HttpResponse:
    """A form on another page asks to be sent on to the table."""
    viewer, data = get_gm_viewer(request, campaign_id), request.POST
    if request.method != "POST":
        return _switcher(request, viewer)
    limits.ROLLS.spend(viewer.seat.pk)
    if "scene" in data:
        scene = get_object_or_404(viewer.campaign.scenes, pk=uuid_or_404(data.get("scene", "")))
        staging.scene_stage(viewer=viewer, scene=scene)
    elif "end" in data:
        staging.scene_end(viewer=viewer, was=data.get("end", ""))
    elif "fight" in data:
        staging.fight_start(viewer=viewer, was=data.get("fight", ""))
    else:
        raise RulesError("Choose a scene to stage.")
    return go(request, viewer.campaign) if "to_table" in data else HttpResponse(status=204)


def _bring_in_dialog(request: Request, viewer: Viewer, error: RulesError | None = None) -> HttpResponse:
    """It offers the party first, and then the newest."""
    data, characters = request.POST or request.GET, viewer.campaign.characters
    words, chosen = folded(data.get("find", "")).split(), data.getlist("who")
    absent = characters.in_play().exclude(pk__in=characters.in_scene()).order_by("seat", "-created_at")
    matching = [id for id, name in absent.values_list("pk", "name") if all(word in folded(name) for word in words)]
    context = {
        "viewer": viewer,
        "scene": staged_scene(viewer.campaign),
        "offered": absent.filter(pk__in=[*matching[:MOST_OFFERED], *map(uuid_or_404, chosen)]),
        "more": max(0, len(matching) - MOST_OFFERED),
        "chosen": chosen,
        "data": data,
        "error": error,
    }
    return render(request, "play/staging/bring_in.html", context, status=INVALID if error else 200)


@get_or_post
def presence(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer, data = get_gm_viewer(request, campaign_id), request.POST
    if request.method != "POST":
        return _bring_in_dialog(request, viewer)
    limits.ROLLS.spend(viewer.seat.pk)
    if "off" in data:
        comings_and_goings.character_send_off(viewer=viewer, id=uuid_or_404(data.get("off", "")))
    elif "side" in data:
        if data["side"] not in Side.values:
            raise RulesError("A side is party, foe or neutral.")
        comings_and_goings.character_change_side(
            viewer=viewer, id=uuid_or_404(data.get("who", "")), side=Side(data["side"])
        )
    else:
        ids = [uuid_or_404(ref) for ref in data.getlist("who")]
        place_id = uuid_or_404(data.get("place", "")) if data.get("place") else None
        try:
            comings_and_goings.characters_bring_in(viewer=viewer, ids=ids, place_id=place_id, hidden="hidden" in data)
        except RulesError as refusal:
            if "find" not in data:
                raise
            return _bring_in_dialog(request, viewer, refusal)
    return HttpResponse(status=204)
