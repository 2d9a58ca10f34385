"""Undo for gear: it puts an entry's items back, and refuses what would duplicate or lose an item or its shots."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from characters.services.gear import save_item_changes
from characters.silhouette.gear import silhouette_sheet
from characters.storage import load, load_one
from play.models import ConditionChange, ConditionVerb, EffectStatus, Entry, Kind
from rules.errors import Refused
from rules.silhouette.gear.carrying import ItemChange
from rules.silhouette.gear.shooting import SHOTS_FIRED
from rules.silhouette.gear.undoing import check_unloading, reversal, takes_weapon_away
from rules.silhouette.house import Rules


def _changes_after(entry: Entry) -> list[ItemChange]:
    later = Entry.objects.filter(campaign=entry.campaign_id, seq__gt=entry.seq, kind=Kind.GEAR, undone=False)
    stored = later.order_by("seq").values_list("item_changes", flat=True)
    return [ItemChange.read(change) for changes in stored for change in changes]


def _changes_to_shots() -> QuerySet[ConditionChange]:
    return ConditionChange.objects.filter(condition__kind=SHOTS_FIRED)


def _weapons_fired_after(entry: Entry, holder: str) -> set[str]:
    changes = _changes_to_shots().filter(effect__character=UUID(holder), effect__entry__seq__gt=entry.seq)
    return set(changes.exclude(effect__status=EffectStatus.REVERSED).values_list("condition__key", flat=True))


def rewind_gear(entry: Entry) -> None:
    changes = [ItemChange.read(change) for change in entry.item_changes]
    if not changes:
        return
    holders = entry.campaign.characters.filter(pk__in=entry.cast)
    characters = {character.ref: character for character in holders}
    if any(change.holder not in characters for change in changes):
        raise Refused("Someone whose gear this changed is gone for good, so it cannot be undone.")
    sheets = {ref: silhouette_sheet(sheet) for ref, sheet in load(holders).items()}
    later = _changes_after(entry)
    reversals = [
        reversal(sheets[change.holder], change, later, _weapons_fired_after(entry, change.holder)) for change in changes
    ]
    save_item_changes(characters, sheets, reversals)


def refuse_if_weapon_has_gone(effect_ids: Collection[int]) -> None:
    """A shot or a reload cannot be taken back from a weapon that has left with its count of shots."""
    for shots in _changes_to_shots().filter(effect__in=effect_ids).select_related("effect__entry", "condition"):
        entry, holder = shots.effect.entry, shots.effect.target
        for change in _changes_after(entry):
            if takes_weapon_away(change, holder, shots.condition.key):
                weapon = f"{entry.cast[holder]['name']}'s {change.item.title}"
                raise Refused(f"{weapon} has been handed over, removed or renamed since. Undo that first.")


def refuse_if_reload_was_needed(entry: Entry) -> None:
    """For an entry whose effects have just been reversed. If it was a reload, the shots before it count again."""
    if entry.kind != Kind.ROLL:
        return
    ended = _changes_to_shots().filter(effect__entry=entry, verb=ConditionVerb.STOPPED, condition__suppression_count=0)
    if not (brought_back := ended.select_related("condition__character").first()):
        return
    holder, key = brought_back.condition.character, brought_back.condition.key
    later = _changes_to_shots().filter(
        condition__character=holder,
        condition__key=key,
        effect__entry__seq__gt=entry.seq,
        effect__status=EffectStatus.APPLIED,
    )
    rules = entry.campaign.rules
    assert isinstance(rules, Rules)
    if verbs := set(later.values_list("verb", flat=True)):
        check_unloading(silhouette_sheet(load_one(holder)), key, rules, reloaded_since=ConditionVerb.STOPPED in verbs)
