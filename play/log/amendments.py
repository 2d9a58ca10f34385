"""Entries about earlier entries: accepting harm, overruling, revealing and undoing."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.access import plays
from characters.models import StoredCondition
from characters.storage import load_one
from play import encounters
from play.effects import apply_effects, initial_status, set_effect_statuses
from play.log.entries import entry_made_by_key, index, prefetch_for_cards, record
from play.models import (
    FOLLOW_UPS,
    NOT_UNDOABLE,
    ROLLS,
    Audience,
    ConditionVerb,
    EffectStatus,
    Entry,
    Kind,
    StoredEffect,
)
from rules.errors import Refused
from rules.options import Choice, Option, parse_options
from rules.results import Result

AS_ROLLED = "as-rolled"


def _fresh(entry: Entry) -> Entry:
    return Entry.objects.get(pk=entry.pk)


def _with_follow_ups(entry: Entry) -> list[StoredEffect]:
    return list(StoredEffect.objects.filter(entry__in=[entry, *entry.follow_ups.filter(kind__in=FOLLOW_UPS)]))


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


def ruling_options(viewer: Viewer, entry: Entry) -> list[Option]:
    names = {ref: entry.cast[ref]["name"] for ref in (*entry.targets, entry.actor)}
    outcomes = {AS_ROLLED: "As rolled", "success": "Success", "draw": "Draw", "failure": "Failure"}
    return [
        Choice("target", "For", names),
        Choice("outcome", "Outcome", outcomes),
        *viewer.campaign.game.ruling_options,
    ]


@transaction.atomic
def overrule(*, viewer: Viewer, entry: Entry, typed: Mapping[str, Any], key: str) -> Entry:
    """A ruling on harm takes the place of what the roll did to one character. On a blind roll, it too is held.

    A success that is overruled also loses what else it won.
    """
    viewer = locked(viewer)
    if repeat := entry_made_by_key(viewer, key):
        return repeat
    campaign, entry = viewer.campaign, _fresh(entry)
    if entry.undone or entry.kind not in ROLLS or not entry.actor:
        raise Refused("Only a character's roll that still stands can be overruled.")
    values = parse_options(ruling_options(viewer, entry), typed)
    ref, outcome = values["target"], None if values["outcome"] == AS_ROLLED else values["outcome"]
    if not (character := campaign.characters.filter(pk=ref).first()):
        raise Refused("That character is gone.", "target")
    lost, replaces = outcome in ("draw", "failure"), campaign.game.ruling_replaces(values)

    def replaced(effect: StoredEffect) -> bool:
        of_the_roll = effect.entry_id == entry.pk
        if effect.target == ref and effect.role != "cost":
            return lost or (replaces and effect.role in ("harm", "fall") and not effect.upheld)
        return (
            lost
            and of_the_roll
            and effect.role == "result"
            and effect.target == entry.actor
            and len(entry.targets) <= 1
        )

    old = [effect for effect in _with_follow_ups(entry) if effect.status != EffectStatus.REVERSED and replaced(effect)]
    for effect in old:
        effect.status_before = effect.status
    set_effect_statuses([(effect, EffectStatus.REVERSED) for effect in old])
    status = EffectStatus.HELD if entry.audience == Audience.BLIND and not entry.revealed else EffectStatus.APPLIED
    effects = apply_effects(
        campaign, [(effect, status) for effect in campaign.game.ruling(load_one(character), values)]
    )
    if not (outcome or replaces or effects):
        raise Refused("That would change nothing. Choose an outcome or a result.")
    entry.overruled = True
    entry.save(update_fields=["overruled"])
    overruling = record(
        viewer,
        Kind.OVERRULE,
        "",
        effects,
        key=key,
        about=entry,
        cast=entry.cast,
        result=Result(outcome),
        concerns=character,
    )
    for effect in old:
        effect.replaced_by = overruling
    StoredEffect.objects.bulk_update(old, ["replaced_by", "status_before"])
    return overruling


@transaction.atomic
def reveal(*, viewer: Viewer, entry: Entry) -> None:
    """Everyone sees the roll from now on, with any hidden character as if on stage. What it held back now lands."""
    viewer = locked(viewer)
    campaign, entry = viewer.campaign, _fresh(entry)
    if entry.revealed:
        return
    if entry.undone or entry.kind not in ROLLS:
        raise Refused("Only a roll that still stands can be revealed.")
    effects = _with_follow_ups(entry)
    held = [effect for effect in effects if effect.status == EffectStatus.HELD]
    set_effect_statuses(
        [(effect, initial_status(campaign, effect.role, entry.cast[effect.target]["seat"])) for effect in held]
    )
    StoredCondition.objects.filter(changes__effect__in=effects, changes__verb=ConditionVerb.STARTED).update(
        secret=False
    )
    entry.revealed = True
    entry.save(update_fields=["revealed"])
    direct = list(entry.follow_ups.values_list("pk", flat=True))
    family = prefetch_for_cards(Entry.objects.filter(Q(pk__in=[entry.pk, *direct]) | Q(about__in=direct)))
    for member in family:
        index(member, campaign)
    Entry.objects.bulk_update(family, ["for_all", "witnesses"])
    record(viewer, Kind.REVEAL, "", changed_effects=held, about=entry, cast=entry.cast)


@transaction.atomic
def undo(*, viewer: Viewer, entry: Entry) -> None:
    """Reverses the entry's effects and those of rulings on it, and keeps all else. A second undo does nothing."""
    viewer = locked(viewer)
    entry = _fresh(entry)
    if entry.undone:
        return
    if entry.kind in NOT_UNDOABLE:
        raise Refused("That cannot be undone. Undo or overrule the roll itself.")
    if entry.kind == Kind.OVERRULE and entry.about:
        standing = entry.about.follow_ups.filter(kind=Kind.OVERRULE, undone=False).exclude(pk=entry.pk)
        if standing.filter(seq__gt=entry.seq, concerns=entry.concerns_id).exists():
            raise Refused("A later ruling has replaced this one. Undo that first.")
        entry.about.overruled = standing.exists()
        entry.about.save(update_fields=["overruled"])
    if entry.encounter_change:
        encounters.rewind(viewer.campaign, **entry.encounter_change)
    restored = [
        (effect, _restored(entry, effect, effect.status_before))
        for effect in entry.replaced_effects.filter(entry__undone=False)
    ]
    set_effect_statuses([*((effect, EffectStatus.REVERSED) for effect in _with_follow_ups(entry)), *restored])
    entry.follow_ups.filter(kind=Kind.OVERRULE).update(undone=True)
    entry.replaced_effects.update(replaced_by=None, status_before="")
    entry.pending.all().delete()
    entry.undone = True
    entry.save(update_fields=["undone"])
    record(viewer, Kind.UNDO, "", changed_effects=[effect for effect, _ in restored], about=entry, cast=entry.cast)


def _restored(ruling: Entry, effect: StoredEffect, status: str) -> str:
    """What was held back when the ruling was made is held no longer if the roll has since been revealed."""
    if status == EffectStatus.HELD and ruling.about and ruling.about.revealed:
        return initial_status(ruling.campaign, effect.role, ruling.cast[effect.target]["seat"])
    return status
