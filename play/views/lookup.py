"""Pages that need no character: the public odds, and the rules reference."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.http import Request
from campaigns.access import game_or_404, get_member_viewer
from campaigns.controls import Control, answers, controls
from characters.library import custom_abilities_known_to
from play.rolling.preview import Preview
from play.rolling.submission import PREFIX
from rules.common import FREE_ROLL
from rules.errors import RulesError
from rules.odds_calculator import NOBODY, TARGET
from rules.options import Option
from rules.psimorphs.reference import custom_article
from rules.reference import rule_changes
from rules.searching import search_terms


def _given(options: list[Option], data: Mapping[str, Any]) -> dict[str, Any]:
    """The answers in an address that no form made, where a box that is left out keeps its default."""
    return {option.id: data[PREFIX + option.id] for option in options if PREFIX + option.id in data}


@require_safe
def public_odds(request: Request, game_id: str) -> HttpResponse:
    """Everything that it shows is in its address."""
    game, data = game_or_404(game_id), request.GET
    calculator, error, preview = game.odds_calculator, None, None
    sample = calculator.sample()
    actions = [
        action for action in game.actions(sample.actor, sample.rules) if action.rolls and action is not FREE_ROLL
    ]
    chosen = [action for action in actions if action.id == data.get("action")]
    action = (chosen or [action for action in actions if action.tactics(sample.actor)])[0]
    # A form that has just changed its action still holds the answers for the one that it showed before.
    answered: Mapping[str, Any] = data if data.get("shown", action.id) == action.id else {}
    kinds = calculator.target_kinds(action)
    kind = answered[TARGET] if answered.get(TARGET) in kinds else kinds[0]
    offered = action.options_for(sample.actor, sample.rules)
    options = [option for option in offered if kind != NOBODY or not option.needs_target]
    typed = answers(options, answered, PREFIX) if "shown" in answered else _given(options, answered)
    questions = calculator.questions(action, kind)
    numbers = answers(questions, data) | {TARGET: kind}
    try:
        scene = calculator.scene(action, numbers, typed)
        plan = action.plan(scene)
        preview = Preview(scene, list(plan.preview()), plan.odds(), {})
    except RulesError as refusal:
        error = refusal
    context = {
        "game": game,
        "action": action,
        "choice": Control("choice", "action", "Power or roll", action.id, {a.id: a.name for a in actions}),
        "numbers": controls(questions, numbers, error),
        # What was typed for another action comes back with the next one that asks for it.
        "unasked": answers([option for option in calculator.options if option not in questions], data),
        "controls": controls(options, typed, error, prefix=PREFIX, scope=action.id),
        "preview": preview,
        "error": error,
    }
    return render(request, "play/public_odds.html#form" if request.htmx else "play/public_odds.html", context)


@require_safe
def reference(request: Request, game_id: str = "", campaign_id: UUID | None = None) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id) if campaign_id else None
    game = viewer.campaign.game if viewer else game_or_404(game_id)
    usual = game.rules_type()
    rules, terms = viewer.campaign.rules if viewer else usual, search_terms(request.GET.get("q", "")[:300])
    groups = defaultdict(list)
    articles = game.articles(rules)
    if viewer and game.has_library:
        articles = [*articles, *map(custom_article, custom_abilities_known_to(viewer))]
    for article in articles:
        if article.mentions(terms):
            groups[article.group].append(article)
    context = {
        "viewer": viewer,
        "game": game,
        "groups": list(groups.items()),
        "searched": bool(terms),
        "changed_rules": rule_changes(game.settings(usual), game.settings(rules)),
    }
    return render(request, "play/reference.html", context)
