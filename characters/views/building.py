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
from rules.errors import Refused, RulesError
from rules.options import Number
from rules.silhouette.building import advancement
from rules.silhouette.sheet import Sheet


def _save(access: CharacterAccess, typed: dict[str, str]) -> CharacterAccess:
    if "add" in typed:
        changes = PAGES[access.character.game_id].addition(typed["add"], typed)
        return services.character_change(access=access, changes=changes, was=None)
    field = typed.get("field", "")
    changes = {field: field_value(access, field, typed.get("value", ""))}
    return services.character_change(access=access, changes=changes, was=typed.get("overwrite", typed.get("was", "")))


@get_or_post
def builder(request: Request, character_id: UUID) -> HttpResponse:
    access, error = get_editable_character(request, character_id), None
    typed: dict[str, Any] = request.POST.dict()
    if request.method == "POST":
        try:
            access = _save(access, typed)
        except RulesError as refusal:
            access, error = get_editable_character(request, character_id), refusal
    page, character = Builder(access, typed, error), access.character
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
    template = "characters/builder.html" + "#builder" * bool(request.htmx)
    return render(request, template, context, status=INVALID if error else 200)


def _spend(access: CharacterAccess, typed: dict[str, Any]) -> None:
    def number(name: str) -> int:
        return int(Number(name, name.capitalize(), 0, 10_000).parse(typed.get(name) or 0))

    def trade(access: CharacterAccess) -> Sheet:
        if "refund" in typed:
            return advancement.refund(access.sheet, access.rules, number("refund"))
        if number("ledger") != len(access.sheet.purchases):
            raise Refused("Something was bought since this page was shown, so nothing more was. Look again.")
        return advancement.buy(
            access.sheet, access.rules, typed.get("field", ""), typed.get("label", ""), number("xp"), number("points")
        )

    services.character_rework(access=access, rework=trade)


@get_or_post
def experience(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    sheet, rules, error, quoted = access.sheet, access.rules, None, None
    if not isinstance(sheet, Sheet) or sheet.kind != "person":
        raise Http404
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
