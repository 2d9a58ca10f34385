"""A character's dossier: as a page, as a pane of the table, and its notes."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.http import INVALID, Request
from campaigns.access import get_page_viewer
from campaigns.visibility import Sight, Viewer
from characters.access import CharacterAccess, get_editable_character, get_readable_character
from characters.models import Character
from play.dossier.notes import NoteBox, NoteChanged, dossier_note_set
from play.dossier.subjects import Dossier
from play.models import Kind
from rules.errors import Refused, RulesError


def dossier_of(access: CharacterAccess) -> Dossier:
    if access.viewer is None:
        raise Http404
    if access.sight < Sight.ALL:
        raise PermissionDenied("Only its player and the GM can read a character's dossier.")
    return Dossier(access.viewer, access.character)


def _characters_on_offer(viewer: Viewer) -> list[Character]:
    """A player's own. A GM has every player's, and then any other that has been told something."""
    characters = viewer.campaign.characters.existing().order_by("archived", "created_at")
    if not viewer.is_gm:
        return list(characters.filter(seat=viewer.seat))
    told = viewer.campaign.entries.filter(kind=Kind.REPLY, undone=False).exclude(actor="")
    others = characters.filter(seat=None, pk__in=set(told.values_list("actor", flat=True)))
    return [*characters.filter(seat__isnull=False), *others]


def _show(request: Request, dossier: Dossier, on_offer: list[Character]) -> HttpResponse:
    if dossier.character and dossier.character not in on_offer:
        on_offer = [*on_offer, dossier.character]
    context = {"viewer": dossier.viewer, "dossier": dossier, "character": dossier.character, "on_offer": on_offer}
    return render(request, "play/dossier/dossier.html" if request.htmx else "play/dossier/page.html", context)


@require_safe
def own_dossier(request: Request, campaign_id: UUID) -> HttpResponse:
    """That of the character named by `?of=`, while the viewer may read it, or else the first that they may."""
    viewer = get_page_viewer(request, campaign_id)
    on_offer = _characters_on_offer(viewer)
    chosen = [character for character in on_offer if character.ref == request.GET.get("of")]
    return _show(request, Dossier(viewer, next(iter(chosen or on_offer), None)), on_offer)


@require_safe
def dossier(request: Request, character_id: UUID) -> HttpResponse:
    found = dossier_of(get_readable_character(request, character_id))
    return _show(request, found, _characters_on_offer(found.viewer))


@require_POST
def note(request: Request, character_id: UUID) -> HttpResponse:
    access = get_editable_character(request, character_id)
    subject, text = request.POST.get("subject", ""), request.POST.get("text", "")
    was = request.POST.get("overwrite", request.POST.get("was", ""))
    if (name := dossier_of(access).name_of(subject)) is None:
        raise Refused("Not saved, as that one is no longer at the table. Move the note to “In general”.")
    try:
        stored = dossier_note_set(access=access, subject=subject, subject_name=name, text=text, was=was)
        box = NoteBox(subject, name, text=stored, was=stored)
    except NoteChanged as error:
        box = NoteBox(subject, name, text, was, str(error), saved_elsewhere=error.stored)
    except RulesError as error:
        box = NoteBox(subject, name, text, was, str(error))
    context = {"character": access.character, "box": box}
    return render(request, "play/dossier/note.html", context, status=INVALID if box.error else 200)
