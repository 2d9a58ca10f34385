"""Spending experience, which only Silhouette has."""

from collections.abc import Iterable

from django.db import transaction

from characters.access import CharacterAccess
from characters.models import Character
from characters.services.saving import save_sheet
from characters.storage import load
from rules import sheets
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
    *,
    access: CharacterAccess,
    field: str,
    points: int,
    note: str = "",
    label_seen: str,
    xp_seen: int,
    purchases_seen: int,
) -> None:
    access = access.locked()
    sheet, rules = _spender(access)
    if purchases_seen != len(sheet.purchases):
        raise Refused("Something was bought since this page was shown, so nothing more was. Look again.")
    save_sheet(access, advancement.buy(sheet, rules, field, label_seen, xp_seen, points, note))


@transaction.atomic
def purchase_refund(*, access: CharacterAccess, number: int) -> None:
    access = access.locked()
    sheet, rules = _spender(access)
    save_sheet(access, advancement.refund(sheet, rules, number))


def refunds_between(old: sheets.Sheet, new: sheets.Sheet) -> tuple[list[int], str]:
    """The purchases that an edit refunded, by their places in the ledger and in words."""
    if not (isinstance(old, Sheet) and isinstance(new, Sheet)):
        return [], ""
    numbers = advancement.refunded_between(old, new)
    refunded = [new.purchases[number] for number in numbers]
    labels = ", ".join(dict.fromkeys(purchase.label for purchase in refunded))
    return numbers, f"Refunded {sum(purchase.xp for purchase in refunded)} XP for {labels}." if refunded else ""


def buy_again(sheet: sheets.Sheet, numbers: list[int]) -> sheets.Sheet:
    return advancement.buy_again(sheet, numbers) if isinstance(sheet, Sheet) else sheet


def refuse_debts(withdrawn_condition_ids: Iterable[int]) -> None:
    """Call it in the transaction that takes conditions back. An award that is spent cannot be taken back."""
    affected = Character.objects.filter(conditions__in=list(withdrawn_condition_ids), conditions__kind=advancement.XP)
    characters = list(affected.distinct())
    loaded = load(characters) if characters else {}
    for character in characters:
        if debt := character.game.debt(loaded[character.ref]):
            raise Refused(f"{character} has spent that, and would owe {debt}. Refund purchases under Experience first.")
