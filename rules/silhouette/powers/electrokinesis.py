"""Electrokinesis. Each effect needs, and is capped by, a science of its own."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import MAYBE_ONE, ONE, SOME, Step, no_choices
from rules.conditions import ROUND, Condition, Effect
from rules.options import Number
from rules.results import Line, Term
from rules.silhouette.body import SHUT_DOWN
from rules.silhouette.powers.kinetic import (
    ATTACK,
    DISTANCE,
    ELECTRONICS,
    HOLD,
    PHYSICS,
    VEHICLE,
    hold_contest,
    intensity_left,
    pilot_if_vehicle,
)
from rules.silhouette.psionics import Need
from rules.silhouette.resolving.acting import require_target_kinds, threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.defence import against_force, electrified
from rules.silhouette.resolving.electricity import DAMPENING, HAYWIRE_DAMPENING
from rules.silhouette.resolving.moment import evasion
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import PowerUse, on_success
from rules.silhouette.resolving.rolls import Roll
from rules.silhouette.sheet import Sheet

_PROGRAMMER = Sheet(name="the programmer")
_IF_KNOWN = "If you know it, to see what is left."
_DAMPENING_RULING = "It waits a round for that attack, which uses it up, hit or miss. Several add up."


def _dampening(use: PowerUse, kind: str, amount: int, attack: str) -> Effect:
    (shielded,) = use.targets or [use.actor]
    label = f"Next {attack} dampened by {amount}"
    waiting = Condition(kind=kind, label=label, amount=amount, seconds=ROUND, source=use.actor.ref)
    return Effect(shielded.ref, f"has the next {attack} dampened", start=(waiting,))


@power(
    "electrokinesis.lightning",
    "lightning",
    "Throw a bolt whose Intensity is Strength + margin.",
    ATTACK,
    ONE,
    needs=[PHYSICS],
    replaces_prerequisite=True,
    tactics=no_choices,
    default="A person makes a Health test against the Intensity, and is wounded by how far short it falls. "
    "Armor does not count. The GM says what it does to a vehicle or an object.",
)
def lightning(use: PowerUse) -> Plan:
    dodge = against_force(use.targets[0], use.rules, evasion=evasion(use.scene), surprise=use.number("surprise"))
    return use.plan(contests=[electrified(dodge, use.rules, use.strength, adds_margin=True)])


@power(
    "electrokinesis.dampen",
    "shut down vehicles",
    "Cut the power of vehicles whose Sizes add up to no more than your Strength. Each after the first is −1.",
    HOLD,
    SOME,
    needs=[PHYSICS],
    replaces_prerequisite=True,
    ruling="Against too much Size the dice are thrown and nothing happens.",
    target_kinds=("vehicle", "object"),
)
def dampen(use: PowerUse) -> Plan:
    require_target_kinds(use.scene, "vehicle", "object", because="only a machine can be shut down")
    size = sum(target.size for target in use.targets)
    reveals_stats_of = (use.actor.ref, *(target.ref for target in use.targets))
    use.lines.append(
        Line("Size in all", size, note=f"Strength {use.strength} is the most", reveals_stats_of=reveals_stats_of)
    )

    def shut_down(rolled: Rolled) -> Iterator[Effect]:
        for target in rolled.hits:
            yield Effect(target.ref, "is shut down", "harm", (Condition(kind=SHUT_DOWN, label="Shut down"),))

    contests = [
        replace(hold_contest(use, target), immune=size > use.strength, hinges_on_sheets=True) for target in use.targets
    ]
    return use.plan(shut_down, contests=contests, bonus=[Term("further vehicles", 1 - len(use.targets))])


@power(
    "electrokinesis.dampen-attack",
    "dampen an electrical attack",
    "Take your roll + Strength off the Intensity of the next electrical attack on you, or on the target. "
    "It costs an action, and you may still dodge.",
    [DISTANCE, Number("intensity", "The attack's Intensity", 1, 9999, help=_IF_KNOWN)],
    MAYBE_ONE,
    ruling=_DAMPENING_RULING,
    needs=[PHYSICS],
    replaces_prerequisite=True,
    shelters=True,
)
def dampen_attack(use: PowerUse) -> Plan:
    def dampened(rolled: Rolled) -> Iterator[Line | Effect]:
        if not rolled.success:
            return
        cut = use.strength + rolled.total
        yield use.figure(
            "Intensity lowered by", cut, "", f"Strength {use.strength} + roll {rolled.total}", "lowered_by"
        )
        if use["intensity"] is not None:
            yield intensity_left(use, use["intensity"], rolled.total)
        yield _dampening(use, DAMPENING, cut, "electrical attack")

    return use.plan_that_cannot_fail(dampened)


@power(
    "electrokinesis.dampen-haywire",
    "dampen a Haywire attack",
    "Take your Strength, in vehicle scale, off the Damage Rating of the next Haywire attack on you, or on the target. "
    "It costs an action and needs no roll.",
    [Number("rating", "The attack's Damage Rating", 1, 9999, help=_IF_KNOWN)],
    MAYBE_ONE,
    ruling=f"{_DAMPENING_RULING} The attacker marks a weapon's attack as Haywire.",
    needs=[PHYSICS],
    replaces_prerequisite=True,
    rolls=False,
    joint=True,
    shelters=True,
)
def dampen_haywire(use: PowerUse) -> Step:
    if (rating := use["rating"]) is not None:
        note = f"{rating} − Strength {use.strength}"
        use.lines.append(use.figure("Rating left", max(0, rating - use.strength), "", note, "rating_left"))
    return Step([*use.costs(), _dampening(use, HAYWIRE_DAMPENING, use.strength, "Haywire attack")], use.lines)


@power(
    "electrokinesis.generate",
    "generate",
    "Supply current of Intensity up to Strength + your roll: enough for one vehicle of Size up to your Strength.",
    [DISTANCE],
    needs=[PHYSICS],
    replaces_prerequisite=True,
)
def generate(use: PowerUse) -> Plan:
    def current(rolled: Rolled) -> Iterator[Line | Effect]:
        if not rolled.success:
            return
        intensity = use.strength + rolled.total
        yield use.figure("Intensity", intensity, "", f"Strength {use.strength} + roll {rolled.total}", "intensity")
        yield use.figure("Powers a vehicle up to Size", use.strength, "", "Psychokinetic Strength", "vehicle_size")
        yield use.maintain(detail=f"Intensity {intensity}")

    return use.plan_that_cannot_fail(current)


@power(
    "electrokinesis.operate",
    "operate",
    "Work electrical controls from afar. Anything run by a computer is too fine for this.",
    [DISTANCE, threshold_option(help="The GM sets it by the equipment's complexity."), VEHICLE],
    needs=lambda scene: [ELECTRONICS, *pilot_if_vehicle(scene)],
    replaces_prerequisite=True,
)
def operate(use: PowerUse) -> Plan:
    return use.plan(on_success(use.remark("The equipment obeys."), use.maintain()), threshold=use.threshold_set_by_gm())


@power(
    "electrokinesis.computers",
    "manipulate computers",
    "Alter data, slip past security or seize what a computer runs, against whoever secured it. "
    "The margin says how far you get.",
    [
        DISTANCE,
        Number("security_level", "The programmer's Computer level", 0, 10, default=2),
        Number("security_modifier", "The programmer's attribute", -10, 10, default=0),
    ],
    needs=[Need(("technical-sciences:comput",))],
    replaces_prerequisite=True,
)
def computers(use: PowerUse) -> Plan:
    terms = (Term("attribute", use.number("security_modifier")),)
    security = Roll("The programmer: Computer", None, use.number("security_level"), use.rules.style, terms)
    after_roll = on_success(use.remark("You are in. The margin says how deep."))
    return use.plan(after_roll, contests=[Contest(_PROGRAMMER, replace(security, reveals_stats_of=(use.actor.ref,)))])
