"""The roster, and the house rules that its sheets are judged by."""

from dataclasses import replace
from itertools import groupby
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.http import INVALID, Request, blame, get_or_post, posted
from campaigns.access import gm_of
from campaigns.controls import answers, controls
from campaigns.house_rules import read_house_rules
from campaigns.services import campaign_update
from campaigns.visibility import Viewer
from characters import services
from characters.forms import NpcForm
from characters.review import review
from characters.roster import seen_by
from rules.errors import RulesError
from rules.options import parse_options


def _listing(request: Request, viewer: Viewer) -> dict[str, Any]:
    shelf, words = request.GET.get("shelf", ""), request.GET.get("q", "").casefold().split()
    tag = request.GET.get("tag", "")
    everyone = list(viewer.campaign.characters.select_related("seat"))
    shown = [
        character
        for character in everyone
        if ("deleted" if character.deleted_at else "archive" if character.archived else "") == shelf
        if not tag or tag in character.tags
        if all(word in " ".join([character.name, character.kind_name, *character.tags]).casefold() for word in words)
    ]
    shown.sort(key=lambda character: character.seat_id is None)
    tags = sorted({tag for character in everyone for tag in character.tags})
    return {"viewer": viewer, "cast": seen_by(viewer, shown).values(), "tags": tags, "shelf": shelf}


@get_or_post
def roster(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    if request.htmx and request.method == "GET":
        return render(request, "characters/roster.html#listing", _listing(request, viewer))
    game, error = viewer.campaign.game, None
    form, typed = NpcForm(posted(request), game), answers(game.quick_fields, request.POST)
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        try:
            sheet = form.sheet(viewer.campaign.rules, parse_options(game.quick_fields, typed))
            how = {name: form.cleaned_data[name] for name in ("count", "visibility", "tags")}
            added = services.npcs_add(viewer=viewer, sheets=[sheet], **how)
        except RulesError as refusal:
            error = refusal
            blame(form, refusal)
        else:
            messages.success(request, f"Added {added[0]}" + f" to {added[-1]}" * (len(added) > 1) + ".")
            return redirect("roster", campaign_id)
    context = _listing(request, viewer) | {"form": form, "numbers": controls(game.quick_fields, typed, error)}
    return render(request, "characters/roster.html", context, status=INVALID if form.errors else 200)


def _consequences(viewer: Viewer, rules: Any) -> list[tuple[str, list[str]]]:
    """How each sheet would be judged differently."""
    game, found = viewer.campaign.game, []
    for seen in seen_by(viewer, viewer.campaign.characters.existing()).values():
        now, then = (review(seen.character, seen.whole, r).problems for r in (seen.rules, rules))
        old, new = (game.judge(seen.whole, r).figures for r in (seen.rules, rules))
        changes = [f"Not legal: {problem.text}" for problem in then if problem not in now]
        changes += ["Becomes legal."] * bool(now and not then)
        changes += [
            f"{name.replace('_', ' ').replace('cp', 'CP').replace('sp', 'SP')}: {old[name]} → {new[name]}"
            for name in old
            if old[name] != new[name]
        ]
        if changes:
            found.append((seen.character.name, changes))
    return found


@get_or_post
def house_rules(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    campaign, error = viewer.campaign, None
    settings = campaign.game.settings(campaign.rules)
    typed = answers([setting.option for setting in settings], request.POST) if request.method == "POST" else None
    context: dict[str, Any] = {"viewer": viewer}
    if typed is not None:
        try:
            rules = read_house_rules(campaign.game, typed)
        except RulesError as refusal:
            error = refusal
        else:
            # Only what was previewed is saved.
            proposal = rules.model_dump_json(exclude_defaults=True)
            if "save" in request.POST and request.POST.get("previewed") == proposal:
                campaign_update(campaign=campaign, house_rules=rules.model_dump(mode="json", exclude_defaults=True))
                messages.success(request, "The house rules are saved. Old log entries stay as they were.")
                return redirect("house-rules", campaign_id)
            context |= {"previewed": proposal, "consequences": _consequences(viewer, rules)}
    plain = zip(controls([setting.option for setting in settings], typed, error), settings, strict=True)
    shown = [replace(control, tag="" if setting.origin == "rule" else setting.origin) for control, setting in plain]
    groups = groupby(zip(settings, shown, strict=True), lambda pair: pair[0].group)
    context |= {"groups": [(name, [control for _, control in pairs]) for name, pairs in groups], "error": error}
    return render(request, "characters/house_rules.html", context, status=INVALID if error else 200)
