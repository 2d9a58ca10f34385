"""Taking a perk or flaw from the base game's catalogue, at creation or with XP."""

from collections.abc import Mapping
from typing import Any

from rules.errors import RulesError
from rules.options import Choice, Option, Text, parse_options
from rules.sheets import path
from rules.silhouette.building.trait_legality import opposites_held
from rules.silhouette.sheet import Sheet
from rules.silhouette.trait_types import TraitType
from rules.silhouette.traits import BASE_TRAITS, MAX_TRAIT_NUMBER, TRAITS, Trait
from rules.values import NAME_LENGTH, unknown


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


def perk_options(sheet: Sheet, kind: TraitType) -> list[Option]:
    """What is asked of someone who buys this perk with XP."""
    options: list[Option] = []
    if prices := higher_prices(sheet, kind):
        choices = {str(points): f"{points} ({means})" if means else str(points) for points, means in prices.items()}
        options.append(Choice("points", "Points", choices))
    if kind.asks_for_note and (kind.repeatable or not sheet.trait(kind.id)):
        options.append(Text("note", "What it stands for", NAME_LENGTH, default=""))
    return options


def chosen_perk(sheet: Sheet, id: str, typed: Mapping[str, Any]) -> tuple[str, int, str]:
    """The field, the points and the note that those options ask for."""
    if id not in BASE_TRAITS:
        raise RulesError(unknown("perk", id, BASE_TRAITS) + ".")
    options = perk_options(sheet, BASE_TRAITS[id])
    chosen = parse_options(options, {option.id: typed.get(option.id) for option in options})
    return path("trait", free_key(sheet, BASE_TRAITS[id])), int(chosen.get("points", 0)), chosen.get("note", "")
