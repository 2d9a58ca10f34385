"""Loading a campaign and checking access in one step. An outsider gets 404, and a member without the right 403."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.http import uuid_or_404
from accounts.rows import pair
from campaigns.models import Campaign, Member
from campaigns.visibility import Viewer
from rules.games import GAMES, AnyGame


def game_or_404(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise Http404
    return GAMES[game_id]


def member_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    where = "campaigns_campaign.id = %s AND campaign_id = campaigns_campaign.id AND user_id = %s AND deleted_at IS NULL"
    if not (found := pair(Member, Campaign, where, campaign_id, request.user.pk)):
        raise Http404
    member, campaign = found
    member.campaign = campaign
    return Viewer(campaign, member)


def require_gm(viewer: Viewer) -> Viewer:
    if not viewer.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return viewer


def gm_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    return require_gm(member_of(request, campaign_id))


def reader_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """A member, or for a GM who asks with `?as=`, one of the players."""
    viewer = member_of(request, campaign_id)
    if "as" not in request.GET:
        return viewer
    players = require_gm(viewer).campaign.members.filter(has_left=False, is_gm=False)
    player = get_object_or_404(players, pk=uuid_or_404(request.GET["as"]))
    return Viewer(viewer.campaign, player, f"as={player.pk}")


def spectator_of(token: str) -> Viewer:
    return Viewer(get_object_or_404(Campaign, spectator_token=token, deleted_at=None), None, f"watch={token}")


def watcher_of(request: HttpRequest, campaign_id: UUID) -> Viewer:
    """A reader, or a spectator who asks with `?watch=`."""
    if "watch" not in request.GET:
        return reader_of(request, campaign_id)
    viewer = spectator_of(request.GET["watch"])
    if viewer.campaign.pk != campaign_id:
        raise Http404
    return viewer
