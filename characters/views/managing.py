"""Reviewing a character, and deciding who sees it, who plays it and whether it stays."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.http import Request, get_or_post, go, post_data, show_form
from campaigns.models import RESTORABLE
from campaigns.visibility import Visibility
from characters import services
from characters.access import (
    get_character_for_gm,
    get_editable_character,
)
from characters.forms import MAX_COPIES, ManageForm
from characters.library import inventions_in_review
from characters.review import mechanics, since_approval
from characters.seen import ChangedElsewhere, fingerprint
from characters.views.sheets import sheet_context
from rules.errors import RulesError
from rules.options import Choice, Number, Text


@get_or_post
def manage(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    form = ManageForm(post_data(request), access.character)
    if form.is_valid():
        try:
            services.character_update(access=access, seen=form.seen(), **form.changes())
        except ChangedElsewhere as conflict:
            form.show_conflict(conflict.field)
        else:
            messages.success(request, "Saved.")
            return redirect("manage", character_id)
    context = sheet_context(access) | {
        "changed": since_approval(access.character, access.sheet),
        "inventions": inventions_in_review(access),
        "version": fingerprint(mechanics(access.character, access.sheet)),
    }
    return show_form(request, "characters/manage.html", form, **context)


@require_POST
def make_ready(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if access.is_gm and "approve" in request.POST:
        services.character_approve(access=access, version_seen=request.POST["approve"])
        messages.success(request, f"{access.character} is approved and ready for play.")
    else:
        services.character_make_ready(access=access)
        messages.success(request, f"{access.character} is ready for play.")
    if access.viewer is None:
        return go(request, access.character)
    return go(request, "roster" if access.is_gm else "table", access.viewer.campaign.pk)


@require_POST
def reopen(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    if not access.can_reopen:
        raise PermissionDenied("Only the GM can reopen a sheet that is in play.")
    services.character_reopen(access=access)
    return go(request, "builder", character_id)


@require_POST
def waive(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    problem_id = request.POST.get("problem", "")
    if "withdraw" in request.POST:
        services.waiver_withdraw(access=access, problem_id=problem_id, reason_seen=request.POST["withdraw"])
    elif reason := Text("reason", "Reason", 200).parse(request.POST.get("reason", "")):
        services.problem_waive(access=access, problem_id=problem_id, reason=reason)
    else:
        raise RulesError("Give a reason for the waiver.")
    return go(request, "manage", character_id)


@require_POST
def set_visibility(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    visibility = Choice("visibility", "Visibility", dict(Visibility.choices)).parse(request.POST.get("visibility"))
    seen = {"visibility": request.POST["was"]} if "was" in request.POST else {}
    services.character_update(access=access, seen=seen, visibility=visibility)
    return HttpResponse(status=204)


@require_POST
def duplicate(request: Request, character_id: UUID) -> HttpResponse:
    access = get_character_for_gm(request, character_id)
    limits.CREATIONS.spend(request.user.pk)
    count = int(Number("count", "Copies", 1, MAX_COPIES).parse(request.POST.get("count", "")))
    services.character_duplicate(access=access, count=count)
    return go(request, "roster", access.character.campaign_id)


@require_POST
def delete(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    services.character_delete(access=access)
    messages.success(request, f"{access.character} is deleted, and can be restored for {RESTORABLE.days} days.")
    return redirect("roster", access.character.campaign_id) if access.is_gm else redirect("home")


@require_POST
def restore(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id, deleted=True)
    restored = services.character_restore(access=access)
    if restored.name != access.character.name:
        messages.success(request, f"Another character is now called {access.character}, so this one is {restored}.")
    return redirect(restored)
