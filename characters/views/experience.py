"""Spending experience."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from accounts.http import INVALID, Request, get_or_post
from campaigns.controls import answers, controls
from characters import services
from characters.access import CharacterAccess, get_editable_character
from characters.services.experience import silhouette_person
from characters.silhouette.experience_page import advance_groups, shortfall
from characters.silhouette.trait_pages import perks_for_sale
from rules.errors import RulesError
from rules.options import Number
from rules.silhouette.building import advancement, for_sale
from rules.silhouette.building.trait_choices import chosen_perk
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet


def _quoted(sheet: Sheet, rules: Rules, field: str, points: int, note: str = "") -> dict[str, Any]:
    offer, _ = advancement.quote(sheet, rules, field, points, note)
    return {
        "field": field,
        "points": points,
        "note": note,
        "offer": offer,
        "shortfall": shortfall(sheet, offer.xp),
        "xp_after": advancement.xp_left(sheet) - offer.xp,
    }


def _spend(access: CharacterAccess, typed: dict[str, Any]) -> str:
    """Returns what to tell the user."""

    def number(name: str) -> int:
        return int(Number(name, name.capitalize(), 0, 10_000).parse(typed.get(name) or 0))

    if "refund" in typed:
        services.purchase_refund(access=access, number=number("refund"))
        return "Refunded."
    services.purchase_make(
        access=access,
        field=typed.get("field", ""),
        points=number("points"),
        note=typed.get("note", ""),
        label_seen=typed.get("label", ""),
        xp_seen=number("xp"),
        purchases_seen=number("ledger"),
    )
    return f"Bought: {typed['label']}, for {number('xp')} XP."


@get_or_post
def experience(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if not (person := silhouette_person(access)):
        raise Http404
    sheet, rules = person
    error, quoted = None, None
    forms = for_sale.new_purchase_forms(sheet)
    asked = request.GET.get("new", "")
    typed = answers(forms[asked], request.GET) if asked in forms else None
    try:
        if request.method == "POST":
            messages.success(request, _spend(access, request.POST.dict()))
            return redirect("experience", character_id)
        if "field" in request.GET:
            quoted = _quoted(sheet, rules, request.GET["field"], 0)
        elif "perk" in request.GET:
            quoted = _quoted(sheet, rules, *chosen_perk(sheet, request.GET["perk"], request.GET))
        elif typed is not None:
            quoted = _quoted(sheet, rules, *for_sale.new_purchase_field(sheet, asked, typed))
    except RulesError as refusal:
        error = refusal
    context: dict[str, Any] = {
        "character": access.character,
        "viewer": access.viewer,
        "left": advancement.xp_left(sheet),
        "purchases": sheet.purchases,
        "quoted": quoted,
        "error": error,
    }
    status = INVALID if error else 200
    if request.htmx and request.method == "GET":
        return render(request, "characters/experience/dialog.html", context, status=status)
    context |= {
        "awards": access.character.conditions.live().filter(kind=advancement.XP).values_list("label", "amount"),
        "awarded": sheet.sum_of(advancement.XP),
        "spent": sum(purchase.xp for purchase in sheet.bought),
        "groups": advance_groups(sheet, rules),
        "perks": perks_for_sale(sheet),
        "forms": {
            name: controls(options, typed if name == asked else None, scope=name) for name, options in forms.items()
        },
    }
    return render(request, "characters/experience.html", context, status=status)
