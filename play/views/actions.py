"""The table's buttons. Each answers with nothing, since the feed shows what came of it."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http import INVALID, Request, get_or_post, uuid_or_404
from campaigns.access import get_gm_viewer, get_member_viewer, require_gm
from campaigns.controls import Control, answers, controls, error_without_field
from campaigns.visibility import Viewer
from characters.access import get_editable_character
from characters.roster import at_table
from play import conditions, table_steps
from play.encounters.turn_order import load_turn_order
from play.live.defence_prompts import read_defence
from play.log import amendments, entries, overrules, rerolls
from play.models import Audience
from play.rolling import prompts
from play.rolling.submission import options_in
from play.views.log import entry_for
from rules.dice import read_faces
from rules.errors import RulesError


def _done() -> HttpResponse:
    return HttpResponse(status=204)


def _writer(request: Request, campaign_id: UUID) -> Viewer:
    viewer = get_member_viewer(request, campaign_id)
    limits.ROLLS.spend(viewer.seat.pk)
    return viewer


@require_POST
def accept(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    amendments.accept(viewer=viewer, entry=entry_for(viewer, entry_id), ref=request.POST.get("ref", ""))
    return _done()


@require_POST
def undo(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    amendments.undo(viewer=viewer, entry=entry_for(viewer, entry_id))
    return _done()


@require_POST
def reveal(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    amendments.reveal(viewer=viewer, entry=entry_for(viewer, entry_id))
    return _done()


@require_POST
def reroll(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = _writer(request, campaign_id)
    rerolls.reroll(viewer=viewer, entry=entry_for(viewer, entry_id))
    return _done()


@get_or_post
def overrule(request: Request, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    entry, error = entry_for(viewer, entry_id), None
    if not entry.actor:
        raise Http404
    data = request.POST if request.method == "POST" else request.GET  # a change of character sends the whole form
    options = overrules.overrule_options(viewer, entry, data.get("target", ""))
    typed = answers(options, data)
    if request.method == "POST":
        try:
            overrules.overrule(viewer=viewer, entry=entry, typed=typed)
        except RulesError as refusal:
            error = refusal
        else:
            return _done()
    shown = controls(options, typed, error, scope="overrule")
    context = {"card": entries.card_of(entry, viewer), "controls": shown, "error": error_without_field(error, shown)}
    return render(request, "play/overrule.html", context, status=INVALID if error else 200)


@get_or_post
def call(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    campaign, game, error = viewer.campaign, viewer.campaign.game, None
    data = request.POST if request.method == "POST" else request.GET  # a change of roll sends the whole form
    action_id = data.get("action", "") if data.get("action") in game.called_rolls else game.called_rolls[0]
    options = game.call_options(action_id, campaign.rules)
    typed = answers(options, data) if data else None
    audience = data["audience"] if data.get("audience") in Audience.values else Audience.PUBLIC
    if request.method == "POST":
        who = [uuid_or_404(ref) for ref in data.getlist("who")]
        try:
            prompts.call_for_roll(
                viewer=viewer,
                action_id=action_id,
                options=typed or {},
                who=who,
                audience=str(audience),
            )
        except RulesError as refusal:
            error = refusal
        else:
            return _done()
    blank, shown = game.blank("Anyone", campaign.rules), controls(options, typed, error, scope=f"call-{action_id}")
    context = {
        "viewer": viewer,
        "action": action_id,
        "actions": [game.action(id, blank, campaign.rules) for id in game.called_rolls],
        "controls": shown,
        "audience": Control(
            "choice", "audience", "Who sees the answers", str(audience), dict(Audience.choices), scope="call"
        ),
        "characters": campaign.characters.in_play().filter(seat__isnull=False, ready=True),
        "chosen": data.getlist("who") if data else None,
        "error": error_without_field(error, shown),
    }
    return render(request, "play/call.html", context, status=INVALID if error else 200)


@require_POST
def answer(request: Request, campaign_id: UUID, pending_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    if "cancel" in request.POST:
        prompts.cancel(viewer=viewer, pending_id=pending_id)
    else:
        faces = read_faces(request.POST.get("dice", ""))
        ref, chosen = request.POST.get("ref", ""), options_in(request.POST)
        defence = read_defence(request.POST.get("using", ""), request.POST.get("boost", ""))
        prompts.answer(
            viewer=viewer,
            pending_id=pending_id,
            ref=ref,
            faces=faces,
            chosen=chosen,
            defence=defence,
            question=request.POST.get("question", ""),
        )
    return _done()


def _who_dialog(request: Request, viewer: Viewer, error: RulesError | None = None) -> HttpResponse:
    """Each game has one step for which the GM picks the characters: the rest."""
    step = next(step for step in viewer.campaign.game.table_steps if step.picks_who)
    context = {
        "viewer": viewer,
        "step": step,
        "characters": at_table(viewer.campaign),
        "can_end_encounter": load_turn_order(viewer.campaign) is not None,
        "error": error,
    }
    return render(request, "play/step_who.html", context, status=INVALID if error else 200)


def _topic_dialog(request: Request, viewer: Viewer) -> HttpResponse:
    """The steps that pass time for everyone, or those that reward the players."""
    rewards = request.GET["topic"] == "xp"
    steps = [step for step in viewer.campaign.game.table_steps if not step.picks_who and step.players_only == rewards]
    context = {
        "viewer": viewer,
        "title": "Award XP" if rewards else "Time",
        "steps": [(step, controls(step.options, scope=step.id)) for step in steps],
        "can_end_encounter": not rewards and load_turn_order(viewer.campaign) is not None,
    }
    return render(request, "play/table_steps.html", context)


@get_or_post
def step(request: Request, campaign_id: UUID) -> HttpResponse:
    if request.method != "POST":
        viewer = get_gm_viewer(request, campaign_id)
        return _topic_dialog(request, viewer) if "topic" in request.GET else _who_dialog(request, viewer)
    viewer, data = require_gm(_writer(request, campaign_id)), request.POST
    from_dialog = "picked" in data  # it posts no `who` when nobody is ticked
    who = data.getlist("who") if from_dialog or "who" in data else None
    try:
        table_steps.table_step(viewer=viewer, step_id=data.get("step", ""), typed=data, who=who)
    except RulesError as refusal:
        if not from_dialog:
            raise
        return _who_dialog(request, viewer, refusal)
    return _done()


@require_POST
def end_condition(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if access.viewer is None:
        raise Http404
    conditions.condition_end(viewer=access.viewer, character=access.character, tag=request.POST.get("condition", ""))
    return _done()
