"""What happens without dice: inner strength, rest, time, and the GM's word on hit points."""

from collections.abc import Sequence

from rules.actions import Action, Step, TableStep
from rules.conditions import DAY, ENCOUNTER, HOUR, PICK, ROUND, Condition, Effect, ageing, clearing
from rules.custom_conditions import CUSTOM_KINDS
from rules.errors import Refused
from rules.options import Choice, Number, Option
from rules.places import POSITION
from rules.psimorphs import acting
from rules.psimorphs.acting import MorphAction, MorphScene
from rules.psimorphs.house import Rules
from rules.psimorphs.rankings import STRENGTHS
from rules.psimorphs.sheet import DAMAGE, DRAIN, Sheet, status


def pool_left(sheet: Sheet, strength: str) -> int:
    return max(0, sheet.pools.get(strength, 0) - sheet.sum_of(acting.SPENT, strength))


def _spend_options(sheet: Sheet, rules: Rules) -> list[Option]:
    pools = {id: f"{name} ({pool_left(sheet, id)} left)" for id, name in STRENGTHS.items()}
    first = next((id for id in sheet.inner_strength if pool_left(sheet, id)), None)
    return [Choice("pool", "Pool", pools, default=first), Number("points", "Points", 1, 99, default=1)]


def _spend(scene: MorphScene) -> Step:
    actor, pool, points = scene.actor, scene["pool"], scene["points"]
    if points > pool_left(actor, pool):
        raise Refused(f"{actor.name} has {pool_left(actor, pool)} {STRENGTHS[pool]} left.", "points")
    spent = Condition(kind=acting.SPENT, key=pool, amount=points)
    return Step([Effect(actor.ref, f"spends {points} {STRENGTHS[pool]}", "cost", (spent,))])


def _set_hp(scene: MorphScene) -> Step:
    change = Condition(kind=DAMAGE, amount=scene.actor.hit_points[0] - scene["hp"])
    if not change.amount:
        raise Refused("Those are the hit points that they have now.", "hp")
    return Step([Effect(scene.actor.ref, f"is set to {scene['hp']} hp", start=(change,))])


STEPS: list[MorphAction] = [
    Action(
        "inner-strength",
        "Spend inner strength",
        "Without a roll",
        "Take points from a pool. They come back on a new day.",
        _spend,
        _spend_options,
        offered=lambda sheet: bool(sheet.pools),
        rolls=False,
        default="The GM sets each pool's size, and says what its points buy.",
    ),
    Action(
        "set-hp",
        "Set hit points",
        "GM",
        "Set what the character has left, by hand.",
        _set_hp,
        lambda sheet, rules: [Number("hp", "Hit points", 0, sheet.hit_points[1], default=sheet.hit_points[0])],
        gm=True,
        rolls=False,
    ),
]


def elapse(sheet: Sheet, due: Sequence[Condition], seconds: int) -> list[Effect]:
    ongoing = sum(c.amount for c in due if c.kind == acting.ONGOING) * (seconds // ROUND)
    hurts = [acting.hurting(sheet, ongoing, what="ongoing damage")] if ongoing and not status(sheet).down else []
    return ageing(sheet.ref, due, seconds) + hurts


def _beyond_mending(sheet: Sheet) -> tuple[str, ...]:
    """A psi morph at 0 hp is only down. An insectobot or a turret is destroyed, and keeps the harm that did it."""
    return (DAMAGE, DRAIN) if sheet.kind != "psi-morph" and status(sheet).down else ()


def _recover(sheet: Sheet, text: str, kept: Sequence[str], seconds: int) -> list[Effect]:
    """The GM's own conditions only run down."""
    lasting_harm = _beyond_mending(sheet)
    over = [
        condition
        for condition in sheet.conditions
        if condition.kind not in (ENCOUNTER, POSITION, PICK, *CUSTOM_KINDS, *kept, *lasting_harm)
    ]
    running_down = ageing(sheet.ref, sheet.having(*CUSTOM_KINDS), seconds)
    return clearing(sheet.ref, "" if lasting_harm else text, over) + running_down


TABLE_STEPS: list[TableStep[Sheet]] = [
    TableStep(
        "pass-time",
        "Let a round pass",
        "Ongoing damage falls, and what lasts a round ends.",
        lambda sheet, _: elapse(sheet, sheet.conditions, ROUND),
        seconds=lambda _: ROUND,
    ),
    TableStep(
        "rest",
        "Rest",
        "Waiting harm is applied, and waiting rolls are dropped. Then those who rest get their hit points back, and "
        "their maintained sciences end. The destroyed stay so.",
        lambda sheet, _: _recover(sheet, "is rested", kept=(acting.USED, acting.SPENT, DRAIN), seconds=HOUR),
        seconds=lambda _: HOUR,
        effects_on_others=lambda sheet: ageing(sheet.ref, sheet.conditions, HOUR),
    ),
    TableStep(
        "new-day",
        "Start a new day",
        "As a rest for everyone, and uses, max hp and inner strength come back.",
        lambda sheet, _: _recover(sheet, "is fresh", kept=(), seconds=DAY),
        seconds=lambda _: DAY,
    ),
]
