"""The table, and the parts of it that refresh."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import user_or_new_guest
from accounts.http import INVALID, Request, uuid_or_404
from campaigns.access import game_or_404, get_feed_viewer, get_member_viewer, get_page_viewer, get_spectator_viewer
from campaigns.controls import controls
from campaigns.visibility import Viewer
from characters.pages import PAGES
from characters.roster import VisibleCharacter, visible_cast
from play import encounters
from play.demo import demo_create
from play.log import history
from play.models import Entry
from play.rolling import rolls
from play.rolling.prompts import prompts_for, waiting_harm
from play.rolling.recent import recent_rolls
from play.rolling.roll_form import RollForm, request_from
from rules.errors import RulesError


def _panels(viewer: Viewer, cast: dict[str, VisibleCharacter]) -> dict[str, Any]:
    campaign = viewer.campaign
    own = (
        [visible for visible in cast.values() if viewer.is_seat(visible.character.seat_id)] if not viewer.is_gm else []
    )
    lineup = encounters.lineup(campaign, cast)
    placed = {*own, *(lineup.order if lineup else ())}
    return {
        "viewer": viewer,
        "own": [(visible, PAGES[campaign.game_id].sheet(visible.sheet, visible.rules)) for visible in own],
        "lineup": lineup,
        "bench": [visible for visible in cast.values() if visible not in placed],
        "prompts": prompts_for(viewer, cast),
        "waiting": waiting_harm(viewer, cast),
        "recent": recent_rolls(viewer, cast),
    }


def _log(viewer: Viewer) -> dict[str, Any]:
    # The cursor comes first: an entry that lands between the two is then sent again, and never missed.
    return {"viewer": viewer, "cursor": history.newest(viewer), "page": history.page(viewer)}


def _present(viewer: Viewer) -> dict[str, Any]:
    return {"viewer": viewer, "members": viewer.campaign.members.filter(has_left=False)}


@require_safe
def table(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    context = _log(viewer) | _present(viewer)
    cast = visible_cast(viewer)
    context |= _panels(viewer, cast) | {"roller": RollForm(viewer, cast, request.GET)}
    if viewer.is_gm:
        context["steps"] = [(step, controls(step.options, scope=step.id)) for step in viewer.campaign.game.table_steps]
    return render(request, "play/table.html", context)


@require_safe
def panels(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    return render(request, "play/panels.html", _panels(viewer, visible_cast(viewer)))


@require_safe
def present(request: Request, campaign_id: UUID) -> HttpResponse:
    return render(request, "play/present.html", _present(get_feed_viewer(request, campaign_id)))


@require_safe
def watch(request: Request, token: str) -> HttpResponse:
    limits.INVITES.spend(limits.address(request))
    viewer = get_spectator_viewer(token)
    return render(request, "play/watch.html", _log(viewer) | _present(viewer))


@require_safe
def roller(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_page_viewer(request, campaign_id)
    template = "play/best.html" if "best" in request.GET else "play/roller.html"
    return render(request, template, {"viewer": viewer, "roller": RollForm(viewer, visible_cast(viewer), request.GET)})


@require_POST
def roll(request: Request, campaign_id: UUID) -> HttpResponse:
    """A roll reaches its roller's screen as it does everyone's, by the feed, so success has nothing to say."""
    viewer, key = get_member_viewer(request, campaign_id), request.POST.get("key", "")
    limits.ROLLS.spend(viewer.seat.pk)
    if "again" in request.POST:
        earlier = get_object_or_404(
            Entry, uuid=uuid_or_404(request.POST["again"]), author=viewer.seat, request__isnull=False
        )
        rolls.roll(viewer=viewer, request=rolls.RollRequest.read(earlier.request), key=key)
        return HttpResponse(status=204)
    try:
        rolls.roll(viewer=viewer, request=request_from(request.POST), key=key)
    except RulesError as error:
        form = RollForm(viewer, visible_cast(viewer), request.POST, error)
        return render(request, "play/roller.html", {"viewer": viewer, "roller": form}, status=INVALID)
    return HttpResponse(status=204)


@require_POST
def demo(request: Request, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    if not settings.SIGN_UP_OPEN:
        raise PermissionDenied("This server makes no demo tables.")
    limits.DEMOS.spend(limits.address(request))
    return redirect(demo_create(user=user_or_new_guest(request), game=game))
