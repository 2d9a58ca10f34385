"""What the armor that someone wears does for them, and what it costs them."""

from rules.results import Term
from rules.silhouette.gear.equipment import ArmorItem
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet


def best_worn(sheet: Sheet) -> ArmorItem | None:
    """Only a person wears armor. To a vehicle or an object it is cargo."""
    worn = [item for item in sheet.armor_items if item.worn and sheet.kind == "person"]
    return max(worn, key=lambda item: item.stats.armor, default=None)


def total_armor(sheet: Sheet) -> int:
    best = best_worn(sheet)
    return sheet.armor + (best.stats.armor if best else 0)


def armor_in_words(sheet: Sheet) -> str:
    """Such as "armor 17 (Light Flak Vest 15, and 2 of their own)"."""
    if not (best := best_worn(sheet)):
        return f"armor {sheet.armor}"
    parts = f"{best.title} {best.stats.armor}, and {sheet.armor} of their own" if sheet.armor else best.title
    return f"armor {total_armor(sheet)} ({parts})"


def armor_penalty(sheet: Sheet, rules: Rules) -> Term:
    """On weapon attacks and Defense: that of the most cumbersome piece worn, even if a better one covers it."""
    worn = [item for item in sheet.armor_items if item.worn]
    if not (worn and rules.armor_penalties):
        return Term("armor", 0)
    worst = max(worn, key=lambda item: item.stats.penalty)
    return Term(f"{worst.title} (default)", -worst.stats.penalty)
