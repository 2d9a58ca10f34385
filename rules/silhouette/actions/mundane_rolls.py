"""Rolls that take no psionics: skills, attributes and weapons."""

from dataclasses import replace

from rules.actions import ONE, Action
from rules.options import Number, Option
from rules.results import Line, Term
from rules.silhouette import psionics
from rules.silhouette.actions.attacks import MOMENT, RANGE, Blow, attack_plan, clairsentience_option, close_multiplier
from rules.silhouette.actions.reach import ARMS_LENGTH, require_reach
from rules.silhouette.actions.skill_rolls import SKILL_ROLLS, skill_options
from rules.silhouette.actions.weapon_attacks import attack_with_named_weapon
from rules.silhouette.house import Rules
from rules.silhouette.powers.kinetic import SURPRISE
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.moment import AIM
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import on_success
from rules.silhouette.resolving.rolls import Threshold, listed_roll
from rules.silhouette.sheet import Sheet
from rules.silhouette.trait_modifiers import subject_of_skill
from rules.silhouette.traits import OBVIOUS

_RANGED = ("small-arms", "archery", "throwing", "heavy-weapons", "gunnery")
_CLOSE = ("hand-to-hand", "melee")


def _weapon_options(sheet: Sheet, rules: Rules) -> list[Option]:
    return [
        *skill_options(sheet, _RANGED + _CLOSE),
        Number("multiplier", "Damage multiplier", 1, 9999, default=10),
        RANGE,
        clairsentience_option(sheet),
        *MOMENT,
        AIM,
        SURPRISE,
        *acting.roll_options(sheet, subject_of_skill("small-arms")),
    ]


def _weapon(scene: SilhouetteScene) -> Plan:
    return attack_plan(scene, Blow(scene["multiplier"], [psionics.range_term(scene["range"])]))


def _close_options(sheet: Sheet, rules: Rules) -> list[Option]:
    weapon = Number("weapon", "The weapon adds", 0, 999, default=0, help="To your own damage multiplier.")
    return [
        *skill_options(sheet, _CLOSE),
        weapon,
        ARMS_LENGTH,
        *MOMENT,
        SURPRISE,
        *acting.roll_options(sheet, subject_of_skill("melee")),
    ]


def _close(scene: SilhouetteScene) -> Plan:
    require_reach(scene)
    skill = "hand-to-hand" if scene["skill"] == "hand-to-hand" else "melee"
    multiplier, line = close_multiplier(scene.actor, skill, Term("weapon", scene["weapon"]))
    bare_handed = skill == "hand-to-hand" and not scene["weapon"]
    return attack_plan(scene, Blow(multiplier, lines=[line], bare_handed=bare_handed))


def _spot(scene: SilhouetteScene) -> Plan:
    actor, (target,) = scene.actor, scene.targets
    acting.require_target_kinds(scene, "person", because="only a person can be a psionic")
    roll, spent = acting.first_roll(scene, listed_roll(actor, scene.rules, "notice"))
    flaw = target.trait(OBVIOUS)
    rating = flaw.rating if flaw else 0
    # The Rating comes off the threshold, so that the roller's own total does not give it away. That is the same as
    # adding it to the roll only if the total may be below 0.
    roll = replace(roll, stops_at_zero=False)
    terms = (Term("base", 5), Term("Obvious Psionics", -rating))
    needed = Threshold(5 - rating, terms=terms, match_passes=True, reveals_stats_of=(target.ref,))
    seen = Line(
        f"{target.name} is plainly a psionic, or at least uncanny.", reveals_stats_of=(actor.ref,), headline=True
    )
    contest = Contest(target, needed, immune=not flaw, hinges_on_sheets=True)
    return Plan(actor, roll, contests=[contest], costs=spent, after_roll=[on_success(seen)])


_ROLLS: list[SilhouetteAction] = [
    Action(
        "weapon-attack",
        "Weapon attack",
        "Rolls",
        "Shoot or throw something that is not on your sheet, for margin × the multiplier that you give it.",
        _weapon,
        _weapon_options,
        ONE,
        narrowed=attack_with_named_weapon,
        default="The GM gives surprise as a penalty to the defence.",
    ),
    Action(
        "close-attack",
        "Close attack",
        "Rolls",
        "Strike with a fist or whatever is at hand, for margin × your unarmed or armed damage.",
        _close,
        _close_options,
        ONE,
        tactics=lambda sheet: [{"skill": "hand-to-hand"}],
    ),
    Action(
        "spot-psionic",
        "Spot a psionic",
        "Rolls",
        "Notice, plus the Rating of the target's Obvious Psionics, gives them away on 5 or more.",
        _spot,
        lambda sheet, rules: acting.roll_options(sheet, subject_of_skill("notice")),
        ONE,
        target_kinds=("person",),
        ruling="Against someone without the flaw the dice are thrown and nothing is seen.",
    ),
]
MUNDANE_ROLLS: list[SilhouetteAction] = [
    *SKILL_ROLLS,
    *(replace(action, offered=acting.is_person) for action in _ROLLS),
]
