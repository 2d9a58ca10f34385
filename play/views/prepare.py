"""The GM's list of scenes, and the page on which one is prepared."""

from uuid import UUID

from django.db.models import Count, Q
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http import INVALID, Request, add_rules_error, get_or_post, go, post_data, show_form, uuid_or_404
from campaigns.access import get_gm_viewer
from campaigns.visibility import Viewer
from characters.models import Character
from play.models import Place, PreparedScene
from play.plans.geometry import Frame
from play.preparing import cast, places, scenes
from play.preparing.editor import SceneEditor
from play.preparing.fields import scene_field_set
from play.preparing.forms import DragForm, EnemiesForm, LayoutForm, NewSceneForm
from rules.errors import Refused, RulesError
from rules.ready_layouts import READY_LAYOUTS

_MOST_DELETED_LISTED = 50


def _get_scene(viewer: Viewer, scene_id: UUID) -> PreparedScene:
    """Deleted ones too, so that a page left open is told why its change is refused."""
    return get_object_or_404(PreparedScene.with_deleted, campaign=viewer.campaign, pk=scene_id)


def _show_list(request: Request, viewer: Viewer, form: NewSceneForm, part: str = "") -> HttpResponse:
    npcs = Q(cast__character__seat=None, cast__character__archived=False, cast__character__deleted_at=None)
    listed = viewer.campaign.scenes.annotate(npc_count=Count("cast", filter=npcs)).order_by("order", "id")
    deleted = PreparedScene.with_deleted.filter(campaign=viewer.campaign, deleted_at__isnull=False)
    latest_deleted = list(deleted.order_by("-deleted_at")[:_MOST_DELETED_LISTED])
    return show_form(
        request,
        f"play/prepare/scenes.html{part}",
        form,
        viewer=viewer,
        scenes=listed.defer("gm_notes").prefetch_related("places"),
        deleted=latest_deleted,
        just_deleted=next((each for each in latest_deleted if str(each.pk) == request.GET.get("deleted")), None),
        most_scenes=scenes.MAX_SCENES,
    )


@get_or_post
def scene_list(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    form = NewSceneForm(post_data(request))
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        try:
            scene = scenes.scene_create(viewer=viewer, name=form.cleaned_data["name"])
        except RulesError as error:
            add_rules_error(form, error)
        else:
            return redirect("prepare-scene", campaign_id, scene.pk)
    return _show_list(request, viewer, form)


@require_POST
def manage_scene(request: Request, campaign_id: UUID, scene_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    scene = _get_scene(viewer, scene_id)
    match request.POST.get("change"):
        case "copy":
            limits.CREATIONS.spend(request.user.pk)
            return go(request, "prepare-scene", campaign_id, scenes.scene_copy(viewer=viewer, scene=scene).pk)
        case "delete":
            scenes.scene_delete(viewer=viewer, scene=scene)
            return go(request, f"{reverse('prepare', args=[campaign_id])}?deleted={scene.pk}")
        case "restore":
            scenes.scene_restore(viewer=viewer, scene=scene)
            return go(request, "prepare", campaign_id)
        case "up" | "down" as direction:
            scenes.scene_reorder(viewer=viewer, scene=scene, steps=-1 if direction == "up" else 1)
            return _show_list(request, viewer, NewSceneForm(), "#list" if request.htmx else "")
    raise RulesError("Say what to do with the scene.")


def _require_valid(form: BaseForm) -> None:
    if not form.is_valid():
        raise RulesError(str(next(iter(form.errors.values()))[0]))


def _posted_character(request: Request, viewer: Viewer) -> Character:
    if character := viewer.campaign.characters.in_play().filter(pk=uuid_or_404(request.POST.get("who"))).first():
        return character
    raise Refused("That character has been archived or deleted.")


def _posted_place(request: Request, scene: PreparedScene) -> Place:
    if place := scene.places.filter(pk=uuid_or_404(request.POST.get("place"))).first():
        return place
    raise Refused("That place has been deleted.")


def _press_button(request: Request, viewer: Viewer, scene: PreparedScene) -> None:
    match request.POST.get("change"):
        case "add-character":
            cast.cast_add(viewer=viewer, scene=scene, characters=[_posted_character(request, viewer)])
        case "add-copy":
            limits.CREATIONS.spend(request.user.pk)
            cast.cast_add_copy(viewer=viewer, scene=scene, original=_posted_character(request, viewer))
        case "remove-character":
            cast.cast_remove(viewer=viewer, scene=scene, character=_posted_character(request, viewer))
        case "add-place":
            places.place_add(viewer=viewer, scene=scene)
        case "delete-place":
            places.place_delete(viewer=viewer, place=_posted_place(request, scene))
        case "lay-out":
            _require_valid(form := LayoutForm(request.POST))
            places.places_lay_out(viewer=viewer, scene=scene, layout=READY_LAYOUTS[form.cleaned_data["layout"]])
        case _:
            raise RulesError("Say what to change in the scene.")


def _save_field(request: Request, viewer: Viewer, scene: PreparedScene) -> RulesError | None:
    """Returns an error to show beside the field."""
    typed = request.POST
    was = typed.get("overwrite", typed.get("was", ""))
    try:
        scene_field_set(viewer=viewer, scene=scene, path=typed["field"], text=typed.get("value", ""), was=was)
    except RulesError as error:
        if not error.field:
            raise
        return error
    return None


def _drag_place(request: Request, viewer: Viewer, scene: PreparedScene) -> Frame:
    _require_valid(form := DragForm(request.POST))
    data = form.cleaned_data
    point, was = (data["x_m"], data["y_m"]), (data["was_x_m"], data["was_y_m"])
    places.place_move(viewer=viewer, place=_posted_place(request, scene), point=point, was=was)
    return form.frame


def _add_enemies(request: Request, viewer: Viewer, scene: PreparedScene) -> EnemiesForm:
    """Returns the form to show next."""
    form = EnemiesForm(request.POST, scene)
    if not form.is_valid():
        return form
    limits.CREATIONS.spend(request.user.pk)
    try:
        sheet = form.sheet(viewer.campaign.rules, {})
        cast.cast_add_enemies(viewer=viewer, scene=scene, sheet=sheet, count=form.cleaned_data["count"])
    except RulesError as error:
        add_rules_error(form, error)
        return form
    return EnemiesForm(None, scene)


@get_or_post
def scene_page(request: Request, campaign_id: UUID, scene_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    scene = _get_scene(viewer, scene_id)
    form, error, frame = EnemiesForm(None, scene), None, None
    if request.method != "POST":
        if scene.deleted_at:
            return go(request, f"{reverse('prepare', args=[campaign_id])}?deleted={scene.pk}")
    elif "field" in request.POST:
        error = _save_field(request, viewer, scene)
    elif request.POST.get("change") == "drag-place":
        frame = _drag_place(request, viewer, scene)
    elif request.POST.get("change") == "add-enemies":
        form = _add_enemies(request, viewer, scene)
    else:
        _press_button(request, viewer, scene)
    editor = SceneEditor(_get_scene(viewer, scene_id), (request.POST or request.GET).dict(), error, frame)
    template = "play/prepare/scene.html#editor" if request.htmx else "play/prepare/scene.html"
    context = {"viewer": viewer, "scene": editor.scene, "editor": editor, "form": form}
    return render(request, template, context, status=INVALID if error or form.errors else 200)
