"""The GM adds an object, with its impressions."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts import limits
from accounts.http import Request, add_rules_error, get_or_post, post_data, show_form, uuid_or_404
from campaigns.access import get_gm_viewer
from play.preparing.objects import ObjectForm, object_add
from play.scenes.staged import staged_scene
from rules.errors import RulesError


@get_or_post
def new_object(request: Request, campaign_id: UUID) -> HttpResponse:
    """It is for the scene that the address names, or else for the table as it is now."""
    viewer, is_preparing = get_gm_viewer(request, campaign_id), "scene" in request.GET
    campaign = viewer.campaign
    if not campaign.game.layers:
        raise Http404
    scene = staged_scene(campaign)
    if is_preparing:
        scene = get_object_or_404(campaign.scenes, pk=uuid_or_404(request.GET["scene"]))
    form = ObjectForm(post_data(request), campaign.game, scene)
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        data = form.cleaned_data
        try:
            thing = object_add(
                viewer=viewer,
                scene=scene,
                name=data["name"],
                secrets=form.secrets,
                place_id=data.get("place"),
                hidden=data["hidden"],
            )
        except RulesError as error:
            add_rules_error(form, error)
        else:
            if scene and is_preparing:
                messages.success(request, f"Added {thing}.")
                return redirect("prepare-scene", campaign_id, scene.pk)
            return redirect(campaign)
    return show_form(request, "play/prepare/new_object.html", form, viewer=viewer, scene=scene)
