"""The ways into a seat: the invite link, asking for one's own seat back, and one-time links."""

from uuid import UUID

from django.contrib.auth import login
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import current_user, user_or_new_guest
from accounts.http import Request, add_rules_error, get_or_post, go, post_data, show_form
from campaigns import services
from campaigns.forms import JoinForm, MergeGuestForm
from campaigns.models import Campaign, Member, SeatLink
from rules.errors import RulesError


def _own_seat(request: Request, campaign_id: UUID) -> Member | None:
    user = current_user(request)
    return user.seats.seated().filter(campaign=campaign_id).first() if user else None


@get_or_post
def join(request: Request, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_token=token, deleted_at=None)
    if _own_seat(request, campaign.pk):
        return redirect(campaign)
    form = JoinForm(post_data(request))
    if form.is_valid():
        user = user_or_new_guest(request, link_token=token)
        try:
            services.campaign_join(campaign=campaign, user=user, name=form.cleaned_data["name"])
        except RulesError as error:
            add_rules_error(form, error)
        else:
            return redirect(campaign)
    return show_form(request, "campaigns/join.html", form, campaign=campaign, seats=services.seats_to_ask_for(campaign))


@require_POST
def ask_for_seat(request: Request, token: str, member_id: UUID) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_token=token, deleted_at=None)
    if _own_seat(request, campaign.pk):
        return redirect(campaign)
    member = campaign.members.filter(pk=member_id, has_left=False).first()
    if not member or member.has_account:  # since the page was shown
        return redirect("join", token)
    user = user_or_new_guest(request, link_token=token)
    limits.SEAT_REQUESTS.spend(user.pk)
    services.seat_request_create(member=member, user=user)
    return redirect("seat-wait", campaign.pk)


@require_safe
def wait_for_seat(request: Request, campaign_id: UUID) -> HttpResponse:
    """The page asks again every few seconds, and is sent on once there is an answer."""
    if not (user := current_user(request)):
        raise Http404
    # The request is read before the seat: granting it deletes the one as it fills the other.
    requests = user.seat_requests.filter(member__campaign=campaign_id, member__campaign__deleted_at=None)
    seat_request = requests.select_related("member__campaign").last()
    is_waiting = requests.waiting().exists()
    if seat := _own_seat(request, campaign_id):
        return go(request, seat.campaign)
    if request.htmx:
        return HttpResponse(status=204) if is_waiting else go(request, request.path)
    if not seat_request:
        raise Http404
    context = {"seat_request": seat_request, "member": seat_request.member, "is_waiting": is_waiting}
    return render(request, "campaigns/waiting.html", context)


def _sign_in_by_link(request: Request, link: SeatLink) -> HttpResponse:
    visitor = current_user(request)
    merges = visitor is not None and visitor.is_guest and visitor != link.member.user
    form = MergeGuestForm(post_data(request)) if merges else Form(post_data(request))
    if form.is_valid():
        login(request, services.seat_link_sign_in(link=link, visitor=visitor))
        return redirect(link.member.campaign)
    return show_form(request, "campaigns/take_seat.html", form, link=link, merges=merges)


@get_or_post
def take_seat(request: Request, token: str) -> HttpResponse:
    """Looking does not use the link up, since chat programs look at every link."""
    link = services.seat_link(token)
    if link.signs_in:
        return _sign_in_by_link(request, link)
    if request.method == "POST":
        services.seat_link_take_seat(link=link, user=user_or_new_guest(request, link_token=token))
        return redirect(link.member.campaign)
    context = {"link": link, "own_seat": _own_seat(request, link.member.campaign_id)}
    return render(request, "campaigns/take_seat.html", context)
