"""The People page, and its buttons."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.http import INVALID, Request, go, public_url
from campaigns import services
from campaigns.access import get_gm_viewer, get_member_viewer, require_gm
from campaigns.models import Campaign, HowSeatWasLost, Member
from rules.errors import RulesError


def _page(request: Request, campaign_id: UUID, error: RulesError | None = None) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    campaign = viewer.campaign
    members = campaign.members.filter(has_left=False).prefetch_related("links")
    context: dict[str, object] = {
        "viewer": viewer,
        "seats": [(member, services.seat_version(member)) for member in members],
        "error": error,
    }
    if viewer.is_gm:
        for name, token in (("join", campaign.invite_token), ("watch", campaign.spectator_token)):
            context[f"{name}_url"] = token and public_url(request, reverse(name, args=[token]))
    return render(request, "campaigns/people.html", context, status=INVALID if error else 200)


@require_safe
def people(request: Request, campaign_id: UUID) -> HttpResponse:
    return _page(request, campaign_id)


@require_POST
def reset_link(request: Request, campaign_id: UUID) -> HttpResponse:
    campaign, on = get_gm_viewer(request, campaign_id).campaign, "off" not in request.POST
    try:
        services.link_reset(
            campaign=campaign,
            link="spectator" if "spectator" in request.POST else "invite",
            on=on,
            seen=request.POST.get("was"),
        )
    except RulesError as error:
        return _page(request, campaign_id, error)
    messages.success(request, "The link is new, and no earlier one works." if on else "The link no longer works.")
    return redirect("people", campaign_id)


def _get_seat(campaign: Campaign, member_id: UUID) -> Member:
    return get_object_or_404(campaign.members, pk=member_id, has_left=False)


@require_POST
def set_role(request: Request, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    member = _get_seat(get_gm_viewer(request, campaign_id).campaign, member_id)
    try:
        if request.POST.get("role") not in ("gm", "player"):
            raise RulesError("A seat is a GM's or a player's.")
        services.member_set_role(member=member, is_gm=request.POST["role"] == "gm", seen=request.POST.get("was"))
    except RulesError as error:
        return _page(request, campaign_id, error)
    return redirect("people", campaign_id)


@require_POST
def remove(request: Request, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    try:
        if viewer.is_seat(member_id):
            services.member_remove(member=viewer.seat, how=HowSeatWasLost.LEFT)
            messages.success(request, f"You have left {viewer.campaign}, with a copy of each of your characters.")
            return go(request, "home")
        member = _get_seat(require_gm(viewer).campaign, member_id)
        services.member_remove(member=member, seen=request.POST.get("was"))
    except RulesError as error:
        return _page(request, campaign_id, error)
    messages.success(request, f"{member} is removed. Replace the invite link if they should not come back.")
    return go(request, "people", campaign_id)


@require_POST
def make_seat_link(request: Request, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    own = viewer.is_seat(member_id)
    member = viewer.seat if own else _get_seat(require_gm(viewer).campaign, member_id)
    try:
        token = services.seat_link_create(member=member, signs_in=own, seen=request.POST.get("was"))
    except RulesError as error:
        return _page(request, campaign_id, error)
    url = public_url(request, reverse("seat", args=[token]))
    return render(request, "campaigns/seat_link.html", {"viewer": viewer, "member": member, "own": own, "url": url})


@require_safe
def seat_requests(request: Request, campaign_id: UUID) -> HttpResponse:
    return render(request, "campaigns/people.html#requests", {"viewer": get_gm_viewer(request, campaign_id)})


@require_POST
def answer_seat_request(request: Request, campaign_id: UUID, request_id: UUID) -> HttpResponse:
    campaign = get_gm_viewer(request, campaign_id).campaign
    if "turn-away" in request.POST:
        services.seat_request_turn_away(campaign=campaign, request_id=request_id)
    else:
        services.seat_request_grant(campaign=campaign, request_id=request_id)
    return HttpResponse(status=204)
