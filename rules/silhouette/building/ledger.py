"""The XP ledger: whether each purchase is still on the sheet."""

from rules.errors import RulesError
from rules.sheets import Fields, parts
from rules.silhouette.building import costs
from rules.silhouette.building.fields import from_fields, is_note, to_fields
from rules.silhouette.sheet import Purchase, Sheet
from rules.silhouette.skills import ATTRIBUTES

_BOUGHT_IN_STEPS = frozenset({"level", "complexity", "emergency_dice", *ATTRIBUTES})


def _has(fields: Fields, field: str, bought: str) -> bool:
    """A step that was bought is still there under any later steps. Anything else must be just as it was bought."""
    value = fields.get(field, "")
    if parts(field)[0] not in _BOUGHT_IN_STEPS:
        return value == bought
    try:
        return int(value) >= int(bought)
    except ValueError:
        return False


def _skill_points(sheet: Sheet, fields: Fields) -> int:
    return costs.sp_value(from_fields(sheet, {field: value for field, value in fields.items() if value}))


def _stands(sheet: Sheet, fields: Fields, purchase: Purchase) -> bool:
    if not all(_has(fields, field, bought) for field, bought in purchase.after.items() if not is_note(field)):
        return False
    if not any(parts(field)[0] == "trait" for field in purchase.after):
        return True
    # What Psionic Power costs for one skill depends on the other skills that have it.
    try:
        return _skill_points(sheet, fields) - _skill_points(sheet, fields | purchase.before) == purchase.sp
    except RulesError:
        return False


def lapsed_purchases(sheet: Sheet) -> list[int]:
    """The places in the ledger of purchases that are not refunded, though what they bought is gone or changed."""
    if not sheet.bought:
        return []
    fields = to_fields(sheet)
    lapsed: list[int] = []
    for number, purchase in reversed(list(enumerate(sheet.purchases))):
        if purchase.refunded:
            continue
        if _stands(sheet, fields, purchase):
            fields |= purchase.before  # so that earlier purchases are judged without this one
        else:
            lapsed.insert(0, number)
    return lapsed


def marked(sheet: Sheet, numbers: list[int], *, refunded: bool) -> Sheet:
    purchases = [p.but(refunded=refunded) if n in numbers else p for n, p in enumerate(sheet.purchases)]
    return sheet.but(purchases=tuple(purchases))
