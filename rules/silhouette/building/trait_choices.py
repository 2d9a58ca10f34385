"""Taking a perk or flaw from the base game's catalogue, at creation or with XP."""

from rules.sheets import path
from rules.silhouette.building.trait_legality import opposites_held
from rules.silhouette.sheet import Sheet
from rules.silhouette.trait_types import TraitType
from rules.silhouette.traits import MAX_TRAIT_NUMBER, TRAITS, Trait


def free_key(sheet: Sheet, kind: TraitType) -> str:
    """The key of the next one taken. One that was bought off keeps its key, so that the purchase can be refunded."""
    if not kind.repeatable:
        return kind.id
    taken = {path("trait", trait.key) for trait in sheet.traits}
    taken.update(field for purchase in sheet.bought for field in purchase.after)
    keys = (Trait(id=kind.id, number=number).key for number in range(1, MAX_TRAIT_NUMBER + 1))
    return next(key for key in keys if path("trait", key) not in taken)


def obstacle(sheet: Sheet, kind: TraitType) -> str:
    """In a few words, why it cannot be taken now."""
    if sheet.trait(kind.id) and not kind.repeatable:
        return "On the sheet"
    if held := opposites_held(sheet, kind.id):
        return f"Not with {TRAITS[held[0]].name}"
    return ""


def higher_prices(sheet: Sheet, kind: TraitType) -> dict[int, str]:
    """The prices at which XP can buy a perk, or raise the one that the character has."""
    held = None if kind.repeatable else sheet.trait(kind.id)
    return {points: means for points, means in kind.prices.items() if not held or points > held.points}
