"""The harm that a GM can put in the place of a roll's."""

from collections.abc import Mapping
from typing import Any

from rules.conditions import Effect, ending
from rules.errors import Refused
from rules.options import Choice, Number
from rules.overruling import Overruling
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.harm import Harm, stunning, wounding
from rules.silhouette.sheet import DEEP_WOUND, FLESH_WOUND, WOUND, Sheet

_OPTIONS = [
    Choice(
        "result",
        "Result",
        {
            "keep": "Leave the harm as it is",
            "none": "No harm",
            "flesh": "A Flesh Wound",
            "deep": "A Deep Wound",
            "death": "Dead or destroyed",
            "stun-flesh": "Stunned: a Flesh Wound",
            "stun-deep": "Stunned: a Deep Wound",
            "stun-unconscious": "Knocked out",
            "heal-flesh": "Heal a Flesh Wound",
            "heal-deep": "Heal a Deep Wound",
        },
    ),
    Number("damage", "Or damage", 0, 999_999, help="Psiweb works out the wound, armor included."),
]


def _effects(sheet: Sheet, options: Mapping[str, Any]) -> list[Effect]:
    kind, _, wound = options["result"].rpartition("-")
    if (damage := options["damage"]) is not None:
        if wound not in ("keep", "none"):
            raise Refused("Give a result or damage, not both.", "damage")
        blow = Harm("blow", 1)
        return blow.effects(sheet.ref, sheet, damage)
    if wound in ("keep", "none"):
        return []
    if wound != "death" and not acting.is_person(sheet):
        raise Refused(f"{sheet.name} takes damage, not wounds.", "result")
    if kind != "heal":
        return [stunning(sheet, wound) if kind == "stun" else wounding(sheet, wound)]
    like = FLESH_WOUND if wound == "flesh" else DEEP_WOUND
    if not (held := [wound for wound in sheet.having(WOUND) if wound.amount == like.amount]):
        raise Refused(f"{sheet.name} has no {like.label}.", "result")
    return ending(sheet.ref, f"is healed of a {like.label}", held[:1])


OVERRULING = Overruling(
    _OPTIONS,
    _effects,
    lambda options: options["damage"] is not None or not options["result"].startswith(("keep", "heal")),
)
