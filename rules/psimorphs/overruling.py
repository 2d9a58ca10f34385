"""The harm that a GM can put in the place of a roll's."""

from collections.abc import Mapping
from typing import Any

from rules.conditions import Effect
from rules.options import Number
from rules.overruling import Overruling
from rules.psimorphs import acting
from rules.psimorphs.sheet import Sheet

_OPTIONS = [
    Number("damage", "Damage", 0, 9999, help="Leave it empty to keep the harm as it is."),
    Number("healing", "Healing", 0, 9999, default=0),
    Number("drain", "Max hp lost for the day", 0, 9999, default=0),
]


def _effects(sheet: Sheet, options: Mapping[str, Any]) -> list[Effect]:
    damage, drain, healing = options["damage"] or 0, options["drain"], options["healing"]
    hurt = [acting.hurting(sheet, damage, drain)] if damage or drain else []
    return hurt + ([acting.healing(sheet, healing)] if healing else [])


OVERRULING = Overruling(_OPTIONS, _effects, lambda options: options["damage"] is not None)
