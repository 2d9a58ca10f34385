"""Spending experience, which only Silhouette has."""

from django.db import transaction

from characters.access import CharacterAccess
from characters.services.editing import save_sheet
from rules.errors import Refused
from rules.silhouette.building import advancement
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet


def silhouette_person(access: CharacterAccess) -> tuple[Sheet, Rules] | None:
    """The sheet and rules of a character who can have experience."""
    sheet, rules = access.sheet, access.rules
    if isinstance(sheet, Sheet) and isinstance(rules, Rules) and sheet.kind == "person":
        return sheet, rules
    return None


def _spender(access: CharacterAccess) -> tuple[Sheet, Rules]:
    if not (found := silhouette_person(access)):
        raise Refused(f"{access.character} cannot have experience.")
    return found


@transaction.atomic
def purchase_make(
    *, access: CharacterAccess, field: str, points: int, label_seen: str, xp_seen: int, purchases_seen: int
) -> None:
    access = access.locked()
    sheet, rules = _spender(access)
    if purchases_seen != len(sheet.purchases):
        raise Refused("Something was bought since this page was shown, so nothing more was. Look again.")
    save_sheet(access, advancement.buy(sheet, rules, field, label_seen, xp_seen, points))


@transaction.atomic
def purchase_refund(*, access: CharacterAccess, number: int) -> None:
    access = access.locked()
    sheet, rules = _spender(access)
    save_sheet(access, advancement.refund(sheet, rules, number))
