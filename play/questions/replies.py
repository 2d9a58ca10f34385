"""The GM's reply to a roll, or the decision to give none."""

from typing import Any

from django.db import transaction

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer, Visibility
from play.log.entries import cast_snapshot, record
from play.models import ROLLS, Audience, Entry, Kind
from play.questions.waiting import unanswered_rolls
from rules.errors import Refused, RulesError
from rules.values import read_prose

REPLY_LENGTH = 4_000


def _roll_to_answer(viewer: Viewer, roll: Entry) -> Entry:
    if not viewer.is_gm:
        raise Refused("Only a GM can answer a roll.")
    roll = viewer.campaign.entries.light().get(pk=roll.pk)
    if roll.kind not in ROLLS:
        raise Refused("Only a roll can be answered.")
    return roll


def role_as_shown(entry: Entry, ref: str) -> dict[str, Any]:
    """Revealing a roll showed those who were hidden in it."""
    role: dict[str, Any] = entry.cast[ref]
    if entry.revealed and role["visibility"] == Visibility.HIDDEN:
        return role | {"visibility": Visibility.STAGE}
    return role


def _cast(viewer: Viewer, roll: Entry, subject: str) -> dict[str, Any]:
    """The roller as it is now, so that its player is told, and a target as it was when it was rolled against."""
    refs = [ref for ref in (roll.actor, subject) if ref]
    cast = {ref: role_as_shown(roll, ref) for ref in refs if ref in (roll.actor, *roll.targets)}
    as_they_are = [ref for ref in refs if ref == roll.actor or ref not in cast]
    cast |= cast_snapshot(viewer.campaign.characters.filter(pk__in=as_they_are))
    if subject and subject not in cast:
        raise Refused("The one whom this answer is about is no longer in the campaign.", "subject")
    return cast


@transaction.atomic
def reply_send(*, viewer: Viewer, roll: Entry, text: str, subject: str | None = None) -> Entry:
    """`subject` is the ref of whom it is about, or empty for nobody. Left out, it is the roll's only target."""
    viewer = locked(viewer)
    roll = _roll_to_answer(viewer, roll)
    if roll.undone:
        raise Refused("That roll has been undone, so it cannot be answered.")
    if not (text := read_prose(text, "An answer", REPLY_LENGTH, "text")):
        raise RulesError("Type an answer first.", "text")
    if subject is None:
        subject = roll.targets[0] if len(roll.targets) == 1 else ""
    return record(
        viewer,
        Kind.REPLY,
        text,
        about=roll,
        audience=Audience.PRIVATE,
        actor=roll.actor,
        targets=[subject] if subject else [],
        cast=_cast(viewer, roll, subject),
    )


@transaction.atomic
def question_dismiss(*, viewer: Viewer, roll: Entry) -> None:
    """It waits no longer. Nothing is logged, so its player learns nothing, and it can still be answered."""
    viewer = locked(viewer)
    roll = _roll_to_answer(viewer, roll)
    roll.dismissed = True
    roll.save(update_fields=["dismissed"])
    announce(viewer.campaign.pk, "questions")


@transaction.atomic
def questions_dismiss_up_to(*, viewer: Viewer, roll: Entry) -> None:
    """Those that have come since the GM looked go on waiting."""
    viewer = locked(viewer)
    roll = _roll_to_answer(viewer, roll)
    unanswered_rolls(viewer.campaign).filter(seq__lte=roll.seq).update(dismissed=True)
    announce(viewer.campaign.pk, "questions")
