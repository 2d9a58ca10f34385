"""The editor of a character's gear. It stands in the builder, on a page of its own and in a dialog at the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns.controls import Control, controls, error_without_field
from characters.access import CharacterAccess
from characters.models import Invention, ItemKind, Removal
from characters.seen import ChangedElsewhere
from characters.silhouette.gear import (
    GearLine,
    figures_of,
    gear_lines,
    item_version,
    possible_receivers,
    shared_items,
    silhouette_sheet,
)
from rules.errors import RulesError
from rules.options import Choice, Number, Option
from rules.silhouette.gear.carrying import CATALOGUES, ITEM_TYPES
from rules.silhouette.gear.equipment import Weapon
from rules.silhouette.gear.item_options import CUSTOM_OPTIONS, edit_options
from rules.silhouette.house import Rules
from rules.silhouette.skills import SKILLS

_NOUNS: dict[str, str] = {ItemKind.WEAPON: "weapon", ItemKind.ARMOR: "armor", ItemKind.GEAR: "gear"}
_ICONS: dict[str, str] = {ItemKind.WEAPON: "crosshair", ItemKind.ARMOR: "shield", ItemKind.GEAR: "backpack"}


@dataclass(frozen=True)
class ItemForm:
    change: str  # what it asks the view to do
    controls: Sequence[Control]
    error: RulesError | None
    was: str = ""


@dataclass(frozen=True)
class Pick:
    """Something in the catalogue, or shared with the table."""

    id: str
    title: str
    group: str
    figures: str


@dataclass(frozen=True)
class GearSection:
    kind: str
    title: str
    noun: str
    lines: list[GearLine]
    picks: list[Pick]
    custom_form: ItemForm

    @property
    def icon(self) -> str:
        return _ICONS[self.kind]


@dataclass(frozen=True)
class GearEditor:
    access: CharacterAccess
    asked: Mapping[str, Any] = field(default_factory=dict)  # a request to open an item's form, or one that failed
    error: RulesError | None = None

    @cached_property
    def _lines(self) -> dict[str, list[GearLine]]:
        rules = self.access.rules
        assert isinstance(rules, Rules)
        return gear_lines(silhouette_sheet(self.access.sheet), rules)

    @cached_property
    def shared(self) -> list[Invention]:
        return shared_items(self.access)

    @property
    def removals(self) -> list[Removal]:
        return list(self.access.character.removals.filter(gear__isnull=False))

    @property
    def sections(self) -> list[GearSection]:
        return [
            GearSection(kind, title, _NOUNS[kind], self._lines[kind], self._picks(kind), self._custom_form(kind))
            for kind, title in ItemKind.choices
        ]

    def _picks(self, kind: str) -> list[Pick]:
        picks = [
            Pick(str(invention.pk), invention.item.title, "Shared with this table", figures_of(invention.item))
            for invention in self.shared
            if invention.family == kind
        ]
        for id in CATALOGUES.get(kind, ()):
            item = ITEM_TYPES[kind].read({"id": id})
            group = SKILLS[item.stats.skill].name if isinstance(item, Weapon) else "Armor"
            picks.append(Pick(id, item.title, group, figures_of(item)))
        return picks

    def _form(
        self, change: str, kind: str, options: Sequence[Option], values: Mapping[str, Any], was: str = ""
    ) -> ItemForm:
        error = self.error if (self.asked.get("change"), self.asked.get("kind")) == (change, kind) else None
        shown = controls(options, self.asked if error else values, error, scope=f"{change}-{kind}")
        if error and not isinstance(error, ChangedElsewhere):
            was = self.asked.get("was", was)
        return ItemForm(change, shown, error_without_field(error, shown), was)

    def _custom_form(self, kind: str) -> ItemForm:
        return self._form("create", kind, CUSTOM_OPTIONS[kind], {})

    @cached_property
    def open_line(self) -> GearLine | None:
        """The one whose form for editing or handing over is showing."""
        if self.asked.get("change") not in ("edit", "hand-over"):
            return None
        lines = self._lines.get(self.asked.get("kind", ""), [])
        return next((line for line in lines if line.item.key == self.asked.get("item")), None)

    @cached_property
    def open_form(self) -> ItemForm | None:
        """None if there is nobody to hand the item to."""
        if not (line := self.open_line):
            return None
        item = line.item
        if self.asked["change"] == "edit":
            return self._form("edit", line.kind, edit_options(item), item.model_dump(), item_version(item))
        if not (receivers := {each.ref: each.name for each in possible_receivers(self.access)}):
            return None
        options: list[Option] = [Choice("receiver", "To", receivers)]
        if item.quantity > 1:
            options.append(Number("quantity", f"How many of the {item.quantity:,}", 1, item.quantity, default=1))
        return self._form("hand-over", line.kind, options, {})

    @property
    def stray_error(self) -> RulesError | None:
        """A refusal that no form on show can hold."""
        from_custom_form = self.asked.get("change") == "create" and self.asked.get("kind") in ITEM_TYPES
        return None if from_custom_form or self.open_form else self.error
