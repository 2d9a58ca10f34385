"""Taking aim. Each round of it is a condition, and an attack or a move ends them all."""

from rules.actions import WAIVE, Action, Step
from rules.conditions import AIMING, ENCOUNTER, ROUND, Condition, Effect
from rules.errors import Refused
from rules.silhouette.house import Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.moment import aim_bonus
from rules.silhouette.sheet import Sheet
from rules.values import signed

AIMED_THIS_ROUND = "aimed-this-round"
ARTICLE = "aiming"


def _aim(scene: SilhouetteScene) -> Step:
    actor, rounds = scene.actor, len(scene.actor.having(AIMING))
    bonus = aim_bonus(scene.rules, rounds + 1)
    if bonus == aim_bonus(scene.rules, rounds):
        raise Refused(f"Aiming gives {signed(bonus)} at most, and {actor.name} has that already.")
    breaches = list(acting.breaches_if_down(actor))
    if actor.having(AIMED_THIS_ROUND):
        breaches.append(f"{actor.name} has aimed this round already.")
    started = [Condition(kind=AIMING, label="Aiming")]
    if actor.having(ENCOUNTER):
        started.append(Condition(kind=AIMED_THIS_ROUND, seconds=ROUND, source=actor.ref))
    aims = Effect(actor.ref, f"takes aim, for {signed(bonus)} on the next shot", start=tuple(started))
    return Step([*scene.enforce_limits(breaches), *acting.takes_an_action(actor), aims])


def _summary(sheet: Sheet, rules: Rules) -> str:
    if bonus := aim_bonus(rules, len(sheet.having(AIMING))):
        return f"{signed(bonus)} so far, of {signed(rules.moment.aim_most)}"
    return f"{signed(rules.moment.aim_per_round)} a round, up to {signed(rules.moment.aim_most)}"


TAKE_AIM: SilhouetteAction = Action(
    "aim",
    "Aim",
    "Without a roll",
    "Spend an action on aiming, once a round. It adds to your next shot, unless you move first.",
    _aim,
    lambda sheet, rules: [WAIVE],
    offered=acting.is_person,
    rolls=False,
    summary=_summary,
    article=ARTICLE,
)
