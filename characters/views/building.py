"""The builder, and spending experience."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from accounts.http import INVALID, Request, get_or_post
from campaigns.controls import answers, controls
from characters import services
from characters.access import CharacterAccess, get_editable_character
from characters.builder import Builder
from characters.inventions import field_value
from characters.pages import PAGES
from characters.review import review
from characters.services.experience import silhouette_person
from rules.errors import RulesError
from rules.options import Number
from rules.silhouette.building import advancement


def _save(access: CharacterAccess, typed: dict[str, str]) -> CharacterAccess:
    if "add" in typed:
        changes = PAGES[access.character.game_id].addition(typed["add"], typed)
        return services.sheet_change(access=access, changes=changes, was=None)
    field = typed.get("field", "")
    changes = {field: field_value(access, field, typed.get("value", ""))}
    return services.sheet_change(access=access, changes=changes, was=typed.get("overwrite", typed.get("was", "")))


@get_or_post
def builder(request: Request, character_id: UUID) -> HttpResponse:
    access, error = get_editable_character(request, character_id), None
    typed: dict[str, Any] = request.POST.dict()
    if request.method == "POST":
        try:
            access = _save(access, typed)
        except RulesError as refusal:
            access, error = get_editable_character(request, character_id), refusal
    page, character = Builder(access, access.sheet, access.rules, typed, error), access.character
    context = {
        "access": access,
        "character": character,
        "viewer": access.viewer,
        "sheet": access.sheet,
        "builder": page,
        "common": page.common(),
        "review": review(character, access.sheet, access.rules),
        "parts": PAGES[character.game_id].builder(page),
    }
    template = "characters/builder.html#builder" if request.htmx else "characters/builder.html"
    return render(request, template, context, status=INVALID if error else 200)


def _spend(access: CharacterAccess, typed: dict[str, Any]) -> None:
    def number(name: str) -> int:
        return int(Number(name, name.capitalize(), 0, 10_000).parse(typed.get(name) or 0))

    if "refund" in typed:
        services.purchase_refund(access=access, number=number("refund"))
        return
    services.purchase_make(
        access=access,
        field=typed.get("field", ""),
        points=number("points"),
        label_seen=typed.get("label", ""),
        xp_seen=number("xp"),
        purchases_seen=number("ledger"),
    )


@get_or_post
def experience(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if not (person := silhouette_person(access)):
        raise Http404
    sheet, rules = person
    error, quoted = None, None
    forms = advancement.novelties(sheet)
    asked = request.GET.get("new", "")
    typed = answers(forms[asked], request.GET) if asked in forms else None
    try:
        if request.method == "POST":
            _spend(access, request.POST.dict())
            return redirect("experience", character_id)
        if typed is not None:
            field, points = advancement.novelty(sheet, asked, typed)
            quoted = {"field": field, "points": points, "offer": advancement.quote(sheet, rules, field, points)[0]}
    except RulesError as refusal:
        error = refusal
    context = {
        "character": access.character,
        "viewer": access.viewer,
        "left": advancement.xp_left(sheet),
        "awards": [award.amount for award in sheet.having(advancement.XP)],
        "purchases": sheet.purchases,
        "offers": list(advancement.offers(sheet, rules)),
        "forms": {
            name: controls(options, typed if name == asked else None, scope=name) for name, options in forms.items()
        },
        "quoted": quoted,
        "error": error,
    }
    return render(request, "characters/experience.html", context, status=INVALID if error else 200)
