"""The editor for custom sciences and disciplines: a campaign's, or with no campaign, one's own."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.guests import user_or_new_guest
from accounts.http import INVALID, Request, get_or_post, uuid_or_404
from campaigns.access import get_member_viewer
from campaigns.controls import answers, controls, error_without_field
from campaigns.models import RESTORABLE
from campaigns.visibility import Viewer
from characters import services
from characters.library import inventions_for
from characters.models import Character, Family, Invention
from characters.seen import ChangedElsewhere
from characters.storage import load
from rules.errors import RulesError
from rules.psimorphs.parts import PARTS


def _is_shared(request: Request, viewer: Viewer | None) -> bool:
    return not (viewer and viewer.is_gm and "secret" in request.POST)


def _waiting_to_pick(viewer: Viewer | None) -> list[Character]:
    """The viewer's own characters that a level has left with a pick to make."""
    if viewer is None:
        return []
    campaign, own = viewer.campaign, list(viewer.seat.characters.in_play())
    sheets = load(own)
    return [character for character in own if campaign.game.picks_to_make(sheets[character.ref], campaign.rules)]


def _save(request: Request, viewer: Viewer | None, editing: Invention | None, family: str) -> str:
    """Does what the form asks, and says what was done."""
    if editing and "delete" in request.POST:
        services.invention_delete(viewer=viewer, invention=editing)
        return f"{editing.ability.name} is deleted, and can be restored for {RESTORABLE.days} days."
    if editing and "restore" in request.POST:
        services.invention_restore(viewer=viewer, invention=editing)
        return f"{editing.ability.name} is restored."
    typed, shared = answers(PARTS[family], request.POST), _is_shared(request, viewer)
    if editing:
        seen = request.POST.get("was")
        services.invention_update(viewer=viewer, invention=editing, typed=typed, shared=shared, version_seen=seen)
    else:
        owner_id = user_or_new_guest(request).pk
        services.invention_create(viewer=viewer, owner_id=owner_id, family=family, typed=typed, shared=shared)
    return "The library is up to date. Pick from it in the builder, or after a level."


@get_or_post
def library(request: Request, campaign_id: UUID | None = None) -> HttpResponse:
    viewer = get_member_viewer(request, campaign_id) if campaign_id else None
    if viewer and not viewer.campaign.game.has_library:
        raise Http404
    entries = inventions_for(viewer, request.user.pk, with_deleted=True)
    family: str = Family.DISCIPLINE if "discipline" in request.GET else Family.SCIENCE
    editing, typed, shared, version, error = None, None, True, "", None
    if "edit" in request.GET:
        editing = get_object_or_404(entries, pk=uuid_or_404(request.GET["edit"]))
        family, typed, shared, version = editing.family, editing.definition, editing.shared, editing.version
    if request.method == "POST":
        try:
            messages.success(request, _save(request, viewer, editing, family))
            return redirect(request.path)
        except RulesError as refusal:
            error = refusal
        if "restore" not in request.POST:
            typed, shared = answers(PARTS[family], request.POST), _is_shared(request, viewer)
        if not isinstance(error, ChangedElsewhere):
            version = request.POST.get("was", version)
    shown = controls(PARTS[family], typed, error)
    context = {
        "viewer": viewer,
        "entries": [row for row in entries if not row.deleted_at],
        "deleted": [row for row in entries if row.deleted_at],
        "waiting_to_pick": _waiting_to_pick(viewer),
        "editing": editing,
        "version": version,
        "changed_elsewhere": isinstance(error, ChangedElsewhere),
        "noun": family.removesuffix("s"),
        "controls": shown,
        "shared": shared,
        "error": error_without_field(error, shown),
    }
    return render(request, "characters/library.html", context, status=INVALID if error else 200)
