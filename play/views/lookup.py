"""Pages that need no character: the public odds, and the rules reference."""

from itertools import groupby
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.http import Request
from campaigns.access import game_or_404, get_member_viewer
from campaigns.controls import Control, answers, controls
from play.rolling.preview import Preview
from play.rolling.roll_form import PREFIX
from rules.common import FREE_ROLL
from rules.errors import RulesError


@require_safe
def public_odds(request: Request, game_id: str) -> HttpResponse:
    """Everything that it shows is in its address."""
    game, data = game_or_404(game_id), request.GET
    calculator, error, shown = game.odds_calculator, None, None
    actor, rules = calculator.sample()
    actions = [action for action in game.actions(actor, rules) if action.rolls and action is not FREE_ROLL]
    chosen = [action for action in actions if action.id == data.get("action")]
    action = (chosen or [action for action in actions if action.tactics(actor)])[0]
    numbers = answers(calculator.options, data)
    options = action.options_for(actor, rules)
    typed = answers(options, data, PREFIX) if data.get("shown") == action.id else {}
    try:
        scene = calculator.scene(action, numbers, typed)
        plan = action.plan(scene)
        shown = Preview(scene, list(plan.preview()), plan.odds(), {}, "")
    except RulesError as refusal:
        error = refusal
    context = {
        "game": game,
        "action": action,
        "choice": Control("choice", "action", "Power or roll", action.id, {a.id: a.name for a in actions}),
        "numbers": controls(calculator.options, numbers, error),
        "controls": controls(options, typed, error, prefix=PREFIX, scope=action.id),
        "preview": shown,
        "error": error,
    }
    return render(request, "play/public_odds.html" + "#form" * bool(request.htmx), context)


@require_safe
def reference(request: Request, game_id: str = "", campaign_id: UUID | None = None) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id) if campaign_id else None
    game = viewer.campaign.game if viewer else game_or_404(game_id)
    rules, words = viewer.campaign.rules if viewer else game.rules_type(), request.GET.get("q", "").casefold().split()
    found = [
        article
        for article in game.articles(rules)
        if all(word in f"{article.title} {article.group} {article.parts}".casefold() for word in words)
    ]
    order = list(dict.fromkeys(article.group for article in found))
    found.sort(key=lambda article: order.index(article.group))
    groups = [(group, list(articles)) for group, articles in groupby(found, lambda article: article.group)]
    changed = [
        f"{setting.group}: {setting.option.describe(setting.option.default)}"
        + " (off)" * (setting.option.default is False)
        for setting, usual in zip(game.settings(rules), game.settings(game.rules_type()), strict=True)
        if setting.option.default != usual.option.default
    ]
    return render(
        request, "play/reference.html", {"viewer": viewer, "game": game, "groups": groups, "changed": changed}
    )
