"""Entries about earlier entries: accepting harm, overruling, revealing and undoing."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.access import plays
from characters.models import Condition
from characters.storage import load_one
from play import encounters
from play.effects import apply_effects, initial_status, set_effect_statuses
from play.log.entries import entry_made_by_key, index, prefetch_for_cards, record, stored
from play.models import FOLLOW_UPS, NOT_UNDOABLE, ROLLS, Audience, Effect, EffectStatus, Entry, Kind
from rules.errors import Refused
from rules.options import Choice, Option, parse_options
from rules.results import Result

AS_ROLLED = "as-rolled"


def _fresh(entry: Entry) -> Entry:
    return Entry.objects.get(pk=entry.pk)


def _with_follow_ups(entry: Entry) -> list[Effect]:
    return list(Effect.objects.filter(entry__in=[entry, *entry.follow_ups.filter(kind__in=FOLLOW_UPS)]))


@transaction.atomic
def accept(*, viewer: Viewer, entry: Entry, ref: str) -> None:
    """Applies the harm that waits for one character. A second click finds none."""
    viewer = locked(viewer)
    waiting = list(entry.effects.filter(target=ref, status=EffectStatus.WAITING))
    if not waiting:
        return
    if not plays(viewer, ref):
        raise Refused("Only that character's player and the GM can apply this.")
    set_effect_statuses([(effect, EffectStatus.APPLIED) for effect in waiting])
    record(viewer, Kind.ACCEPT, "", switched=waiting, about=_fresh(entry), cast=entry.cast, undoing={"concerns": [ref]})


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

    def replaced(effect: Effect) -> bool:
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
    before = {str(effect.pk): effect.status for effect in old}
    set_effect_statuses([(effect, EffectStatus.REVERSED) for effect in old])
    status = EffectStatus.HELD if entry.audience == Audience.BLIND and not entry.revealed else EffectStatus.APPLIED
    effects = apply_effects(
        campaign, [(effect, status) for effect in campaign.game.ruling(load_one(character), values)]
    )
    if not (outcome or replaces or effects):
        raise Refused("That would change nothing. Choose an outcome or a result.")
    entry.overruled = True
    entry.save(update_fields=["overruled"])
    undoing = {"effects": before, "concerns": [ref]}
    return record(
        viewer,
        Kind.RULING,
        "",
        effects,
        key=key,
        about=entry,
        cast=entry.cast,
        result=stored(Result(outcome)),
        undoing=undoing,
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
    effects = _with_follow_ups(entry)
    held = [effect for effect in effects if effect.status == EffectStatus.HELD]
    set_effect_statuses(
        [(effect, initial_status(campaign, effect.role, entry.cast[effect.target]["seat"])) for effect in held]
    )
    Condition.objects.filter(pk__in=[id for effect in effects for id in effect.started]).update(secret=False)
    entry.revealed = True
    entry.save(update_fields=["revealed"])
    direct = list(entry.follow_ups.values_list("pk", flat=True))
    family = prefetch_for_cards(Entry.objects.filter(Q(pk__in=[entry.pk, *direct]) | Q(about__in=direct)))
    for member in family:
        index(member, campaign)
    Entry.objects.bulk_update(family, ["for_all", "witnesses"])
    record(viewer, Kind.REVEAL, "", switched=held, about=entry, cast=entry.cast)


@transaction.atomic
def undo(*, viewer: Viewer, entry: Entry) -> None:
    """Reverses the entry's effects and those of rulings on it, and keeps all else. A second undo does nothing."""
    viewer = locked(viewer)
    entry = _fresh(entry)
    if entry.undone:
        return
    if entry.kind in NOT_UNDOABLE:
        raise Refused("That cannot be undone. Undo or overrule the roll itself.")
    if entry.kind == Kind.RULING and entry.about:
        standing = entry.about.follow_ups.filter(kind=Kind.RULING, undone=False).exclude(pk=entry.pk)
        if standing.filter(seq__gt=entry.seq, undoing__concerns=entry.undoing["concerns"]).exists():
            raise Refused("A later ruling has replaced this one. Undo that first.")
        entry.about.overruled = standing.exists()
        entry.about.save(update_fields=["overruled"])
    if "encounter" in entry.undoing:
        encounters.rewind(viewer.campaign, **entry.undoing["encounter"])
    earlier = entry.undoing.get("effects", {})
    restored = [
        (effect, _restored(entry, effect, earlier[str(effect.pk)]))
        for effect in Effect.objects.filter(pk__in=earlier, entry__undone=False)
    ]
    set_effect_statuses([*((effect, EffectStatus.REVERSED) for effect in _with_follow_ups(entry)), *restored])
    entry.follow_ups.filter(kind=Kind.RULING).update(undone=True)
    entry.pending.all().delete()
    entry.undone = True
    entry.save(update_fields=["undone"])
    record(viewer, Kind.UNDO, "", switched=[effect for effect, _ in restored], about=entry, cast=entry.cast)


def _restored(ruling: Entry, effect: Effect, status: str) -> str:
    """What was held back when the ruling was made is held no longer if the roll has since been revealed."""
    if status == EffectStatus.HELD and ruling.about and ruling.about.revealed:
        return initial_status(ruling.campaign, effect.role, ruling.cast[effect.target]["seat"])
    return status
