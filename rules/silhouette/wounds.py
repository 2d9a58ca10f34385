"""Physical wounds, treated and untreated.

Treating a wound puts a timed one in its place, whose seconds are all the healing that it still needs. So time only
ages it, and a Deep Wound is a Flesh Wound as soon as few enough seconds are left, however they passed.
"""

from rules.conditions import Condition
from rules.silhouette.sheet import DEEP_WOUND, FLESH_WOUND, WOUND, Sheet

_TREATED = "treated:"  # a treated wound's key goes on with the seconds left at which it is only a Flesh Wound


def treated(wound: Condition, flesh_seconds: int, deep_seconds: int) -> Condition:
    """`deep_seconds` is the time that a Deep Wound takes to become a Flesh Wound."""
    seconds = flesh_seconds + (deep_seconds if wound.amount >= DEEP_WOUND.amount else 0)
    key = f"{_TREATED}{flesh_seconds}"
    return Condition(kind=WOUND, label="Treated wound", key=key, amount=wound.amount, seconds=seconds)


def is_treated(condition: Condition) -> bool:
    return condition.kind == WOUND and condition.key.startswith(_TREATED)


def seconds_still_deep(wound: Condition) -> int:
    """The healing that a treated wound needs before it is only a Flesh Wound."""
    flesh_seconds = wound.key.removeprefix(_TREATED)
    if wound.amount < DEEP_WOUND.amount or not (wound.seconds and flesh_seconds.isdecimal()):
        return 0
    return max(0, wound.seconds - int(flesh_seconds))


def wounds(sheet: Sheet) -> list[Condition]:
    """Each with the size that it has now."""
    return [
        wound.but(amount=FLESH_WOUND.amount) if is_treated(wound) and not seconds_still_deep(wound) else wound
        for wound in sheet.having(WOUND)
    ]


def wounds_like(sheet: Sheet, like: Condition) -> list[Condition]:
    return [wound for wound in wounds(sheet) if wound.amount == like.amount]


def untreated_wounds(sheet: Sheet) -> list[Condition]:
    return [wound for wound in sheet.having(WOUND) if not is_treated(wound)]


def wound_total(sheet: Sheet) -> int:
    return sum(wound.amount for wound in wounds(sheet))
