"""A player's own notes in a character's dossier."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import receiver

from campaigns.models import Member
from campaigns.services import seat_emptying, seat_forgotten
from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.models import Character
from characters.seen import ChangedElsewhere
from play.models import DossierNote
from rules.values import NOTES_LENGTH, read_prose


@dataclass(frozen=True)
class NoteBox:
    """A note as its form shows it."""

    subject: str
    subject_name: str
    text: str
    was: str
    error: str = ""
    saved_elsewhere: str | None = None  # what is stored, where that is not what the form had seen

    @property
    def id(self) -> str:
        return f"note-{self.subject or 'general'}"


class NoteChanged(ChangedElsewhere):
    def __init__(self, stored: str) -> None:
        super().__init__("Not saved: this was changed elsewhere.", "text")
        self.stored = stored


def may_write_notes(viewer: Viewer, character: Character) -> bool:
    """A GM reads a player's notes, and writes only those of a character with no player."""
    return viewer.can_act and (viewer.is_seat(character.seat_id) if character.seat_id else viewer.is_gm)


@transaction.atomic
def dossier_note_set(*, access: CharacterAccess, subject: str, subject_name: str, text: str, was: str) -> str:
    """Returns what is now stored. It replaces nothing but `was`."""
    access, text = access.locked(), read_prose(text, "A note", NOTES_LENGTH, "text")
    if not (access.viewer and may_write_notes(access.viewer, access.character)):
        raise PermissionDenied("Only its player can write in a character's dossier.")
    notes = DossierNote.objects.filter(character=access.character, subject=subject)
    stored = notes.values_list("text", flat=True).first() or ""
    if stored == text:
        return text
    if stored != was.replace("\r\n", "\n"):
        raise NoteChanged(stored)
    if text:
        values = {"text": text, "subject_name": subject_name, "author": access.viewer.seat}
        DossierNote.objects.update_or_create(character=access.character, subject=subject, defaults=values)
    else:
        notes.delete()
    return text


@receiver(seat_emptying)
def _pass_on_authorship(member: Member, heir: Member | None, **kwargs: Any) -> None:
    """An heir is the same person's other seat, so the notes must go if they delete their data from there."""
    if heir:
        DossierNote.objects.filter(author=member).update(author=heir)


@receiver(seat_forgotten)
def _forget_notes(member: Member, **kwargs: Any) -> None:
    DossierNote.objects.filter(author=member).delete()
