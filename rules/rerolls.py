"""Rolling a fumble again once it is in the log. Every other die of the roll keeps its face."""

from dataclasses import replace

from rules.conditions import Effect
from rules.dice import Dice
from rules.errors import Refused
from rules.overruling import MAY_REROLL
from rules.past_rolls import PastRoll, landable, replanned
from rules.results import Result
from rules.scenes import read_scene


class _ReplayedDice:
    """Faces that were thrown before, and fresh ones once those run out."""

    def __init__(self, faces: list[int], fresh: Dice) -> None:
        self._faces, self._fresh = faces, fresh

    def throw(self, count: int, sides: int, by: str | None = None) -> list[int]:
        kept, self._faces = self._faces[:count], self._faces[count:]
        return kept + self._fresh.throw(count - len(kept), sides)


def _dice_without_the_fumble(roll: PastRoll, fresh: Dice) -> Dice:
    """The roller's own throws come first, so the first fumble is theirs."""
    faces, position = list(read_scene(roll.scene).dice or ()), 0
    for line in roll.rolled.lines:
        if line.fumble:
            faces[position : position + len(line.dice)] = fresh.throw(len(line.dice), line.dice[0].sides)
            break
        position += len(line.dice)
    return _ReplayedDice(faces, fresh)


def _came_of_the_dice(effect: Effect) -> bool:
    """Costs stay paid, and so does silent book-keeping that only ended something, such as a readied defence."""
    return effect.role != "cost" and bool(effect.start or effect.text or effect.role == "fall")


def price_of_reroll(roll: PastRoll) -> Effect:
    """It is a cost, so that no later overrule gives it back."""
    if not roll.actor_in_play:
        raise Refused("That character is no longer in play.")
    return replace(roll.game.overruling.reroll_price(roll.sheets_now[roll.actor]), role="cost")


def superseded_positions(roll: PastRoll) -> list[int]:
    """Those of the roll's standing effects that go with the fumble."""
    return [position for position, each in enumerate(roll.standing) if _came_of_the_dice(each.effect)]


def reroll(roll: PastRoll, dice: Dice) -> Result:
    """What the roll comes to in place of its fumble. Its sheets must be rid of the superseded effects."""
    plan, _ = replanned(roll)
    if plan is None:
        raise Refused("Today's rules do not allow this roll, so it cannot be made again.")
    result = plan.resolve(_dice_without_the_fumble(roll, dice))
    return replace(
        result,
        outcome="failure" if result.outcome == "immune" else result.outcome,  # only the verdicts may say why
        lines=tuple(line for line in result.lines if line.label != MAY_REROLL),
        effects=landable(roll, [effect for effect in result.effects if effect.role != "cost"], anchored=False),
    )
