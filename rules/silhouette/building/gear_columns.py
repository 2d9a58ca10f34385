"""The columns of a Silhouette roster that list weapons, armor and other gear.

Gear is no field of a sheet, so a cell gives each item as JSON under `carried/KIND/NAME`, which `with_carried` reads.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.columns import Column, NameList, names_in, whole_number
from rules.errors import RulesError
from rules.sheets import Fields, parts, path
from rules.silhouette.gear.armory import ARMOR, WEAPONS
from rules.silhouette.gear.carrying import ITEM_TYPES, kind_of
from rules.silhouette.gear.equipment import ArmorItem, GearItem, Item, Weapon
from rules.silhouette.reference.weapons import armor_figures, weapon_figures
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ORDINARY_SKILLS
from rules.values import Value, folded, slug

CARRIED = "carried"
_QUANTITY = r"\d{1,7}|\d{1,3},\d{3}"
_LISTED = re.compile(
    rf"(?:(?P<before>{_QUANTITY}) ?[x×] )?(?P<name>.+?)(?: \((?P<aside>.*)\))?(?: [x×] ?(?P<after>{_QUANTITY}))?"
)
_WEAPON_FIGURES = {
    "multiplier": re.compile(r"[x×+] ?(\d+)"),
    "base_range_m": re.compile(r"(\d+) ?m"),
    "shots": re.compile(r"(\d+) shots?"),
    "accuracy": re.compile(r"acc(?:uracy)? ([-+]?\d+)"),
    "rate_of_fire": re.compile(r"(?:rof|rate(?: of fire)?) (\d+)"),
}
_ARMOR_FIGURES = {"armor": re.compile(r"(?:armou?r )?(\d+)"), "penalty": re.compile(r"(?:-|penalty -?)(\d+)")}
_SKILL_IDS = {slug(skill.name): id for id, skill in ORDINARY_SKILLS.items()}
_EXAMPLES = {Weapon: "Needler (Small Arms, ×9, 12 m, 20 shots)", ArmorItem: "Riot suit (18, −1)"}


def _figures(aside: str, patterns: Mapping[str, re.Pattern[str]]) -> dict[str, str]:
    """What the brackets after a custom item's name say."""
    figures: dict[str, str] = {}
    for phrase in names_in(folded(aside)):
        found = {name: match[1] for name, pattern in patterns.items() if (match := pattern.fullmatch(phrase))}
        if not found and slug(phrase) in _SKILL_IDS:
            found = {"skill": _SKILL_IDS[slug(phrase)]}
        if not found or found.keys() & figures.keys():
            raise RulesError(f"“{phrase[:40]}” is no figure of it, or repeats one.")
        figures |= found
    return figures


class _Armory:
    """Reads a weapon or a piece of armor: one from the catalogue, one that the GM has shared, or a custom one."""

    def __init__(self, item_type: type[Weapon | ArmorItem], library: Sequence[Value]) -> None:
        self.item_type = item_type
        self.patterns = _WEAPON_FIGURES if item_type is Weapon else _ARMOR_FIGURES
        listed = [item_type(id=id) for id in (WEAPONS if item_type is Weapon else ARMOR)]
        shared = [item for item in library if isinstance(item, Weapon | ArmorItem) and type(item) is item_type]
        self.known = {slug(item.title): item for item in (*shared, *listed)}
        what = "weapon" if item_type is Weapon else "armor"
        self.names = NameList(what, {id: item.title for id, item in self.known.items()})

    def _has_figures(self, aside: str) -> bool:
        return any(pattern.fullmatch(said) for said in names_in(folded(aside)) for pattern in self.patterns.values())

    def _item(self, name: str, aside: str) -> dict[str, Any]:
        if not self._has_figures(aside):
            return self.known[self.names.id(name)].model_dump() | {"note": aside}
        figures, known = _figures(aside, self.patterns), self.known.get(slug(name))
        if known and all(str(getattr(known.stats, figure)) == value.lstrip("+") for figure, value in figures.items()):
            return known.model_dump()
        return {"name": name, **figures}

    def item(self, name: str, aside: str, quantity: int) -> Item:
        """In brackets, figures that are not the catalogue's make a custom item. Anything else is a note."""
        try:
            figures = self._item(name, aside)
        except RulesError as error:
            raise RulesError(f"{error} Write one of your own as “{_EXAMPLES[self.item_type]}”.") from None
        return self.item_type.read(figures | {"quantity": quantity})


def _item_fields(cell: str, read: Callable[[str, str, int], Item]) -> Fields:
    fields = {}
    for listed in names_in(cell, has_thousands=True):
        match = _LISTED.fullmatch(listed)
        assert match  # a name alone fits
        quantity = int((match["before"] or match["after"] or "1").replace(",", ""))
        item = read(match["name"], match["aside"] or "", quantity)
        if (field := path(CARRIED, kind_of(item), folded(item.title))) in fields:
            raise RulesError(f"{item.title} is listed twice. For two, write “{item.title} x2”.")
        fields[field] = item.model_dump_json(exclude_defaults=True)
    return fields


def gear_columns(library: Sequence[Value]) -> dict[str, Column]:
    """By the slug of each heading."""
    weapons, armor = _Armory(Weapon, library), _Armory(ArmorItem, library)

    def read_weapons(cell: str) -> Fields:
        return _item_fields(cell, weapons.item)

    def read_armor(cell: str) -> Fields:
        """A number is the character's own armor. Names are of what it wears."""
        if not re.search(r"[^\W\d]{2}", cell):
            return {"armor": whole_number(cell)}
        return _item_fields(cell, armor.item)

    def gear_item(name: str, note: str, quantity: int) -> Item:
        """A known weapon is a weapon wherever it is listed. Known armor is armor, but only carried."""
        line = {"note": note, "quantity": quantity}
        if weapon := weapons.known.get(slug(name)):
            return Weapon.read(weapon.model_dump() | line)
        if piece := armor.known.get(slug(name)):
            return ArmorItem.read(piece.model_dump() | line | {"worn": False})
        return GearItem.read({"name": name, **line})

    def read_gear(cell: str) -> Fields:
        return _item_fields(cell, gear_item)

    worn = Column("armor_items", lambda cell: _item_fields(cell, armor.item))
    return {
        **dict.fromkeys(("weapon", "weapons", "weapon-s", "weapon-1"), Column("weapons", read_weapons)),
        **{f"weapon-{n}": Column(f"weapons-{n}", read_weapons) for n in range(2, 10)},
        **dict.fromkeys(("armor", "armour"), Column("armor", read_armor)),
        **dict.fromkeys(("armor-worn", "armour-worn", "wears"), worn),
        **dict.fromkeys(("gear", "equipment", "items"), Column("gear", read_gear)),
    }


def is_carried(field: str) -> bool:
    return parts(field)[0] == CARRIED


def with_carried(sheet: Sheet, fields: Fields) -> Sheet:
    """The sheet with the items that these fields hold."""
    lists: dict[str, list[Any]] = {}
    for field, value in fields.items():
        lists.setdefault(parts(field)[1], []).append(json.loads(value))
    checked = Sheet.read({"name": sheet.name, **lists}) if lists else sheet
    return sheet.but(**{kind: getattr(checked, kind) for kind in lists})


def describe_carried(field: str, value: str) -> str:
    item = ITEM_TYPES[parts(field)[1]].read(json.loads(value))
    asides = [item.note]
    if isinstance(item, Weapon):
        asides.insert(0, weapon_figures(item.stats))
    elif isinstance(item, ArmorItem):
        asides = [armor_figures(item.stats), "" if item.worn else "not worn", item.note]
    quantity = f"{item.quantity} × " if item.quantity > 1 else ""
    aside = "; ".join(filter(None, asides))
    return f"{quantity}{item.title} ({aside})" if aside else f"{quantity}{item.title}"
