"""A character's sheet and portrait."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.http import Request, get_or_post, go
from characters import services
from characters.access import (
    CharacterAccess,
    get_editable_character,
    get_readable_character,
    sight_of,
)
from characters.crews import Crews
from characters.models import Portrait
from characters.pages import PAGES
from characters.portraits import thumbnail
from characters.review import review
from characters.roster import VisibleCharacter
from rules.errors import RulesError


def sheet_context(access: CharacterAccess) -> dict[str, Any]:
    character, viewer = access.character, access.viewer
    visible = VisibleCharacter(character, access.sight, access.unredacted_sheet, access.rules, access.viewer)
    context = {"access": access, "character": character, "viewer": viewer, "visible": visible}
    if visible.known:
        context |= {"sheet": visible.sheet, "parts": PAGES[character.game_id].sheet(visible.sheet, access.rules)}
        driver = character.driver
        if driver and viewer and not (driver.deleted_at or character.game.carriers) and sight_of(viewer, driver):
            context["driver"] = driver
    if viewer:
        context["crew"] = Crews(viewer.campaign).describe(viewer, character)
    if visible.mine:
        context["review"] = review(character, access.sheet, access.rules)
    return context


@require_safe
def sheet(request: Request, character_id: UUID) -> HttpResponse:
    return render(request, "characters/sheet.html", sheet_context(get_readable_character(request, character_id)))


@get_or_post
def portrait(request: Request, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        access, file = get_editable_character(request, character_id), request.FILES.get("portrait")
        limits.UPLOADS.spend(request.user.pk)
        if not file and "remove" not in request.POST:
            raise RulesError("Choose a picture first.")
        services.portrait_replace(access=access, webp=thumbnail(file) if file else None)
        return go(request, "builder", character_id)
    picture = get_object_or_404(Portrait, character=get_readable_character(request, character_id).character)
    response = HttpResponse(bytes(picture.webp), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=86_400)  # its address changes with the picture
    return response
