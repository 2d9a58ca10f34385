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


def last_scene_change(viewer: Viewer, up_to_seq: int) -> tuple[Entry, Card] | None:
    earlier = Entry.objects.light().filter(_CHANGES_SCENE, seq__lte=up_to_seq, undone=False)
    return next(walk(viewer, earlier, batch=1), None)


def was_played_between(viewer: Viewer, after_seq: int, up_to_seq: int) -> bool:
    """Whether the viewer saw dice thrown, or a fight. Moving people to their places is not yet play."""
    between = Entry.objects.light().filter(seq__gt=after_seq, seq__lte=up_to_seq, undone=False)
    rolls_and_fights = between.filter(Q(kind__in=ROLLS) | Q(encounter_change__isnull=False))
    return any(card.has_dice or card.kind not in ROLLS for _, card in walk(viewer, rolls_and_fights))


def scenes_played(viewer: Viewer, evening: Evening) -> list[str]:
    """Each once. One that was left staged counts if someone rolled before it gave way."""
    changes = list(evening.cards(viewer, _CHANGES_SCENE))
    rolls = evening.entries(viewer).filter(kind__in=ROLLS, undone=False)
    if changes:
        rolls = rolls.filter(seq__lt=changes[0][0].seq)
    if rolls.exists() and (left_staged := last_scene_change(viewer, evening.from_seq)):
        changes.insert(0, left_staged)
    names = [scene_staged_by(card) for _, card in changes]
    return list(dict.fromkeys(filter(None, names)))
