"""A Silhouette sheet's weapons, armor and other gear as rows. They share a table, so that one query reads them all."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any
from uuid import UUID

from characters.child_rows import sync_children
from characters.models import Character, ItemKind, StoredItem
from rules.silhouette.gear.equipment import ARMOR_FIGURES, WEAPON_FIGURES, Item
from rules.silhouette.sheet import Sheet

_COMMON = ("name", "quantity", "note")
_COLUMNS_BY_KIND: dict[str, tuple[str, ...]] = {
    ItemKind.WEAPON: (*_COMMON, *WEAPON_FIGURES),
    ItemKind.ARMOR: (*_COMMON, *ARMOR_FIGURES, "worn"),
    ItemKind.GEAR: _COMMON,
}
# An item that comes back to a position which has been taken since goes in front.
_ROWS = StoredItem.objects.order_by("position", "-id").values(
    "character", "kind", "item_id", *_COMMON, *WEAPON_FIGURES, *ARMOR_FIGURES, "worn"
)

Positions = Mapping[tuple[str, str, str], int]  # by `identity`


def identity(kind: str, item: Item) -> tuple[str, str, str]:
    return kind, getattr(item, "id", ""), item.name


def read(ids: Sequence[UUID]) -> Iterator[tuple[UUID, str, dict[str, Any]]]:
    """Each item in the character format, after its holder and the list of the sheet that it belongs in."""
    for row in _ROWS.filter(character__in=ids):
        item = {name: row[name] for name in _COLUMNS_BY_KIND[row["kind"]]}
        if row["item_id"]:
            item["id"] = row["item_id"]
        yield row["character"], row["kind"], item


def stored_positions(character: Character) -> Positions:
    return {(row.kind, row.item_id, row.name): row.position for row in character.items.all()}


def unsaved_rows(character: Character, sheet: Sheet, positions: Positions) -> list[StoredItem]:
    """An item that has no position yet goes last."""
    rows = []
    for kind, columns in _COLUMNS_BY_KIND.items():
        taken = [position for (of_kind, _, _), position in positions.items() if of_kind == kind]
        free_positions = count(max(taken, default=-1) + 1)
        for item in getattr(sheet, kind):
            position = positions.get(identity(kind, item))
            rows.append(
                StoredItem(
                    character_id=character.pk,
                    kind=kind,
                    position=next(free_positions) if position is None else position,
                    item_id=getattr(item, "id", ""),
                    **{name: getattr(item, name) for name in columns},
                )
            )
    return rows


def update(character: Character, sheet: Sheet, positions: Positions | None = None) -> None:
    """Items keep their places. `positions` has those of items that are coming back, or have a new name."""
    wanted = unsaved_rows(character, sheet, {**(positions or {}), **stored_positions(character)})
    sync_children(character.items.all(), wanted, identity=("kind", "item_id", "name"))
