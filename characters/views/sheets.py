"""Starting a character, reading its sheet, and what a GM decides about it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import user_or_new_guest
from accounts.http import Request, add_rules_error, get_or_post, go, post_data, show_form, uuid_or_404
from campaigns.access import game_or_404, get_member_viewer
from campaigns.models import RESTORABLE
from campaigns.visibility import Viewer, Visibility
from characters import services
from characters.access import (
    CharacterAccess,
    get_character_for_gm,
    get_editable_character,
    get_readable_character,
    sight_of,
)
from characters.forms import MAX_COPIES, ManageForm, NewCharacterForm
from characters.models import Character, Portrait
from characters.pages import PAGES
from characters.portraits import portrait_set, thumbnail
from characters.review import review, since_approval
from characters.roster import VisibleCharacter
from rules.errors import RulesError
from rules.options import Choice, Number, Text


def characters_of(user_id: int | None) -> QuerySet[Character]:
    """Those that someone plays anywhere, deleted ones too."""
    seated = Q(seat__user=user_id, campaign__deleted_at=None)
    return Character.objects.filter(Q(owner=user_id) | seated) if user_id else Character.objects.none()


@get_or_post
def new(request: Request, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    form = NewCharacterForm(post_data(request), game)
    if form.is_valid():
        try:
            sheet = form.sheet(game.rules_type())
        except RulesError as error:
            add_rules_error(form, error)
        else:
            owner = user_or_new_guest(request)
            limits.CREATIONS.spend(owner.pk)
            return redirect("builder", services.character_create(owner=owner, sheet=sheet).pk)
    return show_form(request, "characters/new.html", form, game=game)


def _bringable(viewer: Viewer) -> QuerySet[Character]:
    mine = characters_of(viewer.seat.user_id).filter(deleted_at=None, game_id=viewer.campaign.game_id)
    return mine.exclude(campaign=viewer.campaign).select_related("campaign")


@get_or_post
def new_at_table(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    form = NewCharacterForm(post_data(request), viewer.campaign.game)
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        play = "play" in request.POST and bool(form.cleaned_data["concept"])
        try:
            character = services.character_seat(viewer=viewer, sheet=form.sheet(viewer.campaign.rules), ready=play)
        except RulesError as error:
            add_rules_error(form, error)
        else:
            return redirect(viewer.campaign) if character.ready else redirect("builder", character.pk)
    return show_form(
        request, "characters/new.html", form, game=viewer.campaign.game, viewer=viewer, bringable=_bringable(viewer)
    )


@require_POST
def bring(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    source = get_object_or_404(_bringable(viewer), pk=uuid_or_404(request.POST.get("character")))
    limits.CREATIONS.spend(request.user.pk)
    character = services.character_bring(viewer=viewer, source=source)
    return redirect(viewer.campaign) if character.ready else redirect("builder", character.pk)


def sheet_context(access: CharacterAccess) -> dict[str, Any]:
    character, viewer = access.character, access.viewer
    visible = VisibleCharacter(character, access.sight, access.sheet, access.rules)
    context = {"access": access, "character": character, "viewer": viewer, "visible": visible}
    if visible.known:
        context |= {"sheet": visible.sheet, "parts": PAGES[character.game_id].sheet(visible.sheet, access.rules)}
        driver = character.driver
        if driver and viewer and not driver.deleted_at and sight_of(viewer, driver):
            context["driver"] = driver
    if visible.mine:
        context["review"] = review(character, access.sheet, access.rules)
    return context


@require_safe
def sheet(request: Request, character_id: UUID) -> HttpResponse:
    return render(request, "characters/sheet.html", sheet_context(get_readable_character(request, character_id)))


@get_or_post
def manage(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    form = ManageForm(post_data(request), access.character)
    if form.is_valid():
        if changes := form.changes():
            services.character_update(access=access, **changes)
        messages.success(request, "Saved.")
        return redirect("manage", character_id)
    changed = since_approval(access.character, access.sheet)
    return show_form(request, "characters/manage.html", form, changed=changed, **sheet_context(access))


@require_POST
def make_ready(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    services.character_make_ready(access=access)
    state = "approved and ready" if access.is_gm else "ready"
    messages.success(request, f"{access.character} is {state} for play.")
    if access.viewer is None:
        return go(request, access.character)
    return go(request, "roster" if access.is_gm else "table", access.viewer.campaign.pk)


@require_POST
def reopen(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if not access.can_reopen:
        raise PermissionDenied("Only the GM can reopen a sheet that is in play.")
    services.character_reopen(access=access)
    return go(request, "builder", character_id)


@require_POST
def waive(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    reason = None if "withdraw" in request.POST else Text("reason", "Reason", 200).parse(request.POST.get("reason", ""))
    if reason == "":
        raise RulesError("Give a reason for the waiver.")
    services.problem_waive(access=access, problem_id=request.POST.get("problem", ""), reason=reason)
    return go(request, "manage", character_id)


@require_POST
def set_visibility(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    visibility = Choice("visibility", "Visibility", dict(Visibility.choices)).parse(request.POST.get("visibility"))
    services.character_update(access=access, visibility=visibility)
    return HttpResponse(status=204)


@require_POST
def duplicate(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    limits.CREATIONS.spend(request.user.pk)
    count = int(Number("count", "Copies", 1, MAX_COPIES).parse(request.POST.get("count", "")))
    services.character_duplicate(access=access, count=count)
    return go(request, "roster", access.character.campaign_id)


@require_POST
def delete(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    services.character_delete(access=access)
    messages.success(request, f"{access.character} is deleted, and can be restored for {RESTORABLE.days} days.")
    return redirect("roster", access.character.campaign_id) if access.is_gm else redirect("home")


@require_POST
def restore(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id, deleted=True)
    services.character_restore(access=access)
    return redirect(access.character)


@get_or_post
def portrait(request: Request, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        access, file = get_editable_character(request, character_id), request.FILES.get("portrait")
        limits.UPLOADS.spend(request.user.pk)
        if not file and "remove" not in request.POST:
            raise RulesError("Choose a picture first.")
        portrait_set(access=access, webp=thumbnail(file) if file else None)
        return go(request, "builder", character_id)
    picture = get_object_or_404(Portrait, character=get_readable_character(request, character_id).character)
    response = HttpResponse(bytes(picture.webp), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=86_400)  # its address changes with the picture
    return response
