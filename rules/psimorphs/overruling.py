"""The harm that a GM can put in the place of a roll's."""

from collections.abc import Mapping
from typing import Any

from rules.actions import Plan
from rules.conditions import Effect
from rules.options import Number
from rules.overruling import Overruling
from rules.psimorphs import acting
from rules.psimorphs.casting import Casting
from rules.psimorphs.house import MAX_HP
from rules.psimorphs.sciences import OFFENSIVE
from rules.psimorphs.sheet import DAMAGE, Sheet
from rules.results import Result


def _own_drain(plan: Plan | None, target: Sheet) -> int:
    """The max hp that this roll's damage costs, by Nanosolvent or a disjoinment."""
    if isinstance(plan, Casting) and plan.type in OFFENSIVE and any(t.ref == target.ref for t in plan.scene.targets):
        return plan.drain(target)
    return 0


class MorphOverruling(Overruling[Sheet]):
    options = [
        Number("damage", "Damage", 0, MAX_HP, help="In place of the roll's. Nanosolvent and the like still apply."),
        Number("healing", "Healing", 0, MAX_HP, help="In place of the roll's."),
        Number("drain", "Further max hp lost for the day", 0, MAX_HP, default=0),
    ]

    def harm_by_hand(self, plan: Plan | None, then: Sheet, now: Sheet, values: Mapping[str, Any]) -> Result:
        damage, drain, effects = values["damage"] or 0, values["drain"], []
        if damage:
            drain += _own_drain(plan, then)
        if damage or drain:
            effects.append(acting.hurting(now, damage, drain))
        if values["healing"]:
            effects.append(acting.healing(now, values["healing"]))
        return Result(effects=tuple(effects))

    def replaces(self, values: Mapping[str, Any], effect: Effect) -> bool:
        if not any(condition.kind == DAMAGE for condition in effect.start):
            return False
        return values["damage" if effect.role == "harm" else "healing"] is not None


OVERRULING = MorphOverruling()
