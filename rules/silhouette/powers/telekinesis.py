"""Telekinesis."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import ANY, MAYBE_ONE, ONE, no_choices
from rules.conditions import ENCOUNTER, Effect
from rules.courses import carrying_on, destination
from rules.options import Choice, Number, Option
from rules.results import Line, Term, nonzero
from rules.silhouette import body, paces
from rules.silhouette.house import Rules
from rules.silhouette.powers.kinetic import (
    ATTACK,
    ATTACK_TOTAL,
    DISTANCE,
    HOLD,
    READIED_RULING,
    attack_contests,
    defend_with_power,
    hold_contest,
)
from rules.silhouette.psionics import FLIGHT, Need
from rules.silhouette.resolving.acting import SilhouetteScene, threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.defence import size_threshold
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import Factor, PowerUse, on_success, on_success_with_total
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ORDINARY_SKILLS, PSIONIC_SKILLS

_MAX_OBJECTS = 50


@power(
    "telekinesis.strike",
    "strike",
    "Hit with raw force, for margin × Strength damage.",
    ATTACK,
    ONE,
    tactics=no_choices,
)
def strike(use: PowerUse) -> Plan:
    return use.plan(contests=attack_contests(use, Harm("blow", use.strength)))


def _lift(use: PowerUse, target: Sheet, further_objects: Term) -> Contest:
    contest = hold_contest(use, target, further_objects)
    if target.kind == "person" or not body.active_driver(target):
        return contest
    size = size_threshold(target, use.rules, nonzero(further_objects))
    return replace(contest, also_against=use.less_positive_psyche(size))


def _carried(use: PowerUse, rolled: Rolled) -> Iterator[Effect]:
    """In an encounter, a long way goes on as each of the psionic's turns begins."""
    if not (course := use.scene.course):
        return
    for target in rolled.hits:
        way = course.way_of(target.ref)
        if not way.leads(target.ref):
            continue
        metres = use.strength if use.actor.having(ENCOUNTER) else way.metres
        yield from way.effects(way.position_after(metres), f"is carried {way.words_after(metres)}")
        if metres < way.metres:
            yield Effect(target.ref, "", start=(carrying_on(way, use.actor.ref, use.strength),))


@power(
    "telekinesis.move",
    "move",
    "Lift things or people and carry them your Strength in metres a round. Each after the first is 1 harder.",
    [
        destination("Carry to", takes="targets"),
        *HOLD,
        Number("size", "Size, if no target is chosen", 0, 999, default=1, help="Of the largest object."),
        Number("objects", "Objects in all", 1, _MAX_OBJECTS, default=1),
    ],
    ANY,
    ruling="To lift a driven vehicle, you must beat both its Size and its driver.",
)
def move(use: PowerUse) -> Plan:
    more = Term("further objects", max(use.number("objects"), len(use.targets)) - 1)
    speed = use.figure("Carried", use.strength, "m a round", "Psychokinetic Strength", "speed_m")
    after_roll = on_success(speed, use.maintain())
    if use.targets:
        contests = [_lift(use, target, more) for target in use.targets]
        return use.plan(after_roll, lambda rolled: _carried(use, rolled), contests=contests)
    return use.plan(after_roll, threshold=use.threshold([Term("Size", use.number("size")), *nonzero(more)]))


def _flown(use: PowerUse, speed: int) -> list[Effect]:
    """The first round of a flight. The flyer goes on by moving."""
    actor = use.actor
    if not use.scene.course:
        return []
    way = use.scene.course.way_of(actor.ref)
    if not actor.having(ENCOUNTER):
        return way.effects(way.position_after(way.metres), f"flies {way.words_after(way.metres)}")
    gone = paces.metres_gone(actor) + min(speed, way.metres)
    pace = paces.pace_needed(paces.speeds(actor, use.rules, flying_at=speed), gone)
    flight = way.effects(way.position_after(speed, under_way=True), f"flies {way.words_after(speed)}")
    return [*flight, paces.keeping(actor, pace, metres=gone)]


@power(
    FLIGHT,
    "fly",
    "Fly your roll × Strength in metres a round. At speed it counts as running.",
    [destination("Fly to")],
    ruling="No range modifier applies. You count as running until you choose a slower stance.",
)
def fly(use: PowerUse) -> Plan:
    def flight(result: int) -> list[Line | Effect]:
        speed, note = result * use.strength, f"Roll {result} × Strength {use.strength}"
        flying = use.maintain(detail=f"{speed} m a round", amount=speed)
        return [use.figure("Flight", speed, "m a round", note, "speed_m"), flying, *_flown(use, speed)]

    return use.plan(on_success_with_total(flight))


@power(
    "telekinesis.throw",
    "throw",
    "Hurl an object, with Psychokinetic Strength in place of your own.",
    [
        *ATTACK,
        threshold_option("Threshold, if no target is chosen"),
        Number("multiplier", "The object's damage multiplier", 0, 999, default=0, help="Strength is added to it."),
    ],
    MAYBE_ONE,
    needs=[Need(("throwing",), required=False)],
    ruling="Throwing caps your level, and without it you are unskilled.",
    default="The book's throwing rules give range and threshold. A hit does margin × (Strength + the object's own "
    "multiplier).",
)
def throw(use: PowerUse) -> Plan:
    note = "In place of STR, in the book's throwing rules"
    use.lines.append(use.figure("Throwing strength", use.strength, "", note, "throwing_strength"))
    if use.targets:
        return use.plan(
            contests=attack_contests(use, Harm("blow", use.strength + use.number("multiplier")), thrown=True)
        )
    return use.plan(threshold=use.threshold_set_by_gm())


@power(
    "telekinesis.catch",
    "catch",
    "Pluck a thrown object from the air in place of dodging it. It is no help against other attacks.",
    [ATTACK_TOTAL],
    needs=[Need(("defense",), required=False)],
    ruling=f"Defense caps your level, and without it you are unskilled. {READIED_RULING}",
)
def catch(use: PowerUse) -> Plan:
    return defend_with_power(use, "thrown attack", thrown_only=True)


def _skill_options(sheet: Sheet, rules: Rules) -> list[Option]:
    held = {skill.key: f"{skill.title} {skill.level}" for skill in sheet.skills if skill.id not in PSIONIC_SKILLS}
    rest = {id: f"{skill.name} (unskilled)" for id, skill in ORDINARY_SKILLS.items() if not sheet.skill(id)}
    return [Choice("skill", "Skill", held | rest), DISTANCE, threshold_option()]


def _skill_cap(scene: SilhouetteScene, member: Sheet) -> list[Factor]:
    held = [(skill.title, skill.level) for skill in member.skills if skill.key == scene["skill"]]
    return held or [("the lack of that skill", 0)]


@power(
    "telekinesis.skill",
    "use a skill",
    "Do with your mind what a skill does with hands, such as picking a pocket from across the room.",
    _skill_options,
    caps=_skill_cap,
    ruling="The skill caps your level, and without it you are unskilled.",
)
def use_a_skill(use: PowerUse) -> Plan:
    return use.plan(threshold=use.threshold_set_by_gm())
