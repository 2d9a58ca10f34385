"""A fire that burns on.

Its Intensity is the rounds that its condition has left. So burning down and being doused are both ageing, and any of
them can be undone by itself.
"""

from rules.conditions import ROUND, Condition, Effect, after
from rules.dice import Dice
from rules.results import Line, Result
from rules.silhouette import body
from rules.silhouette.house import Rules
from rules.silhouette.resolving.harm import DAMAGE_DICE, Harm
from rules.silhouette.sheet import DEAD, Sheet

_HIGHEST_DIE = 6
_ROUNDS_SHOWN = 10  # of a long stretch. After these, only a round that does harm is shown


def kindling(target: Sheet, intensity: int) -> list[Effect]:
    if not intensity:
        return []
    fire = Condition(kind=body.BURNING, label="On fire", seconds=intensity * ROUND, source=target.ref)
    return [Effect(target.ref, "catches fire", "harm", (fire,))]


def lowering(bearer: Sheet, amount: int, text: str = "") -> Effect:
    fires = tuple(fire.id for fire in bearer.having(body.BURNING))
    return Effect(bearer.ref, text, age=fires, seconds=amount * ROUND)


def _is_past_harm(bearer: Sheet, intensity: int) -> bool:
    gone = bearer.having(DEAD) if bearer.kind == "person" else body.is_destroyed(bearer)
    return bool(gone) or intensity < 1


def _one_round(flames: Harm, bearer: Sheet, intensity: int, dice: Dice) -> tuple[list[Line], list[Effect]]:
    thrown = DAMAGE_DICE.throw(dice)
    damage = intensity * thrown.total
    revealed = (bearer.ref,)
    rolled = Line(
        f"Fire on {bearer.name}", thrown.total, dice=thrown.line.dice, reveals_stats_of=revealed, headline=True
    )
    working = f"Burning on (default): Intensity {intensity} × {thrown.total}"
    return [rolled, flames.damage_line(bearer, damage, working, revealed)], flames.effects("", bearer, damage)


def burning(bearer: Sheet, rounds: int, rules: Rules, dice: Dice) -> Result:
    """What the hottest fire on the bearer does in so many rounds. Time itself takes 1 a round off its Intensity."""
    lines: list[Line] = []
    effects: list[Effect] = []
    flames = Harm("burn", 0, object_scale=rules.object_scale)
    hurt, intensity = bearer, body.fire_intensity(bearer)
    for passed in range(rounds):
        is_shown = passed < _ROUNDS_SHOWN
        can_harm = bool(flames.effects("", hurt, max(0, intensity) * _HIGHEST_DIE))
        if _is_past_harm(hurt, intensity) or not (is_shown or can_harm):
            break
        working, harm = _one_round(flames, hurt, intensity, dice)
        if is_shown or harm:
            lines += working
        for effect in harm:
            effects.append(effect)
            hurt = hurt.with_conditions(after(hurt.conditions, effect, 0))
        intensity -= rules.fire_fades
    if rounds and rules.fire_fades > 1:
        effects.append(lowering(bearer, min(body.fire_intensity(bearer), (rules.fire_fades - 1) * rounds)))
    return Result(lines=tuple(lines), effects=tuple(effects))
