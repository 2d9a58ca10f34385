"""What a form asks about a weapon, a piece of armor or other gear."""

from collections.abc import Mapping
from typing import Any

from rules.errors import RulesError
from rules.options import Choice, Number, Option, Text, parse_options
from rules.silhouette.gear.carrying import ITEM_TYPES, kind_of
from rules.silhouette.gear.equipment import MAX_QUANTITY, Item
from rules.silhouette.skills import ORDINARY_SKILLS
from rules.values import NAME_LENGTH

_USUAL_SKILLS = ("small-arms", "heavy-weapons", "archery", "melee", "hand-to-hand")
_SKILLS = {id: ORDINARY_SKILLS[id].name for id in (*_USUAL_SKILLS, *ORDINARY_SKILLS)}
QUANTITY = Number("quantity", "Quantity", 1, MAX_QUANTITY, default=1)
_NOTE = Text("note", "Note", 500, default="")

CUSTOM_OPTIONS: dict[str, list[Option]] = {
    "weapons": [
        Text("name", "What the weapon is called", NAME_LENGTH, default=""),
        Choice("skill", "Skill", _SKILLS),
        Number("multiplier", "Damage multiplier", 0, 9999, help="In close combat, what it adds to your own."),
        Number("base_range_m", "Base range in metres", 0, 100_000, help="None in close combat."),
        Number("shots", "Shots", 0, 1000, help="Between reloads. With 0, none are counted."),
        Number("accuracy", "Accuracy", -5, 5, default=0),
        Number("rate_of_fire", "Rate of fire", 0, 10, default=0),
        Number("shock", "Stunning shock", 0, 30, default=0, help="Its Intensity, as on a Taser."),
        QUANTITY,
        _NOTE,
    ],
    "armor_items": [
        Text("name", "What the armor is called", NAME_LENGTH, default=""),
        Number("armor", "Armor rating", 0, 9999),
        Number("penalty", "Penalty", 0, 10, default=0, help="What it takes off weapon attacks and Defense."),
        QUANTITY,
        _NOTE,
    ],
    "gear": [Text("name", "Item", NAME_LENGTH, default=""), QUANTITY, _NOTE],
}


def edit_options(item: Item) -> list[Option]:
    """The catalogue's figures are fixed."""
    return CUSTOM_OPTIONS[kind_of(item)] if item.name else [QUANTITY, _NOTE]


def _values(options: list[Option], typed: Mapping[str, Any]) -> dict[str, Any]:
    values = parse_options(options, {option.id: typed.get(option.id) for option in options})
    if values.get("name") == "":
        raise RulesError("Give it a name.", "name")
    return {name: 0 if value is None else value for name, value in values.items()}


def custom_item(kind: str, typed: Mapping[str, Any]) -> Item:
    return ITEM_TYPES[kind].read(_values(CUSTOM_OPTIONS[kind], typed), located=False)


def edited_item(item: Item, typed: Mapping[str, Any]) -> Item:
    return item.read(item.model_dump() | _values(edit_options(item), typed), located=False)
