"""The scenes that were played in an evening."""

from django.db.models import Q

from campaigns.visibility import Viewer
from play.journal.evenings import Evening
from play.log.cards import Card
from play.log.history import walk
from play.log.titles import SCENE_BEGINS, SCENE_ENDS
from play.models import ROLLS, STAGE_SCENE, Entry, Kind

_CHANGES_SCENE = Q(kind=Kind.STEP, stage_change__isnull=False)


def scene_staged_by(card: Card) -> str:
    """Its name at the time. Empty for any other card."""
    return card.title.removeprefix(SCENE_BEGINS) if card.action == STAGE_SCENE else ""


def ends_scene(card: Card) -> bool:
    return card.kind == Kind.STEP and card.title.startswith(SCENE_ENDS)


def scene_staged_at(viewer: Viewer, seq: int) -> str:
    """The name of the one that was staged at that position in the log, if any was."""
    earlier = Entry.objects.light().filter(_CHANGES_SCENE, seq__lte=seq, undone=False)
    return next((scene_staged_by(card) for _, card in walk(viewer, earlier, batch=1)), "")


def scenes_played(viewer: Viewer, evening: Evening) -> list[str]:
    """Each once. One that was left staged counts if someone rolled before it gave way."""
    changes = list(evening.cards(viewer, _CHANGES_SCENE))
    rolls = evening.entries(viewer).filter(kind__in=ROLLS, undone=False)
    if changes:
        rolls = rolls.filter(seq__lt=changes[0][0].seq)
    names = [scene_staged_at(viewer, evening.from_seq)] if rolls.exists() else []
    names += [scene_staged_by(card) for _, card in changes]
    return list(dict.fromkeys(filter(None, names)))
