"""The table, the spectators' page, and the roll form."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import user_or_new_guest
from accounts.http import INVALID, Request, uuid_or_404
from campaigns.access import game_or_404, get_member_viewer, get_page_viewer, get_spectator_viewer
from campaigns.visibility import Viewer
from play.demo import demo_create
from play.live.changes import EVERYTHING
from play.live.state import TableState
from play.live.table_view import TableView
from play.log import history
from play.log.cards import render_card
from play.log.entries import card_of
from play.models import Entry
from play.rolling import rolls
from play.rolling.recent import check_still_together
from play.rolling.requests import PageRequest
from play.rolling.roll_cast import RollCast
from play.rolling.roll_form import RollForm
from play.rolling.submission import roll_form_submit
from rules.errors import RulesError


def _live_page(viewer: Viewer) -> dict[str, Any]:
    # The cursor comes first: an entry that lands between the two is then sent again, and never missed.
    log = {"cursor": history.newest(viewer), "page": history.page(viewer)}
    state = TableState(viewer.campaign, viewer.campaign.members.all(), EVERYTHING)
    return log | {"viewer": viewer, "table": TableView(viewer, state)}


@require_safe
def table(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    context = _live_page(viewer)
    cast = {ref: row.visible for ref, row in context["table"].rows.items()}
    unlisted = {*request.GET.getlist("actor"), *request.GET.getlist("targets")} - cast.keys()
    context["roller"] = (
        RollForm.whole(viewer, request.GET) if unlisted else RollForm(RollCast.of(viewer, cast), request.GET)
    )
    return render(request, "play/table.html", context)


@require_safe
def watch(request: Request, token: str) -> HttpResponse:
    return render(request, "play/watch.html", _live_page(get_spectator_viewer(token)))


@require_safe
def roller(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    template = "play/best.html" if "best" in request.GET else "play/roller.html"
    return render(request, template, {"viewer": viewer, "roller": RollForm.refreshed(viewer, request.GET)})


@require_POST
def roll(request: Request, campaign_id: UUID) -> HttpResponse:
    """A roll reaches its roller as it does everyone, by the feed. A page with no stream asks for its card as well."""
    viewer = get_member_viewer(request, campaign_id)
    limits.ROLLS.spend(viewer.seat.pk)
    if "again" in request.POST:
        again = uuid_or_404(request.POST["again"])
        earlier = get_object_or_404(Entry, uuid=again, author=viewer.seat, request__isnull=False)
        check_still_together(viewer, earlier)
        made = rolls.roll(viewer=viewer, request=PageRequest.read(earlier.request))
    else:
        try:
            made = roll_form_submit(viewer=viewer, data=request.POST)
        except RulesError as error:
            form = RollForm.whole(viewer, request.POST, error)
            return render(request, "play/roller.html", {"viewer": viewer, "roller": form}, status=INVALID)
    if "Psiweb-No-Stream" in request.headers and isinstance(made, Entry) and (card := card_of(made, viewer)):
        return JsonResponse({"card": render_card(card)})
    return HttpResponse(status=204)


@require_POST
def demo(request: Request, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    if not settings.SIGN_UP_OPEN:
        raise PermissionDenied("This server makes no demo tables.")
    limits.DEMOS.spend(limits.caller(request))
    return redirect(demo_create(user=user_or_new_guest(request), game=game))
