"""Changing a Silhouette character's gear. At a table, each change to a ready sheet is an entry in the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db import transaction

from campaigns.visibility import Sight, Visibility
from characters.access import CharacterAccess
from characters.models import Character, Removal
from characters.removals import remember
from characters.seen import ChangedElsewhere
from characters.services.gear import apply_unlogged, save_item_changes
from characters.silhouette.gear import item_version, possible_receivers, silhouette_sheet
from characters.storage import load
from play.log import amendments
from play.log.drafts import EntryDraft
from play.models import Audience, Entry, Kind
from rules.conditions import Condition
from rules.errors import Refused
from rules.silhouette.gear import carrying
from rules.silhouette.gear.carrying import GearStep, ItemChange
from rules.silhouette.gear.equipment import Item
from rules.silhouette.gear.item_options import edited_item
from rules.silhouette.sheet import Sheet


@dataclass(frozen=True)
class GearSaved:
    news: str
    changes: Sequence[ItemChange] = ()
    entry: Entry | None = None
    undo_id: UUID | None = None  # of the entry or the `Removal` by which a removal can be taken back


def _audience(character: Character, step: GearStep) -> Audience:
    """The table sees things change hands and armor go on, but not a GM filling an enemy's pockets."""
    is_secret = character.seat_id is None and character.visibility != Visibility.OPEN
    return Audience.PRIVATE if is_secret and not step.is_visible else Audience.PUBLIC


def _carry_out(access: CharacterAccess, step: GearStep, receiver: Character | None = None) -> GearSaved:
    """`access` must be locked."""
    character = access.character
    if all(change.before == change.after for change in step.changes):
        return GearSaved("")
    characters = {each.ref: each for each in (character, receiver) if each}
    sheets = {ref: silhouette_sheet(sheet) for ref, sheet in load(characters.values()).items()}
    changes = save_item_changes(characters, sheets, step.changes)
    news = f"{character} {step.effects[0].text}" + (f" to {receiver}." if receiver else ".")
    is_logged = step.drops_item or any(each.ready for each in characters.values())
    if access.viewer is None or not is_logged:
        apply_unlogged(step.effects)
        return GearSaved(news, changes)
    draft = EntryDraft(access.viewer, characters.values())
    draft.apply(step.effects)
    entry = draft.record(
        Kind.GEAR,
        step.title,
        actor=character.ref,
        targets=[receiver.ref] if receiver else [],
        audience=_audience(character, step),
        item_changes=changes,
    )
    return GearSaved(news, changes, entry)


def _locked(access: CharacterAccess) -> tuple[CharacterAccess, Sheet]:
    access = access.locked()
    return access, silhouette_sheet(access.sheet)


@transaction.atomic
def item_add(*, access: CharacterAccess, item: Item) -> GearSaved:
    access, sheet = _locked(access)
    return _carry_out(access, carrying.add(sheet, item))


@transaction.atomic
def item_edit(*, access: CharacterAccess, kind: str, key: str, typed: Mapping[str, Any], was: str) -> GearSaved:
    access, sheet = _locked(access)
    old = carrying.find(sheet, kind, key)
    new = edited_item(old, typed)
    if new != old and was != item_version(old):
        raise ChangedElsewhere("Not saved: this was changed elsewhere. Save again to replace that with yours.")
    return _carry_out(access, carrying.edit(sheet, old, new))


@transaction.atomic
def item_wear(*, access: CharacterAccess, kind: str, key: str, worn: bool) -> GearSaved:
    access, sheet = _locked(access)
    return _carry_out(access, carrying.wear(sheet, carrying.find(sheet, kind, key), worn=worn))


@transaction.atomic
def item_remove(*, access: CharacterAccess, kind: str, key: str, quantity: int) -> GearSaved:
    access, sheet = _locked(access)
    item = carrying.find(sheet, kind, key)
    saved = _carry_out(access, carrying.remove(sheet, item, quantity))
    if saved.entry:
        return replace(saved, undo_id=saved.entry.uuid)
    (change,) = saved.changes
    removed = item.but(quantity=quantity)
    kept = {
        "item": removed.model_dump(mode="json"),
        "kind": kind,
        "position": change.position,
        "fired": [each.model_dump() for each in carrying.shots_fired(sheet, item) if change.moves_shots],
    }
    removal = remember(Removal(character=access.character, label=carrying.described(removed), gear=kept))
    return replace(saved, undo_id=removal.pk)


def _bring_back(access: CharacterAccess, sheet: Sheet, kept: Mapping[str, Any]) -> GearSaved:
    item = carrying.ITEM_TYPES[kept["kind"]].read(kept["item"])
    step = carrying.add(sheet, item, [Condition.read(each) for each in kept["fired"]])
    return _carry_out(access, replace(step, changes=[each.but(position=kept["position"]) for each in step.changes]))


@transaction.atomic
def item_removal_undo(*, access: CharacterAccess, undo_id: UUID) -> GearSaved:
    """Whoever removed something by mistake need not ask the GM to undo that entry."""
    access, sheet = _locked(access)
    if removal := access.character.removals.filter(pk=undo_id, gear__isnull=False).first():
        removal.delete()
        return _bring_back(access, sheet, removal.gear or {})
    if access.viewer:
        own_changes = access.viewer.seat.entries.filter(kind=Kind.GEAR, actor=access.character.ref, targets=[])
        if entry := own_changes.filter(uuid=undo_id, undone=False).first():
            amendments.undo(viewer=access.viewer, entry=entry)
            return GearSaved("That is undone.")
    return GearSaved("That has been brought back already.")


@transaction.atomic
def item_hand_over(*, access: CharacterAccess, kind: str, key: str, quantity: int, receiver_ref: str) -> GearSaved:
    access, sheet = _locked(access)
    item = carrying.find(sheet, kind, key)
    receiver = next((each for each in possible_receivers(access) if each.ref == receiver_ref), None)
    if receiver is None:
        raise Refused("Choose someone who is here to take it.", "receiver")
    receiver = Character.objects.select_for_update(no_key=True).get(pk=receiver.pk)
    receivers_sheet = silhouette_sheet(load([receiver])[receiver.ref])
    knows_receiver = CharacterAccess(receiver, access.viewer).sight >= Sight.SHEET
    step = carrying.hand_over(sheet, item, quantity, receivers_sheet, knows_receiver=knows_receiver)
    return _carry_out(access, step, receiver)
