"""Rolls that take no psionics: skills, attributes and weapons."""

from collections.abc import Sequence
from dataclasses import replace

from rules.actions import ONE, Action
from rules.options import Choice, Flag, Number, Option
from rules.results import Line, Term, nonzero
from rules.silhouette import body, psionics
from rules.silhouette.actions.skill_rolls import SKILL_ROLLS, chosen_roll, chosen_skill, skill_options
from rules.silhouette.house import Rules
from rules.silhouette.powers.kinetic import SURPRISE
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.defence import against_force
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import breaches_if_barred, on_success
from rules.silhouette.resolving.rolls import Threshold, listed_roll
from rules.silhouette.sheet import Sheet
from rules.silhouette.traits import OBVIOUS
from rules.values import signed

_RANGED = ("small-arms", "archery", "throwing", "heavy-weapons", "gunnery")
_CLOSE = ("hand-to-hand", "melee")


def _attack(scene: SilhouetteScene, multiplier: int, *terms: Term, lines: Sequence[Line] = ()) -> Plan:
    roll, spent = acting.first_roll(scene, chosen_roll(scene, acts=True).plus(*terms))
    thrown = chosen_skill(scene).id == "throwing"
    contest = against_force(
        scene.targets[0], scene.rules, Harm("blow", multiplier), surprise=scene["surprise"], thrown=thrown
    )
    breaches = list(acting.breaches_if_down(scene.actor))
    if scene.options.get("clairsentience"):
        breaches += breaches_if_barred(scene.rules, "clairsentience")
    costs = scene.enforce_limits(breaches) + acting.takes_an_action(scene.actor) + spent
    return Plan(scene.actor, roll, contests=[contest], lines=lines, costs=costs)


def _weapon_options(sheet: Sheet, rules: Rules) -> list[Option]:
    bands = {id: f"{id.replace('-', ' ').capitalize()} ({signed(n)})" for id, n in psionics.RANGE_MODIFIERS.items()}
    return [
        *skill_options(sheet, _RANGED + _CLOSE),
        Number("multiplier", "Damage multiplier", 1, 9999, default=10),
        Choice("range", "Range", bands, default="short"),
        Flag("clairsentience", "Aimed by Clairsentience (−1)", offered=sheet.has_power("clairsentience")),
        SURPRISE,
        *acting.roll_options(sheet),
    ]


def _weapon(scene: SilhouetteScene) -> Plan:
    remote = Term("aimed by Clairsentience", -1 if scene["clairsentience"] else 0)
    return _attack(scene, scene["multiplier"], psionics.range_term(scene["range"]), remote)


def _close_options(sheet: Sheet, rules: Rules) -> list[Option]:
    weapon = Number("weapon", "The weapon adds", 0, 999, default=0, help="To your own damage multiplier.")
    return [*skill_options(sheet, _CLOSE), weapon, SURPRISE, *acting.roll_options(sheet)]


def _close(scene: SilhouetteScene) -> Plan:
    own, terms = body.close_damage(scene.actor, "hand-to-hand" if scene["skill"] == "hand-to-hand" else "melee")
    terms += nonzero(Term("weapon", scene["weapon"]))
    multiplier = own + scene["weapon"]
    return _attack(
        scene,
        multiplier,
        lines=[Line("Damage multiplier", multiplier, terms=terms, reveals_stats_of=(scene.actor.ref,))],
    )


def _spot(scene: SilhouetteScene) -> Plan:
    actor, (target,) = scene.actor, scene.targets
    acting.require_target_kinds(scene, "person", because="only a person can be a psionic")
    roll, spent = acting.first_roll(scene, listed_roll(actor, scene.rules, "notice"))
    flaw = target.trait(OBVIOUS)
    rating = flaw.rating if flaw else 0
    # The Rating comes off the threshold, so that the roller's own total does not give it away. A total is never below
    # 0, so what would take the threshold below 1 must go on the roll after all.
    roll, rating = roll.plus(Term("Obvious Psionics", max(0, rating - 4))), min(4, rating)
    terms = (Term("base", 5), Term("Obvious Psionics", -rating))
    needed = Threshold(5 - rating, terms=terms, match_passes=True, reveals_stats_of=(target.ref,))
    seen = Line(
        f"{target.name} is plainly a psionic, or at least uncanny.", reveals_stats_of=(actor.ref,), headline=True
    )
    return Plan(
        actor, roll, contests=[Contest(target, needed, immune=not flaw)], costs=spent, after_roll=[on_success(seen)]
    )


_ROLLS: list[SilhouetteAction] = [
    Action(
        "weapon-attack",
        "Weapon attack",
        "Rolls",
        "Shoot or throw against the target's defence, for margin × the weapon's multiplier.",
        _weapon,
        _weapon_options,
        ONE,
        tactics=lambda sheet: [{"skill": id} for id in _RANGED if sheet.skill(id)],
        default="The GM gives surprise as a penalty to the defence.",
    ),
    Action(
        "close-attack",
        "Close attack",
        "Rolls",
        "Strike with a fist or a blade, for margin × your unarmed or armed damage.",
        _close,
        _close_options,
        ONE,
        tactics=lambda sheet: [{"skill": id} for id in _CLOSE if sheet.skill(id)] or [{"skill": _CLOSE[0]}],
    ),
    Action(
        "spot-psionic",
        "Spot a psionic",
        "Rolls",
        "Notice, plus the Rating of the target's Obvious Psionics, gives them away on 5 or more.",
        _spot,
        lambda sheet, rules: acting.roll_options(sheet),
        ONE,
        ruling="Against someone without the flaw the dice are thrown and nothing is seen.",
    ),
]
MUNDANE_ROLLS: list[SilhouetteAction] = [
    *SKILL_ROLLS,
    *(replace(action, offered=acting.is_person) for action in _ROLLS),
]
