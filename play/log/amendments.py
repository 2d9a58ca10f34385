"""Entries about earlier entries: accepting harm, revealing and undoing."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.access import CharacterAccess, plays
from characters.models import StoredCondition
from characters.services import character_restore, character_update
from play.effects import effects_with_follow_ups, initial_status, set_effect_statuses
from play.encounters.turn_order import rewind_turn_order
from play.field_changes import picks_made_from, rewind_fields
from play.gear.undoing import refuse_if_reload_was_needed, rewind_gear
from play.log import overrules
from play.log.entries import card_of, record
from play.models import (
    FOLLOW_UPS,
    LEAVE_PLAY,
    ROLLS,
    ConditionVerb,
    EffectStatus,
    Entry,
    HandoutPicture,
    Kind,
    StatusChange,
    StoredEffect,
)
from play.quakes import catch_up_with_quake
from play.rolling.dropping import restore_rolls
from play.scenes.rewinding import rewind_stage
from rules.errors import Refused


def _fresh(entry: Entry) -> Entry:
    return Entry.objects.get(pk=entry.pk)


@transaction.atomic
def accept(*, viewer: Viewer, entry: Entry, ref: str) -> None:
    """Applies the harm that waits for one character. A second click finds none."""
    viewer = locked(viewer)
    waiting = list(entry.effects.filter(target=ref, character__isnull=False, status=EffectStatus.WAITING))
    if not waiting:
        return
    if not plays(viewer, ref):
        raise Refused("Only that character's player and the GM can apply this.")
    set_effect_statuses([(effect, EffectStatus.APPLIED) for effect in waiting])
    record(
        viewer,
        Kind.ACCEPT,
        "",
        changed_effects=waiting,
        about=_fresh(entry),
        cast=entry.cast,
        concerns=waiting[0].character,
    )


@transaction.atomic
def reveal(*, viewer: Viewer, entry: Entry) -> None:
    """Everyone sees the roll from now on, with any hidden character as if on stage. What it held back now lands."""
    viewer = locked(viewer)
    campaign, entry = viewer.campaign, _fresh(entry)
    if entry.revealed:
        return
    if entry.undone or entry.kind not in ROLLS:
        raise Refused("Only a roll that still stands can be revealed.")
    effects = effects_with_follow_ups(entry)
    held = [effect for effect in effects if effect.status == EffectStatus.HELD]
    set_effect_statuses(
        [(effect, initial_status(campaign, effect.role, entry.cast[effect.target]["seat"])) for effect in held]
    )
    StoredCondition.objects.filter(changes__effect__in=effects, changes__verb=ConditionVerb.STARTED).update(
        secret=False
    )
    entry.revealed = True
    entry.save(update_fields=["revealed"])
    effects_of_moves = catch_up_with_quake(campaign, entry)
    record(viewer, Kind.REVEAL, "", effects_of_moves, changed_effects=held, about=entry, cast=entry.cast)


@transaction.atomic
def undo(*, viewer: Viewer, entry: Entry) -> None:
    """Reverses the entry's effects and those of its overrules, and keeps all else. A second undo does nothing."""
    viewer = locked(viewer)
    entry = _fresh(entry)
    if entry.undone:
        return
    if not entry.is_undoable:
        raise Refused("That cannot be undone. Undo or overrule the roll itself.")
    if entry.kind == Kind.OVERRULE and entry.about:
        overrules.withdraw(entry, entry.about)
    for dependent in [*picks_made_from(entry), *_replies_and_shares(entry)]:
        undo(viewer=viewer, entry=dependent)
        viewer = locked(viewer)  # the log has grown
    rewind_fields(viewer, entry)
    rewind_stage(entry)
    _check_encounter_has_not_moved_on(viewer, entry)
    rewind_turn_order(entry)
    rewind_gear(entry)
    if entry.action == LEAVE_PLAY:
        _return_to_play(viewer, entry.actor)
    restore_rolls(entry)
    changes = list(entry.status_changes.filter(effect__entry__undone=False).select_related("effect__entry"))
    restored = _take_back_status_changes(entry, changes)
    new_statuses = [*((effect, EffectStatus.REVERSED) for effect in effects_with_follow_ups(entry)), *restored]
    set_effect_statuses(new_statuses)
    refuse_if_reload_was_needed(entry)
    entry.follow_ups.filter(kind=Kind.OVERRULE).update(undone=True)
    entry.status_changes.all().delete()
    entry.pending.all().delete()
    if entry.handout:
        HandoutPicture.objects.filter(entry=entry).delete()
    entry.undone = True
    entry.save(update_fields=["undone"])
    record(viewer, Kind.UNDO, "", changed_effects=[effect for effect, _ in new_statuses], about=entry, cast=entry.cast)
    if entry.kind == Kind.STEP:
        _take_back_settling(viewer, entry, [change.effect for change in changes])


def _replies_and_shares(entry: Entry) -> list[Entry]:
    """What was learnt by a roll is taken back with it, and what was shared of a reply with that."""
    return list(entry.follow_ups.filter(kind__in=(Kind.REPLY, Kind.SHARE), undone=False).order_by("-seq"))


def _check_encounter_has_not_moved_on(viewer: Viewer, entry: Entry) -> None:
    """An encounter's steps are undone newest first."""
    later = viewer.campaign.entries.filter(seq__gt=entry.seq, undone=False, encounter_change__isnull=False)
    if entry.encounter_change and (newest := later.order_by("seq").last()):
        step = card.story.sentence if (card := card_of(newest, viewer)) else newest.title
        raise Refused(f"The encounter has moved on since. Undo its later steps first, from “{step}” back.")


def _take_back_status_changes(entry: Entry, changes: Sequence[StatusChange]) -> list[tuple[StoredEffect, str]]:
    """An effect that has been overruled since stays as it is, and gets the older status if that overrule is undone."""
    later = StatusChange.objects.filter(effect__status_changes__entry=entry, entry__seq__gt=entry.seq)
    next_changes = {change.effect_id: change for change in later.order_by("-entry__seq")}
    restored = []
    for change in changes:
        if next_change := next_changes.get(change.effect_id):
            next_change.status_before = change.status_before
            next_change.save(update_fields=["status_before"])
        else:
            restored.append((change.effect, _status_to_restore(change)))
    return restored


def _take_back_settling(viewer: Viewer, step: Entry, effects: Sequence[StoredEffect]) -> None:
    """A rest or a new day logs what it did with each roll's waiting results. Those entries are undone with it."""
    settlings = set()
    for effect in effects:
        for_this_effect = Q(kind=Kind.ACCEPT, concerns=effect.character_id) | Q(kind=Kind.NOTE)
        candidates = effect.entry.follow_ups.filter(for_this_effect, seq__lt=step.seq, undone=False)
        if latest := candidates.order_by("seq").last():
            settlings.add(latest)
    for settling in sorted(settlings, key=lambda entry: entry.seq):
        settling.undone = True
        settling.save(update_fields=["undone"])
        record(viewer, Kind.UNDO, "", about=settling, cast=settling.cast)
        if settling.kind == Kind.NOTE and settling.about and (roll := _roll_of(settling.about)).revealed:
            record(viewer, Kind.REVEAL, "", about=roll, cast=roll.cast)  # its results were not there to show before


def _return_to_play(viewer: Viewer, ref: str) -> None:
    """A character that is both archived and deleted left play by being archived, and so stays deleted."""
    if not (character := viewer.campaign.characters.filter(pk=ref).first()):
        return
    if character.archived:
        character_update(access=CharacterAccess(character, viewer), archived=False)
    else:
        character_restore(access=CharacterAccess(character, viewer))


def _roll_of(entry: Entry) -> Entry:
    while entry.kind in FOLLOW_UPS and entry.about:
        entry = entry.about
    return entry


def _status_to_restore(change: StatusChange) -> str:
    """What was held back when it was replaced is held no longer if its roll has since been revealed."""
    if change.status_before != EffectStatus.HELD:
        return change.status_before
    effect = change.effect
    roll = _roll_of(effect.entry)
    if not roll.revealed:
        return EffectStatus.HELD
    return initial_status(roll.campaign, effect.role, effect.entry.cast[effect.target]["seat"])
