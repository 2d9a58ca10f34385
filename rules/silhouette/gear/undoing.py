"""Taking back a change of gear, and keeping every change that came after it.

Changes that only count more or fewer of the same thing can be undone in any order, as long as each later one would
still have had enough to work with. Any other change to a line is undone newest first.
"""

from collections.abc import Collection, Sequence

from rules.errors import Refused
from rules.silhouette.gear.carrying import ItemChange, are_namesakes, namesake, with_quantity
from rules.silhouette.gear.equipment import Item, Weapon
from rules.silhouette.gear.shooting import SHOTS_FIRED, capacity
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet


def _gain(change: ItemChange) -> int:
    return (change.after.quantity if change.after else 0) - (change.before.quantity if change.before else 0)


def _alike(one: Item, other: Item) -> bool:
    return one.but(quantity=other.quantity) == other


def _only_counts(change: ItemChange, item: Item) -> bool:
    return not change.moves_shots and all(_alike(each, item) for each in change.items)


def _same_line(one: ItemChange, other: ItemChange) -> bool:
    return one.holder == other.holder and any(are_namesakes(a, b) for a in one.items for b in other.items)


def _changed_since(sheet: Sheet, item: Item) -> Refused:
    return Refused(f"{sheet.name}'s {item.title} has been changed or passed on since. Undo that first.")


def _fired_since(sheet: Sheet, item: Item) -> Refused:
    return Refused(f"{sheet.name}'s {item.title} has been fired or reloaded since. Undo that first.")


def _recount(sheet: Sheet, change: ItemChange, later: Sequence[ItemChange], fired_since: bool) -> ItemChange:
    item, now = change.item, namesake(sheet, change.item)
    if (now and not _alike(now, item)) or not all(_only_counts(each, item) for each in later):
        raise _changed_since(sheet, item)
    # How many there would be now, and would have been before each later change, had this one never been made.
    quantities = [(now.quantity if now else 0) - _gain(change)]
    for each in reversed(later):
        quantities.append(quantities[-1] - _gain(each))
    if min(quantities) < 0:
        raise Refused(f"{sheet.name} has parted with {item.title} since. Undo that first.")
    if fired_since and min(quantities) == 0:
        raise _fired_since(sheet, item)
    return change.but(before=now, after=with_quantity(item, quantities[0]))


def reversal(sheet: Sheet, change: ItemChange, later: Sequence[ItemChange], fired_since: Collection[str]) -> ItemChange:
    """The change that takes this one back, on its holder's sheet as it is now.

    `later` are the changes since that still stand, oldest first, and `fired_since` the keys of the holder's weapons
    that have been fired or reloaded since.
    """
    later = [each for each in later if _same_line(change, each)]
    fired = isinstance(change.after, Weapon) and change.after.key in fired_since
    if _only_counts(change, change.item):
        return _recount(sheet, change, later, fired)
    now = {line for item in change.items if (line := namesake(sheet, item))}
    if later or now != ({change.after} if change.after else set()):
        raise _changed_since(sheet, change.after or change.item)
    if fired and change.after and not (change.before and change.before.key == change.after.key):
        raise _fired_since(sheet, change.after)
    return change.but(before=change.after, after=change.before)


def takes_weapon_away(change: ItemChange, holder: str, key: str) -> bool:
    """Whether the holder was left with no weapon of this key, so that its count of shots can no longer change."""
    had_it = change.holder == holder and isinstance(change.before, Weapon) and change.before.key == key
    return had_it and (change.after is None or change.after.key != key)


def check_unloading(holder: Sheet, key: str, rules: Rules, *, reloaded_since: bool) -> None:
    """Refuses to take back a reload that the weapon's later use built on. `holder` is as they would be without it."""
    for weapon in holder.weapons:
        if weapon.key != key:
            continue
        if reloaded_since:
            raise Refused(f"{holder.name}'s {weapon.title} has been reloaded again since. Undo that first.")
        if 0 < capacity(weapon, rules) < holder.sum_of(SHOTS_FIRED, key):
            raise Refused(
                f"{holder.name}'s {weapon.title} has fired shots since that it would not have had. Undo those first."
            )
