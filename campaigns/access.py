"""Loading a campaign and checking access in one step. An outsider gets 404, and a member without the right 403."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.http import uuid_or_404
from campaigns.models import Campaign, Member
from campaigns.visibility import Viewer
from rules.games import GAMES, AnyGame


def game_or_404(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise Http404
    return GAMES[game_id]


def get_member_viewer(request: HttpRequest, campaign_id: UUID) -> Viewer:
    if not request.user.is_authenticated:
        raise Http404
    seats = Member.objects.select_related("campaign")
    member = get_object_or_404(seats, campaign=campaign_id, user=request.user.pk, campaign__deleted_at=None)
    return Viewer(member.campaign, member)


def require_gm(viewer: Viewer) -> Viewer:
    if not viewer.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return viewer


def get_gm_viewer(request: HttpRequest, campaign_id: UUID) -> Viewer:
    return require_gm(get_member_viewer(request, campaign_id))


def get_page_viewer(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """A member, or for a GM who asks with `?as=`, one of the players."""
    viewer = get_member_viewer(request, campaign_id)
    if "as" not in request.GET:
        return viewer
    players = require_gm(viewer).campaign.members.filter(has_left=False, is_gm=False)
    player = get_object_or_404(players, pk=uuid_or_404(request.GET["as"]))
    return Viewer(viewer.campaign, player, f"as={player.pk}")


def get_spectator_viewer(token: str) -> Viewer:
    return Viewer(get_object_or_404(Campaign, spectator_token=token, deleted_at=None), None, f"watch={token}")


def get_feed_viewer(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """A reader, or a spectator who asks with `?watch=`."""
    if "watch" not in request.GET:
        return get_page_viewer(request, campaign_id)
    viewer = get_spectator_viewer(request.GET["watch"])
    if viewer.campaign.pk != campaign_id:
        raise Http404
    return viewer
