"""The builder."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from accounts.http import INVALID, Request, get_or_post, uuid_or_404
from characters import services
from characters.access import CharacterAccess, get_editable_character
from characters.builder import Builder
from characters.builder_sections import place_problems, show_sections
from characters.library import field_value
from characters.pages import PAGES
from characters.removals import restorable
from characters.review import review
from rules.errors import RulesError
from rules.sheets import parts


def _save(access: CharacterAccess, typed: dict[str, str]) -> services.Saved:
    if "undo" in typed:
        return services.removal_undo(access=access, removal_id=uuid_or_404(typed["undo"]))
    pages = PAGES[access.character.game_id]
    if "add" in typed:
        return services.sheet_change(access=access, changes=pages.addition(typed["add"], typed), was=None)
    field, value = typed.get("field", ""), typed.get("value", "")
    if parts(field)[0] in pages.removed_by_button and not value.strip() and "remove" not in typed:
        raise RulesError("Enter a number. To take this off the sheet, press Remove.")
    changes = {field: field_value(access, field, value)}
    return services.sheet_change(access=access, changes=changes, was=typed.get("overwrite", typed.get("was", "")))


@get_or_post
def builder(request: Request, character_id: UUID) -> HttpResponse:
    saved, error = services.Saved(get_editable_character(request, character_id)), None
    typed: dict[str, Any] = request.POST.dict()
    if request.method == "POST":
        try:
            saved = _save(saved.access, typed)
        except RulesError as refusal:
            error = refusal
    access, character = saved.access, saved.access.character
    page = Builder(access, access.sheet, access.rules, typed, error)
    pages, reviewed = PAGES[character.game_id], review(character, access.sheet, access.rules)
    sections = pages.sections(access.sheet)
    problems = place_problems(sections, reviewed.problems)
    context = {
        "access": access,
        "character": character,
        "viewer": access.viewer,
        "sheet": access.sheet,
        "builder": page,
        "saved": saved,
        "undo_error": error if "undo" in typed else None,
        "removals": restorable(access),
        "common": page.common(),
        "review": reviewed,
        "problems": problems,
        "sections": show_sections(sections, problems),
        "kind": character.game.kinds[access.sheet.kind],
        "parts": pages.builder(page),
    }
    template = "characters/builder.html#builder" if request.htmx else "characters/builder.html"
    return render(request, template, context, status=INVALID if error else 200)
