"""What every Psi Morphs action shares: daily uses, the round's three actions, and harm."""

from collections.abc import Iterator

from rules.actions import Action, Scene
from rules.conditions import ACTED, ENCOUNTER, MAX_AMOUNT, ROUND, Condition, Effect
from rules.psimorphs.house import Rules
from rules.psimorphs.sciences import Discipline, Science
from rules.psimorphs.sheet import DAMAGE, DRAIN, Sheet, status

MorphScene = Scene[Sheet, Rules]
MorphAction = Action[Sheet, Rules]

USED, OUTPACED, SPENT = "used", "outpaced", "spent"
# Changes to success points, keyed by what they touch, and to the difficulty of harming someone.
POINTS, ALL, OFFENCE, EXPOSED, DEFENSE = "points", "all", "offence", "exposed", "defense"
ONGOING, DISJOINED = "ongoing", "disjoined"


def uses_left(sheet: Sheet, ability: Science | Discipline) -> int | None:
    return None if ability.uses is None else max(0, ability.uses - sheet.sum_of(USED, ability.id))


def breaches_if_down(actor: Sheet) -> Iterator[str]:
    if status(actor).down:
        yield f"{actor.name} is down."


def _breaches(actor: Sheet, ability: Science | Discipline) -> Iterator[str]:
    yield from breaches_if_down(actor)
    if uses_left(actor, ability) == 0:
        yield f"{ability.name} has no uses left today."
    if actor.having(OUTPACED):
        yield f"{actor.name} loses the first round."
    speeds = [acted.key for acted in actor.having(ACTED)] + [ability.action]
    if len(speeds) > 3:
        yield "That would be a fourth action this round."
    if speeds.count("normal") > 1:
        yield "That would be a second normal action this round."
    if len(speeds) - speeds.count("free") > 2:
        yield "One of a round's three actions must be free."


def action_costs(scene: MorphScene, ability: Science | Discipline) -> list[Effect]:
    actor = scene.actor
    costs = scene.enforce_limits(_breaches(actor, ability))
    if actor.having(ENCOUNTER):
        acted = Condition(kind=ACTED, key=ability.action, seconds=ROUND, source=actor.ref)
        costs.append(Effect(actor.ref, "", "cost", (acted,)))
    return costs


def use_of(actor: Sheet, ability: Science | Discipline) -> list[Effect]:
    if (left := uses_left(actor, ability)) is None:
        return []
    used = Condition(kind=USED, key=ability.id, amount=1)
    return [Effect(actor.ref, f"spends a use, leaving {max(0, left - 1)} today", "cost", (used,))]


def hurting(target: Sheet, amount: int, drain: int = 0, what: str = "damage") -> Effect:
    amount = max(0, min(MAX_AMOUNT, amount))
    conditions, text = [Condition(kind=DAMAGE, amount=amount)], f"takes {amount} {what}"
    if drain:
        conditions.append(Condition(kind=DRAIN, amount=drain, label=f"{drain} max hp lost for the day"))
        text += f" and loses {drain} max hp for the day"
    return Effect(target.ref, text, "harm", tuple(conditions))


def healing(target: Sheet, amount: int) -> Effect:
    return Effect(target.ref, f"is healed by up to {amount} hp", start=(Condition(kind=DAMAGE, amount=-amount),))
