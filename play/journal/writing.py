"""Saving and publishing recaps, and keeping notes. Each says which text it saw, and replaces no other."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from campaigns.changes import locked
from campaigns.models import Member
from campaigns.services import seat_forgotten
from campaigns.visibility import Viewer
from characters.seen import ChangedElsewhere, fingerprint
from play.models import Entry, JournalNote, Recap
from rules.errors import Refused


def _check_unchanged(stored: str, text: str, was: str) -> None:
    if stored != text and fingerprint(stored) != was:
        raise ChangedElsewhere(
            "Not saved, as it was changed elsewhere. That text is below. Press again to replace it with yours.",
            "text",
        )


def _with_draft(viewer: Viewer, heading: Entry | None, text: str, was: str) -> Recap:
    recap, _ = Recap.objects.get_or_create(campaign=locked(viewer).campaign, heading=heading)
    _check_unchanged(recap.draft, text, was)
    recap.draft = text
    return recap


@transaction.atomic
def recap_save(*, viewer: Viewer, heading: Entry | None, text: str, was: str) -> None:
    """What players read stays as it is."""
    _with_draft(viewer, heading, text, was).save()


@transaction.atomic
def recap_publish(*, viewer: Viewer, heading: Entry | None, text: str, was: str) -> None:
    if not text:
        raise Refused("Write something to publish.", "text")
    recap = _with_draft(viewer, heading, text, was)
    recap.published = text
    recap.save()


@transaction.atomic
def recap_unpublish(*, viewer: Viewer, heading: Entry | None, text: str, was: str) -> None:
    recap = _with_draft(viewer, heading, text, was)
    recap.draft, recap.published = text or recap.published, ""
    recap.save()


@transaction.atomic
def journal_note_save(*, viewer: Viewer, heading: Entry | None, text: str, was: str) -> None:
    """With no text, the note is removed."""
    viewer = locked(viewer)
    note, _ = JournalNote.objects.get_or_create(campaign=viewer.campaign, author=viewer.seat, heading=heading)
    _check_unchanged(note.text, text, was)
    if text:
        note.text = text
        note.save()
    else:
        note.delete()


@receiver(seat_forgotten)
def _forget_notes(member: Member, **kwargs: Any) -> None:
    member.journal_notes.all().delete()
