"""The editor for custom sciences and disciplines: a campaign's, or with no campaign, one's own."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.guests import user_or_new_guest
from accounts.http import INVALID, Request, get_or_post, uuid_or_404
from campaigns.access import get_member_viewer
from campaigns.controls import answers, controls, error_without_field
from characters import inventions
from characters.models import Family
from rules.errors import RulesError
from rules.psimorphs.parts import PARTS
from rules.psimorphs.sciences import Discipline, Science


@get_or_post
def library(request: Request, campaign_id: UUID | None = None) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id) if campaign_id else None
    if viewer and not viewer.campaign.game.has_library:
        raise Http404
    shelf = inventions.library(viewer, request.user.pk)
    editing = get_object_or_404(shelf, pk=uuid_or_404(request.GET["edit"])) if "edit" in request.GET else None
    family = editing.family if editing else Family.DISCIPLINE if "discipline" in request.GET else Family.SCIENCE
    typed, error, shared = editing.definition if editing else None, None, editing.shared if editing else True
    if request.method == "POST":
        typed, shared = answers(PARTS[family], request.POST), not (viewer and viewer.is_gm and "secret" in request.POST)
        try:
            if editing and "delete" in request.POST:
                inventions.invention_delete(viewer=viewer, invention=editing)
            else:
                owner_id = user_or_new_guest(request).pk
                inventions.invention_save(
                    viewer=viewer, owner_id=owner_id, family=family, typed=typed, shared=shared, invention=editing
                )
        except RulesError as refusal:
            error = refusal
        else:
            messages.success(request, "The library is up to date. Pick from it in the builder.")
            return redirect(request.path)
    shown = controls(PARTS[family], typed, error)
    context = {
        "viewer": viewer,
        "entries": [
            (row, (Science if row.family == Family.SCIENCE else Discipline).read(row.definition)) for row in shelf
        ],
        "editing": editing,
        "noun": family.removesuffix("s"),
        "controls": shown,
        "shared": shared,
        "error": error_without_field(error, shown),
    }
    return render(request, "characters/library.html", context, status=INVALID if error else 200)
