"""What time does to a character: conditions run down, wounds heal, and fire and crumbling do their harm."""

from collections.abc import Sequence
from dataclasses import replace

from rules.conditions import ROUND, Condition, Effect, ageing
from rules.dice import Dice
from rules.results import Result
from rules.silhouette import body
from rules.silhouette.healing import healing
from rules.silhouette.house import Rules
from rules.silhouette.paces import PACE
from rules.silhouette.resolving.fire import burning
from rules.silhouette.resolving.harm import CRUMBLING, crumbling_damage
from rules.silhouette.resolving.thing_damage import worn_down
from rules.silhouette.sheet import Sheet
from rules.silhouette.wounds import is_treated


def elapse(sheet: Sheet, due: Sequence[Condition], seconds: int) -> list[Effect]:
    """A move's pace runs out with nothing said."""
    running_down = [held.but(label="") if held.kind == PACE else held for held in due if not is_treated(held)]
    return ageing(sheet.ref, running_down, seconds) + healing(sheet, due, seconds)


def ongoing_harm(sheet: Sheet, due: Sequence[Condition], seconds: int, rules: Rules, dice: Dice) -> Result:
    rounds, is_burning = seconds // ROUND, any(condition.kind == body.BURNING for condition in due)
    fire = burning(sheet, rounds, rules, dice) if is_burning else Result()
    crumbling = sum(crumbling_damage(sheet, condition) for condition in due if condition.kind == CRUMBLING)
    return replace(fire, effects=(*fire.effects, *worn_down(sheet, crumbling // rules.object_scale, rounds)))
