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
from campaigns.house_rules import read_house_rules, with_others_changes
from campaigns.services import campaign_update
from characters.rule_preview import consequences
from rules.errors import RulesError
from rules.reference import rule_changes


@get_or_post
def house_rules(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    campaign, error = viewer.campaign, None
    settings = campaign.game.settings(campaign.rules)
    typed = answers([setting.option for setting in settings], request.POST) if request.method == "POST" else None
    context: dict[str, Any] = {"viewer": viewer, "was": campaign.rules.model_dump_json(exclude_defaults=True)}
    if typed is not None:
        try:
            typed = with_others_changes(campaign.game, campaign.rules, typed, request.POST.get("was", context["was"]))
            rules = read_house_rules(campaign.game, typed)
        except RulesError as refusal:
            error = refusal
        else:
            # Only what was previewed is saved, and only over the rules that the preview compared it with.
            proposal = " to ".join(each.model_dump_json(exclude_defaults=True) for each in (campaign.rules, rules))
            if "save" in request.POST and request.POST.get("previewed") == proposal:
                campaign_update(campaign=campaign, house_rules=rules.model_dump(mode="json", exclude_defaults=True))
                messages.success(request, "The house rules are saved. Old log entries stay as they were.")
                return redirect("house-rules", campaign_id)
            context |= {
                "previewed": proposal,
                "changed_rules": rule_changes(settings, campaign.game.settings(rules)),
                "consequences": consequences(viewer, rules),
            }
    untagged = zip(controls([setting.option for setting in settings], typed, error), settings, strict=True)
    shown = [replace(control, tag="" if setting.origin == "rule" else setting.origin) for control, setting in untagged]
    groups = groupby(zip(settings, shown, strict=True), lambda pair: pair[0].group)
    context |= {"groups": [(name, [control for _, control in pairs]) for name, pairs in groups], "error": error}
    return render(request, "characters/house_rules.html", context, status=INVALID if error else 200)
