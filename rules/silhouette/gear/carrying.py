"""Changing what characters carry: adding, editing, wearing, removing and handing over.

Each function returns a `GearStep` and changes nothing itself. A weapon's shots are conditions, which the step's effects
move or end. Of several weapons of one name, one is in use and the rest are fully loaded.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any, Self

from pydantic import Field, model_validator

from rules.conditions import Condition, Effect
from rules.errors import Refused, RulesError
from rules.silhouette.gear import shooting
from rules.silhouette.gear.armory import ARMOR, WEAPONS
from rules.silhouette.gear.equipment import (
    MAX_ARMOR_ITEMS,
    MAX_GEAR,
    MAX_QUANTITY,
    MAX_WEAPONS,
    ArmorItem,
    GearItem,
    Item,
    Weapon,
)
from rules.silhouette.sheet import Sheet
from rules.values import NAME_LENGTH, Label, Value, folded

ITEM_TYPES: dict[str, type[Item]] = {"weapons": Weapon, "armor_items": ArmorItem, "gear": GearItem}  # by sheet list
CATALOGUES: dict[str, Collection[str]] = {"weapons": WEAPONS, "armor_items": ARMOR}
_KINDS = {item_type: kind for kind, item_type in ITEM_TYPES.items()}
_LIMITS = {
    "weapons": (MAX_WEAPONS, "weapons"),
    "armor_items": (MAX_ARMOR_ITEMS, "pieces of armor"),
    "gear": (MAX_GEAR, "other things"),
}


def kind_of(item: Item) -> str:
    return _KINDS[type(item)]


class ItemChange(Value):
    """One line of one character's gear, before and after. It is None while the line is not there."""

    holder: Label
    before: Item | None = None
    after: Item | None = None
    moves_shots: bool = Field(default=False, description="Shots that had been fired came or went with it.")
    position: int | None = Field(default=None, ge=0, le=10**9, description="Where the line stood in its list.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if len({type(item) for item in self.items}) != 1:
            raise ValueError("A change of gear concerns one kind of item")
        return self

    @property
    def item(self) -> Item:
        return self.items[0]

    @property
    def items(self) -> list[Item]:
        return [item for item in (self.before, self.after) if item]


@dataclass(frozen=True)
class GearStep:
    title: str  # what anyone at the table could see, so it names no item
    changes: Sequence[ItemChange]
    effects: Sequence[Effect]  # one for each character. It names nobody else, as they may be hidden
    is_visible: bool = False  # onlookers would see it happen
    drops_item: bool = False  # so only undoing its entry can bring that back


def held(sheet: Sheet, kind: str) -> tuple[Item, ...]:
    items: tuple[Item, ...] = getattr(sheet, kind)
    return items


def find(sheet: Sheet, kind: str, key: str) -> Item:
    for item in held(sheet, kind):
        if item.key == key:
            return item
    raise Refused(f"{sheet.name} no longer has that.")


def are_namesakes(one: Item, other: Item) -> bool:
    return type(one) is type(other) and folded(one.title) == folded(other.title)


def namesake(sheet: Sheet, item: Item) -> Item | None:
    return next((other for other in held(sheet, kind_of(item)) if are_namesakes(item, other)), None)


def with_quantity(item: Item, quantity: int) -> Item | None:
    if quantity > MAX_QUANTITY:
        raise Refused(f"That would make more than {MAX_QUANTITY:,} of {item.title}.", "quantity")
    return item.but(quantity=quantity) if quantity else None


def with_changes(sheet: Sheet, changes: Iterable[ItemChange]) -> Sheet:
    """The sheet after those of the changes that are its own."""
    for change in changes:
        if change.holder != sheet.ref:
            continue
        kind = kind_of(change.item)
        items: list[Item | None] = list(held(sheet, kind))
        if change.before:
            items[items.index(change.before)] = change.after
        else:
            items.append(change.after)
        most, plural = _LIMITS[kind]
        if len(items) > most:
            raise Refused(f"{sheet.name} can carry at most {most} different {plural}.")
        sheet = sheet.but(**{kind: tuple(filter(None, items))})
    return sheet


def shots_fired(sheet: Sheet, item: Item) -> list[Condition]:
    return shooting.shots_fired(sheet, item) if isinstance(item, Weapon) else []


def _ids(conditions: Iterable[Condition]) -> tuple[int, ...]:
    return tuple(condition.id for condition in conditions)


def _moved_to(item: Item, fired: Iterable[Condition]) -> tuple[Condition, ...]:
    return tuple(condition.but(id=0, key=item.key) for condition in fired)


def described(item: Item) -> str:
    return item.title if item.quantity == 1 else f"{item.quantity:,} × {item.title}"


def _figures(item: Item) -> dict[str, Any]:
    if isinstance(item, GearItem):
        return {}
    return {name: figure for name, figure in asdict(item.stats).items() if name != "name"}


def _stacked(had: Item, more: Item) -> Item | None:
    """Both as one line that keeps both notes, or None if they are not the same thing."""
    if _figures(had) != _figures(more):
        return None
    note = had.note if more.note in had.note else "; ".join(filter(None, [had.note, more.note]))
    try:
        return had.read(had.model_dump() | {"quantity": had.quantity + more.quantity, "note": note})
    except RulesError:  # too many, or too long, for one line
        return None


def _numbered(sheet: Sheet, item: Item) -> Item:
    """The item under a name that the sheet does not have, such as "Knife (2)"."""
    data = item.model_dump(exclude={"id"}) | _figures(item)
    suffixes = (f" ({number})" for number in count(2))
    renamed = (item.read(data | {"name": item.title[: NAME_LENGTH - len(suffix)] + suffix}) for suffix in suffixes)
    return next(each for each in renamed if not namesake(sheet, each))


def _has_room(sheet: Sheet, item: Item) -> bool:
    most, _ = _LIMITS[kind_of(item)]
    return len(held(sheet, kind_of(item))) < most


def _receiving(sheet: Sheet, item: Item, fired: Sequence[Condition], verb: str) -> tuple[ItemChange, Effect]:
    """What cannot join a line of its name gets its own. A refusal would tell the giver what the receiver has."""
    text, had = f"{verb} {described(item)}", namesake(sheet, item)
    if had and not fired and (stack := _stacked(had, item)):
        return ItemChange(holder=sheet.ref, before=had, after=stack), Effect(sheet.ref, text)
    if had:
        item = _numbered(sheet, item)
        text += f", listed as {item.title}"
    change = ItemChange(holder=sheet.ref, after=item, moves_shots=bool(fired))
    return change, Effect(sheet.ref, text, start=_moved_to(item, fired))


def _parting(sheet: Sheet, item: Item, quantity: int, verb: str) -> tuple[ItemChange, Effect]:
    """The weapon that is in use is the last of its name to go."""
    if not 1 <= quantity <= item.quantity:
        raise Refused(f"{sheet.name} has only {item.quantity:,} of {item.title}.", "quantity")
    left = with_quantity(item, item.quantity - quantity)
    fired = [] if left else shots_fired(sheet, item)
    change = ItemChange(holder=sheet.ref, before=item, after=left, moves_shots=bool(fired))
    return change, Effect(sheet.ref, f"{verb} {described(item.but(quantity=quantity))}", end=_ids(fired))


def add(sheet: Sheet, item: Item, fired: Sequence[Condition] = ()) -> GearStep:
    if isinstance(item, ArmorItem) and sheet.kind != "person":
        item = item.but(worn=False)
    change, effect = _receiving(sheet, item, fired, "gains")
    return GearStep("Change gear", [change], [effect])


def remove(sheet: Sheet, item: Item, quantity: int) -> GearStep:
    change, effect = _parting(sheet, item, quantity, "parts with")
    return GearStep("Change gear", [change], [effect])


def _edit_in_words(old: Item, new: Item) -> str:
    if old.title != new.title:
        return f"changes {described(old)} to {described(new)}"
    if old.but(quantity=new.quantity) == new:
        return f"now has {new.quantity:,} × {new.title}, from {old.quantity:,}"
    return f"changes the details of {described(new)}"


def edit(sheet: Sheet, old: Item, new: Item) -> GearStep:
    if namesake(sheet, new) not in (None, old):
        raise Refused(f"{sheet.name} already has something called {new.title}. Choose another name.", "name")
    fired = shots_fired(sheet, old) if new.key != old.key else []
    change = ItemChange(holder=sheet.ref, before=old, after=new, moves_shots=bool(fired))
    effect = Effect(sheet.ref, _edit_in_words(old, new), start=_moved_to(new, fired), end=_ids(fired))
    return GearStep("Change gear", [change], [effect])


def wear(sheet: Sheet, item: Item, *, worn: bool) -> GearStep:
    if not isinstance(item, ArmorItem):
        raise Refused("Only armor is put on and taken off.")
    if worn and sheet.kind != "person":
        raise Refused("Only a person can wear armor.")
    title, verb = ("Put on armor", "puts on") if worn else ("Take off armor", "takes off")
    change = ItemChange(holder=sheet.ref, before=item, after=item.but(worn=worn))
    return GearStep(title, [change], [Effect(sheet.ref, f"{verb} {item.title}")], is_visible=True)


def hand_over(giver: Sheet, item: Item, quantity: int, receiver: Sheet, *, knows_receiver: bool = True) -> GearStep:
    """Armor arrives to be put on. A receiver with no room drops it, unless the giver may know that and be refused."""
    if giver.ref == receiver.ref:
        raise Refused("Choose someone else to hand it to.", "receiver")
    given, giving = _parting(giver, item, quantity, "hands over")
    handed = item.but(quantity=quantity, worn=False) if isinstance(item, ArmorItem) else item.but(quantity=quantity)
    fired = shots_fired(giver, item) if given.moves_shots else []
    received, receiving = _receiving(receiver, handed, fired, "receives")
    if not (knows_receiver or received.before or _has_room(receiver, item)):
        dropping = Effect(receiver.ref, f"has no room for {described(handed)}, and drops it")
        return GearStep("Hand over", [given], [giving, dropping], is_visible=True, drops_item=True)
    return GearStep("Hand over", [given, received], [giving, receiving], is_visible=True)
