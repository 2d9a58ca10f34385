"""What every attack with a weapon or a fist shares."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.conditions import AIMING, Effect, ending
from rules.options import Choice, Flag
from rules.results import Line, Term, nonzero
from rules.silhouette import body, psionics
from rules.silhouette.actions.skill_rolls import chosen_roll, chosen_skill
from rules.silhouette.gear.protection import armor_penalty
from rules.silhouette.resolving import acting, moment
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.defence import against_force, electrified, haywire
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import breaches_if_barred
from rules.silhouette.sheet import Sheet
from rules.values import signed

RANGE = Choice(
    "range",
    "Range",
    {id: f"{id.replace('-', ' ').capitalize()} ({signed(n)})" for id, n in psionics.RANGE_MODIFIERS.items()},
    default="short",
)
HAYWIRE = Flag("haywire", "A Haywire attack", help="Electrokinesis can dampen it.", rare=True)

MOMENT = (*moment.OF_THE_TARGET, moment.PACE)


def clairsentience_option(sheet: Sheet) -> Flag:
    return Flag("clairsentience", "Aimed by Clairsentience (−1)", offered=sheet.has_power("clairsentience"))


@dataclass(frozen=True)
class Blow:
    """What one attack brings beyond its attacker's skill."""

    multiplier: int
    terms: Sequence[Term] = ()
    lines: Sequence[Line] = ()
    breaches: Sequence[str] = ()
    costs: Sequence[Effect] = ()
    bare_handed: bool = False
    shock: int = 0  # the Intensity of the stunning electricity in a hit


def close_multiplier(wielder: Sheet, skill: str, weapon: Term) -> tuple[int, Line]:
    own, terms = body.close_damage(wielder, skill)
    multiplier = own + weapon.value
    working = terms + nonzero(weapon)
    return multiplier, Line("Damage multiplier", multiplier, terms=working, reveals_stats_of=(wielder.ref,))


def attack_plan(scene: SilhouetteScene, blow: Blow) -> Plan:
    actor, (target, *_) = scene.actor, scene.targets
    roll = chosen_roll(scene, acts=True).plus(*blow.terms)
    roll = roll.plus(*moment.aim_terms(scene), *moment.pace_terms(scene), *moment.light_terms(scene))
    breaches = [*acting.breaches_if_down(actor), *moment.breaches_if_sprinting(scene), *blow.breaches]
    if scene.options.get("clairsentience"):
        roll = roll.plus(Term("aimed by Clairsentience", -1))
        breaches += breaches_if_barred(scene.rules, "clairsentience")
    if not blow.bare_handed:
        roll = roll.plus(armor_penalty(actor, scene.rules))
    roll, spent = acting.first_roll(scene, roll)
    thrown = chosen_skill(scene).id == "throwing"
    contest = against_force(
        target,
        scene.rules,
        Harm("blow", blow.multiplier),
        evasion=moment.evasion(scene),
        surprise=scene["surprise"],
        thrown=thrown,
    )
    if blow.shock:
        contest = electrified(contest, scene.rules, blow.shock, only_stuns=True)
    if scene.options.get(HAYWIRE.id):
        contest = haywire(contest)
    costs = [*scene.enforce_limits(breaches), *acting.takes_an_action(actor, is_attack=True), *spent, *blow.costs]
    costs += ending(actor.ref, "", actor.having(AIMING), "cost")
    return Plan(actor, roll, contests=[contest], lines=blow.lines, costs=costs)
