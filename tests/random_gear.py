"""Random changes of gear, as a form would send them. Few names are used, so that they keep running into each other."""

from characters.silhouette.gear import item_version
from rules.silhouette.gear.carrying import kind_of

KIT = {
    "weapons": [{"id": "medium-pistol"}],
    "armor_items": [{"id": "light-flak-vest"}],
    "gear": [{"name": "Medkit", "quantity": 4}],
}
_ADDITIONS = [
    {"change": "pick", "kind": "weapons", "pick": "medium-pistol"},
    {"change": "pick", "kind": "armor_items", "pick": "light-flak-vest"},
    {"change": "create", "kind": "gear", "name": "Medkit", "quantity": 2},
    {"change": "create", "kind": "armor_items", "name": "Light Flak Vest", "armor": 3},
]


def items_of(sheet):
    return [*sheet.weapons, *sheet.armor_items, *sheet.gear]


def random_gear_change(random, sheet, receiver):
    """What to post, and the item that it concerns if the sheet has it already."""
    if not items_of(sheet) or random.random() < 0.15:
        return random.choice(_ADDITIONS), None
    item = random.choice(items_of(sheet))
    which = {"kind": kind_of(item), "item": item.key, "quantity": random.randint(1, item.quantity)}
    change = random.choice(["hand-over"] * 5 + ["remove", "edit", "wear"])
    if change == "edit":
        typed = {name: value for name, value in item.model_dump().items() if value} | {"note": random.choice("ab")}
        return typed | which | {"change": "edit", "was": item_version(item)}, item
    if change == "wear":
        change = random.choice(["put-on", "take-off"])
    return which | {"change": change, "receiver": receiver.pk}, item
