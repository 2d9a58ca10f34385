"""Starting a campaign, its settings, and deleting it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.guests import current_user
from accounts.http import Request, get_or_post, post_data, show_form
from campaigns import services
from campaigns.access import get_gm_viewer
from campaigns.forms import NewCampaignForm, SettingsForm
from campaigns.models import RESTORABLE


@get_or_post
def new(request: Request) -> HttpResponse:
    user = current_user(request)
    if not user or user.is_guest:
        return redirect(f"{reverse('sign-up')}?next={request.path}")
    form = NewCampaignForm(post_data(request), initial={"gm_name": user.username})
    if form.is_valid():
        limits.CREATIONS.spend(user.pk)
        return redirect("people", services.campaign_create(user=user, **form.cleaned_data).campaign_id)
    return show_form(request, "campaigns/new.html", form)


@get_or_post
def settings(request: Request, campaign_id: UUID) -> HttpResponse:
    viewer = get_gm_viewer(request, campaign_id)
    form = SettingsForm(post_data(request), viewer.campaign)
    if form.is_valid():
        try:
            services.settings_change(campaign=viewer.campaign, changes=form.changes(), seen=form.seen())
        except services.SettingsChangedElsewhere as conflict:
            form.show_conflicts(conflict.current)
        else:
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
    services.campaign_restore(campaign=seat.campaign)
    return redirect(seat.campaign)
