"""Starting a character, or bringing one to a table."""

from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.guests import user_or_new_guest
from accounts.http import Request, add_rules_error, get_or_post, post_data, show_form, uuid_or_404
from campaigns.access import game_or_404, get_member_viewer
from campaigns.visibility import Viewer
from characters import services
from characters.forms import NewCharacterForm
from characters.models import Character
from characters.roster import characters_of
from rules.errors import RulesError
from rules.sheets import Sheet
from rules.values import counted


def _tell_what_was_left_out(request: Request, form: NewCharacterForm, sheet: Sheet) -> None:
    if denied := form.game.wishes_denied(sheet, *form.presets):
        messages.info(request, f"Left out or lowered, to fit this table's rules: {', '.join(denied)}.")


@get_or_post
def new(request: Request, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    form = NewCharacterForm(post_data(request), game)
    if form.is_valid():
        try:
            sheet = form.sheet(game.rules_type())
        except RulesError as error:
            add_rules_error(form, error)
        else:
            owner = user_or_new_guest(request)
            limits.CREATIONS.spend(owner.pk)
            return redirect("builder", services.character_create(owner=owner, sheet=sheet).pk)
    return show_form(request, "characters/new.html", form, game=game)


def _to_table_or_builder(viewer: Viewer, character: Character) -> HttpResponse:
    return redirect(viewer.campaign) if character.ready else redirect("builder", character.pk)


def _bringable(viewer: Viewer) -> QuerySet[Character]:
    mine = characters_of(viewer.seat.user_id).filter(deleted_at=None, game_id=viewer.campaign.game_id)
    return mine.exclude(campaign=viewer.campaign).select_related("campaign")


@get_or_post
def new_at_table(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    game, rules = viewer.campaign.game, viewer.campaign.rules
    own_names = viewer.seat.characters.in_play().values_list("name", flat=True)
    form = NewCharacterForm(post_data(request), game, own_names)
    if form.is_valid():
        limits.CREATIONS.spend(request.user.pk)
        play = "play" in request.POST and bool(form.cleaned_data["concept"])
        try:
            made = form.sheet(rules)
            sheet = game.spend_the_rest(made, rules) if play else made
            ready = play and game.points_left(sheet, rules) == 0
            character = services.character_seat(viewer=viewer, sheet=sheet, ready=ready)
        except RulesError as error:
            add_rules_error(form, error)
        else:
            _tell_what_was_left_out(request, form, made)
            if spent := game.points_left(made, rules) - game.points_left(sheet, rules):
                messages.info(request, f"{character} had {counted(spent, 'point')} to spare, now spent. See the sheet.")
            return _to_table_or_builder(viewer, character)
    return show_form(request, "characters/new.html", form, game=game, viewer=viewer, bringable=_bringable(viewer))


@require_POST
def bring(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    source = get_object_or_404(_bringable(viewer), pk=uuid_or_404(request.POST.get("character")))
    limits.CREATIONS.spend(request.user.pk)
    character = services.character_bring(viewer=viewer, source=source)
    return _to_table_or_builder(viewer, character)
