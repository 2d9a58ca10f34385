"""Editing house rules, with a preview of what they would do to each sheet."""

from dataclasses import replace
from itertools import groupby
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.http import INVALID, Request, get_or_post
from campaigns.access import get_gm_viewer
from campaigns.controls import answers, controls
from campaigns.house_rules import read_house_rules
from campaigns.services import campaign_update
from campaigns.visibility import Viewer
from characters.review import review
from characters.roster import visible_characters
from rules.errors import RulesError


def _consequences(viewer: Viewer, rules: Any) -> list[tuple[str, list[str]]]:
    """How each sheet would be judged differently."""
    game, found = viewer.campaign.game, []
    for visible in visible_characters(viewer, viewer.campaign.characters.existing()).values():
        now, then = (review(visible.character, visible.unredacted_sheet, r).problems for r in (visible.rules, rules))
        old, new = (game.judge(visible.unredacted_sheet, r).figures for r in (visible.rules, rules))
        changes = [f"Not legal: {problem.text}" for problem in then if problem not in now]
        changes += ["Becomes legal."] * bool(now and not then)
        changes += [
            f"{name.replace('_', ' ').replace('cp', 'CP').replace('sp', 'SP')}: {old[name]} → {new[name]}"
            for name in old
            if old[name] != new[name]
        ]
        if changes:
            found.append((visible.character.name, changes))
    return found


@get_or_post
def house_rules(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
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
