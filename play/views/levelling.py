"""The GM's page for a level up, and a player's for the picks that it gives."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.http import INVALID, Request, get_or_post, go, uuid_or_404
from campaigns.access import get_gm_viewer
from campaigns.controls import answers, controls, error_without_field
from characters.access import CharacterAccess, get_editable_character
from characters.roster import condition_tag
from play import levelling
from rules.errors import RulesError
from rules.psimorphs.casting import typical_chance
from rules.psimorphs.levelling import FAMILIES, SCIENCES, options, picks_to_make, waiting_picks
from rules.psimorphs.sciences import Science

_LEVEL_SEEN = "level-"


@get_or_post
def level_up(request: Request, campaign_id: UUID) -> HttpResponse:
    """It starts with the party ticked, or with those that its address names."""
    viewer = get_gm_viewer(request, campaign_id)
    campaign = viewer.campaign
    if not campaign.game.has_levels:
        raise Http404
    data = request.POST if request.method == "POST" else request.GET
    who, listed = ([str(uuid_or_404(ref)) for ref in data.getlist(name)] for name in ("who", "listed"))
    characters = campaign.characters.in_play().filter(Q(seat__isnull=False) | Q(pk__in=[*who, *listed]))
    if not who and not listed:
        who = [character.ref for character in characters if character.kind not in campaign.game.driven]
    asked = options(campaign.rules)
    typed, steps, error = answers(asked, data), [], None
    try:
        steps = levelling.level_ups(viewer, [each for each in characters if each.ref in who], typed)
        if request.method == "POST":
            limits.ROLLS.spend(viewer.seat.pk)
            seen = {ref: data[_LEVEL_SEEN + ref] for ref in who if _LEVEL_SEEN + ref in data}
            levelling.level_up(viewer=viewer, who=who, typed=typed, levels_seen=seen)
            return go(request, "table", campaign.pk)
    except RulesError as refusal:
        error = refusal
    shown = controls(asked, typed, error, scope="level-up")
    context = {
        "viewer": viewer,
        "characters": characters,
        "who": who,
        "controls": shown,
        "steps": steps,
        "error": error_without_field(error, shown),
    }
    template = "play/levelling/level_up.html#form" if request.htmx else "play/levelling/level_up.html"
    return render(request, template, context, status=INVALID if error and request.method == "POST" else 200)


def _pick_form(access: CharacterAccess, family: str, typed: dict[str, Any], error: RulesError | None) -> dict[str, Any]:
    sheet, rules = levelling.morph(access)
    waiting = waiting_picks(sheet, rules, family)
    words = controls(levelling.OWN_WORDS, typed, error, scope="pick") if family == SCIENCES else []
    return {
        "noun": family.removesuffix("s"),
        "tag": condition_tag(waiting[0]),
        "offers": [
            (ability, typical_chance(sheet, rules, ability) if isinstance(ability, Science) else None)
            for ability in levelling.offers(access, family).values()
        ],
        "chosen": typed.get("ability"),
        "words": words,
        "error": error_without_field(error, words),
    }


@get_or_post
def picks(request: Request, character_id: UUID) -> HttpResponse:
    """One pick at a time, and back to the table after the last."""
    access = get_editable_character(request, character_id)
    if access.viewer is None or not access.character.game.has_levels:
        raise Http404
    typed, error = request.POST.dict(), None
    if request.method == "POST":
        limits.ROLLS.spend(access.viewer.seat.pk)
        tag = request.POST.get("pick", "")
        try:
            if "pass" in typed:
                entry = levelling.pick_pass_up(access=access, tag=tag)
            else:
                ability_id, words = request.POST.get("ability", ""), answers(levelling.OWN_WORDS, typed)
                entry = levelling.pick_make(access=access, tag=tag, ability_id=ability_id, words=words)
        except RulesError as refusal:
            error = refusal
        else:
            if not picks_to_make(*levelling.morph(get_editable_character(request, character_id))):
                return redirect(access.viewer.campaign)
            messages.success(request, f"{access.character} {entry.own_effects[-1].text}.")
            return redirect("level-picks", character_id)
    sheet, rules = levelling.morph(access)
    family = next((family for family in FAMILIES if waiting_picks(sheet, rules, family)), None)
    context = {
        "viewer": access.viewer,
        "character": access.character,
        "sheet": sheet,
        "changes": levelling.last_level_up(access.character),
        "waiting": picks_to_make(sheet, rules),
        "form": _pick_form(access, family, typed, error) if family else None,
        "error": error,
    }
    return render(request, "play/levelling/picks.html", context, status=INVALID if error else 200)
