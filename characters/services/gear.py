"""Writing changes of gear, and a table's shared weapons and armor. `play/gear/changing.py` decides what is logged."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.library import inventions_for
from characters.models import Character, Invention, StoredCondition
from characters.services.library import check_library_room
from characters.services.notifications import announce_change
from characters.silhouette import item_rows
from characters.storage import condition_row
from rules.conditions import Effect
from rules.errors import Refused
from rules.silhouette.gear.carrying import ItemChange, are_namesakes, kind_of, with_changes
from rules.silhouette.gear.equipment import GearItem, Item
from rules.silhouette.sheet import Sheet


def save_item_changes(
    characters: Mapping[str, Character], sheets: Mapping[str, Sheet], changes: Sequence[ItemChange]
) -> list[ItemChange]:
    """The characters must be locked. Returns the changes, each with the position that its line had."""
    placed = []
    for change in changes:
        character, kind = characters[change.holder], kind_of(change.item)
        if change.before:
            change = change.but(position=item_rows.stored_positions(character)[item_rows.identity(kind, change.before)])
        positions = {}
        if change.after and change.position is not None:
            positions[item_rows.identity(kind, change.after)] = change.position
        item_rows.update(character, with_changes(sheets[change.holder], [change]), positions)
        announce_change(character)
        placed.append(change)
    return placed


def apply_unlogged(effects: Sequence[Effect]) -> None:
    """Starts and stops conditions for good, where there is no log to undo them from."""
    StoredCondition.objects.filter(pk__in=[id for effect in effects for id in effect.end]).update(
        suppression_count=F("suppression_count") + 1
    )
    StoredCondition.objects.bulk_create(
        condition_row(effect.target, condition) for effect in effects for condition in effect.start
    )


def _require_gm(viewer: Viewer | None) -> Viewer:
    if not (viewer and viewer.is_gm):
        raise Refused("Only a GM chooses what is shared with the table.")
    return locked(viewer)


@transaction.atomic
def item_share(*, viewer: Viewer | None, item: Item) -> None:
    """It takes the place of a shared one of the same name. Its note stays behind, as that may be a secret."""
    viewer = _require_gm(viewer)
    if isinstance(item, GearItem) or item.id:
        raise Refused("Only a custom weapon or custom armor can be shared.")
    definition = item.read(item.model_dump(exclude={"quantity", "note", "worn"})).model_dump(mode="json")
    invention = next((each for each in inventions_for(viewer, None) if are_namesakes(each.item, item)), None)
    if invention is None:
        check_library_room(viewer, None)
        invention = Invention(campaign=viewer.campaign, seat=viewer.member, family=kind_of(item))
    invention.definition = definition
    invention.save()


@transaction.atomic
def item_unshare(*, viewer: Viewer | None, invention_id: UUID) -> None:
    """Characters who have picked it keep it."""
    inventions_for(_require_gm(viewer), None).filter(pk=invention_id).update(deleted_at=timezone.now())
