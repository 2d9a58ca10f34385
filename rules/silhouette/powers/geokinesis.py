"""Geokinesis: a roll to take hold of the material, then a fresh one to use it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil, pi, sqrt
from typing import Any

from rules.actions import ANY, MAYBE_ONE, ONE, SOME, no_choices
from rules.conditions import Condition, Effect
from rules.courses import destination
from rules.options import Choice, Number
from rules.results import Line, Term
from rules.silhouette.house import Rules
from rules.silhouette.powers.kinetic import (
    ATTACK,
    ATTACK_TOTAL,
    DISTANCE,
    HOLD,
    PHYSICS,
    READIED_RULING,
    attack_contests,
    defend_with_power,
    hold_contest,
)
from rules.silhouette.psionics import Need
from rules.silhouette.quakes import CAUGHT, quaking_ground, shaken
from rules.silhouette.resolving.acting import SilhouetteScene, require_target_kinds, threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import PowerUse, on_success, on_success_with_total
from rules.silhouette.resolving.rolls import Threshold
from rules.values import signed

_MATERIALS = {
    "sand": ("Sand or loose dirt", -1),
    "packed-dirt": ("Packed dirt or gravel", 0),
    "clay": ("Clay", 1),
    "soft-stone": ("Soft stone", 2),
    "hard-stone": ("Hard stone or concrete", 3),
    "metal": ("Metal", 4),
}
_EARTH = (
    Choice(
        "material",
        "Material",
        {id: f"{name} ({signed(value)})" for id, (name, value) in _MATERIALS.items()},
        default="packed-dirt",
    ),
    Number("tons", "Tons", 1, 1_000_000, False, default=10, help="+2 for each 10, or part of 10."),
)
_QUAKE_M2_PER_M3 = 10
_SECOND = "Geokinesis, applied"
_BUILDING_NEEDS = {"complex": [PHYSICS], "sculpture": [Need(("craft",))]}


def _material(use: PowerUse) -> Threshold:
    name, hardness = _MATERIALS[use["material"]]
    amount = Term(f"{use['tons']:,} tons", 2 * ceil(use["tons"] / (10 * use.booster)))
    return replace(use.threshold([amount, Term(name.lower(), hardness)]), label="Material", match_passes=True)


@power(
    "geokinesis.pit",
    "pit",
    "Open the ground under a target that fails to dodge.",
    [*_EARTH, *HOLD],
    SOME,
    rolls_twice=True,
)
def pit(use: PowerUse) -> Plan:
    def falls(rolled: Rolled) -> Iterator[Effect]:
        for target in rolled.hits:
            yield Effect(target.ref, "falls into the pit", "harm", (Condition(kind="in-a-pit", label="In a pit"),))

    return use.plan(
        falls, threshold=_material(use), contests=[hold_contest(use, t) for t in use.targets], second_roll=_SECOND
    )


@power(
    "geokinesis.wall",
    "wall",
    "Throw up a bank of earth in an attack's way.",
    [*_EARTH, DISTANCE, ATTACK_TOTAL],
    rolls_twice=True,
    ruling=READIED_RULING,
)
def wall(use: PowerUse) -> Plan:
    return defend_with_power(use, "attack", threshold=_material(use))


@power(
    "geokinesis.crush",
    "crush",
    "Bring earth down on a target, for margin × Strength damage.",
    [*_EARTH, *ATTACK],
    ONE,
    rolls_twice=True,
    tactics=no_choices,
)
def crush(use: PowerUse) -> Plan:
    return use.plan(
        threshold=_material(use), contests=attack_contests(use, Harm("blow", use.strength)), second_roll=_SECOND
    )


def _builder(scene: SilhouetteScene) -> list[Need]:
    return _BUILDING_NEEDS.get(scene["work"], [])


@power(
    "geokinesis.build",
    "build",
    "Raise a mound, a bridge or a statue. A complex structure needs Physical Sciences, and a work of art needs Craft.",
    [
        *_EARTH,
        DISTANCE,
        Choice(
            "work",
            "Work",
            {
                "simple": "A mound or a plain span",
                "complex": "A complex structure",
                "sculpture": "Sculpture or landscaping",
            },
        ),
        threshold_option("Threshold for the work"),
    ],
    needs=_builder,
    rolls_twice=True,
)
def build(use: PowerUse) -> Plan:
    work = replace(use.threshold_set_by_gm(), label="The work")
    use.lines.append(work.line())
    plan = use.plan(on_success(use.remark("It stands.")), threshold=_material(use), second_roll=_SECOND)
    return replace(plan, judge=lambda total, fumble, boost: work.judge(total))


@power(
    "geokinesis.damage-structure",
    "damage a structure",
    "Shake a building apart, for your roll × Strength structural damage every round that you keep it up. "
    "It does nothing to vehicles or machines.",
    [*_EARTH, DISTANCE],
    MAYBE_ONE,
    rolls_twice=True,
    ruling="Each round's damage is graded against the armor that is left. "
    "A screen comes off your Strength, in each round that it is up.",
    target_kinds=("object",),
)
def damage_structure(use: PowerUse) -> Plan:
    require_target_kinds(use.scene, "object", because="this power breaks only structures")

    def crumble(result: int) -> Iterator[Line | Effect]:
        damage = result * use.strength
        note = f"Roll {result} × Strength {use.strength}"
        yield use.figure("Structural damage", damage, "a round", note, "structural_damage")
        yield use.maintain(detail=f"{damage} a round")

    shaking = Harm("crumble", use.strength, object_scale=use.rules.object_scale)
    contests = [Contest(target, Threshold(0, "Any damage"), harm=shaking) for target in use.targets]
    return use.plan(on_success_with_total(crumble), threshold=_material(use), contests=contests, second_roll=_SECOND)


def _quake_radius_m(options: Mapping[str, Any], rules: Rules) -> float:
    return sqrt(options["tons"] / rules.movement.earth_tons_m3 * _QUAKE_M2_PER_M3 / pi)


@power(
    "geokinesis.quake",
    "quake",
    "Make the ground ripple. While you keep it up, everyone on it loses a third of your Strength from Agility skills. "
    "A cubic metre of earth covers 10 square metres.",
    [destination("Centred on", takes="nobody", radius_m=_quake_radius_m, sets_distance=True), *_EARTH, DISTANCE],
    ANY,
    rolls_twice=True,
    ruling="The penalty is rounded down, and only the worst quake counts. Choose as targets all who stand in it. "
    "On a plan it also catches whoever stands in its area or moves into it, you included.",
    target_kinds=("person",),
)
def quake(use: PowerUse) -> Plan:
    require_target_kinds(use.scene, "person", because="a quake hinders only people")
    penalty = use.strength // 3
    caught, ground = [target.ref for target in use.targets], []
    if course := use.scene.course:
        caught += [ref for ref in course.in_area if ref not in caught]
        note = f"{use['tons']:,} tons, at {use.rules.movement.earth_tons_m3} a cubic metre (default)"
        radius_m = _quake_radius_m(use.scene.options, use.rules)
        use.lines.append(use.figure(f"Around {course.goal.name} for", radius_m, "m", note, "radius_m"))
        ground.append(Effect(use.actor.ref, "", start=(quaking_ground(course.goal, radius_m, penalty),)))
    results: list[Line | Effect] = [
        use.figure("Agility penalty", penalty, "", f"Strength {use.strength} / 3, rounded down", "penalty"),
        use.maintain(),
        *ground,
        *(Effect(ref, CAUGHT, "harm", (shaken(penalty),)) for ref in caught),
    ]
    return use.plan(on_success(*results), threshold=_material(use), second_roll=_SECOND)
