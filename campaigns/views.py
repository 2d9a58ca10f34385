from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import current_user, guest_signed_in, user_or_new_guest
from accounts.http import Request, add_rules_error, get_or_post, go, post_data, public_url, show_form
from accounts.models import User
from campaigns import services
from campaigns.access import get_gm_viewer, get_member_viewer, require_gm
from campaigns.forms import JoinForm, NewCampaignForm, TableForm
from campaigns.models import RESTORABLE, Campaign, Member
from rules.errors import RulesError


def _sign_up_first(request: Request) -> HttpResponse:
    return redirect(f"{reverse('sign-up')}?next={request.path}")


@get_or_post
def new(request: Request) -> HttpResponse:
    user = current_user(request)
    if not user or user.is_guest:
        return _sign_up_first(request)
    form = NewCampaignForm(post_data(request), initial={"gm_name": user.username})
    if form.is_valid():
        limits.CREATIONS.spend(user.pk)
        return redirect("people", services.campaign_create(user=user, **form.cleaned_data).campaign_id)
    return show_form(request, "campaigns/new.html", form)


@get_or_post
def join(request: Request, token: str) -> HttpResponse:
    limits.INVITES.spend(limits.address(request))
    campaign = get_object_or_404(Campaign, invite_token=token, deleted_at=None)
    if (user := current_user(request)) and campaign.members.filter(user=user).exists():
        return redirect(campaign)
    form = JoinForm(post_data(request))
    if form.is_valid():
        try:
            services.campaign_join(
                campaign=campaign, user=user_or_new_guest(request, invited=True), name=form.cleaned_data["name"]
            )
        except RulesError as error:
            add_rules_error(form, error)
        else:
            return redirect(campaign)
    return show_form(request, "campaigns/join.html", form, campaign=campaign)


@require_safe
def people(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    context: dict[str, object] = {"viewer": viewer, "members": viewer.campaign.members.filter(has_left=False)}
    if viewer.is_gm:
        for name, token in (("join", viewer.campaign.invite_token), ("watch", viewer.campaign.spectator_token)):
            context[f"{name}_url"] = token and public_url(request, reverse(name, args=[token]))
    return render(request, "campaigns/people.html", context)


@require_POST
def reset_link(request: Request, campaign_id: UUID) -> HttpResponse:
    campaign, on = get_gm_viewer(request, campaign_id).campaign, "off" not in request.POST
    services.link_reset(campaign=campaign, link="spectator" if "spectator" in request.POST else "invite", on=on)
    messages.success(request, "The link is new, and no earlier one works." if on else "The link no longer works.")
    return redirect("people", campaign_id)


def _seat(campaign: Campaign, member_id: UUID) -> Member:
    return get_object_or_404(campaign.members, pk=member_id, has_left=False)


@require_POST
def set_role(request: Request, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    member = _seat(get_gm_viewer(request, campaign_id).campaign, member_id)
    services.member_set_role(member=member, is_gm=request.POST.get("role") == "gm")
    return redirect("people", campaign_id)


@require_POST
def remove(request: Request, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    leaving = viewer.is_seat(member_id)
    member = _seat((viewer if leaving else require_gm(viewer)).campaign, member_id)
    services.member_remove(member=member)
    if leaving:
        messages.success(request, f"You have left {viewer.campaign}, with a copy of each of your characters.")
        return go(request, "home")
    messages.success(request, f"{member} is removed. Replace the invite link if they should not come back.")
    return go(request, "people", campaign_id)


@require_POST
def make_seat_link(request: Request, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id)
    own = viewer.is_seat(member_id)
    member = _seat((viewer if own else require_gm(viewer)).campaign, member_id)
    if member.is_gm and not own:
        raise PermissionDenied("A GM's seat cannot be moved by someone else. Make them a player first.")
    url = public_url(request, reverse("seat", args=[services.seat_link_create(member=member, signs_in=own)]))
    return render(request, "campaigns/seat_link.html", {"viewer": viewer, "member": member, "own": own, "url": url})


@get_or_post
def take_seat(request: Request, token: str) -> HttpResponse:
    """Looking does not use the link up, since chat programs look at every link."""
    limits.INVITES.spend(limits.address(request))
    link = services.seat_link(token)
    if request.method != "POST":
        return render(request, "campaigns/take_seat.html", {"link": link})
    if not link.signs_in:
        services.seat_link_use(link=link, user=user_or_new_guest(request, invited=True))
        return redirect(link.member.campaign)
    owner, here = link.member.user, current_user(request)
    if owner is None:
        raise Http404
    with transaction.atomic():
        services.seat_link_use(link=link, user=None)
        if here and here.is_guest and here != owner:
            guest_signed_in.send(User, guest=here, user=owner)
    login(request, owner)
    return redirect(link.member.campaign)


@get_or_post
def settings(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    form = TableForm(post_data(request), instance=Campaign.objects.get(pk=campaign_id))
    if form.is_valid():
        services.campaign_update(campaign=viewer.campaign, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("settings", campaign_id)
    return show_form(request, "campaigns/settings.html", form, viewer=viewer)


@require_POST
def keep(request: Request, campaign_id: UUID) -> HttpResponse:
    campaign = get_gm_viewer(request, campaign_id).campaign
    services.campaign_update(campaign=campaign, is_demo=False)
    messages.success(request, "This table is yours to keep.")
    return redirect(f"{reverse('sign-up')}?next={campaign.get_absolute_url()}")


@require_POST
def delete(request: Request, campaign_id: UUID) -> HttpResponse:
    campaign = get_gm_viewer(request, campaign_id).campaign
    services.campaign_delete(campaign=campaign)
    messages.success(request, f"{campaign} is deleted. You can restore it below for {RESTORABLE.days} days.")
    return redirect("home")


@require_POST
def restore(request: Request, campaign_id: UUID) -> HttpResponse:
    if not (user := current_user(request)):
        raise Http404
    seat = get_object_or_404(user.seats, campaign=campaign_id, is_gm=True)
    services.campaign_update(campaign=seat.campaign, deleted_at=None)
    return redirect(seat.campaign)
