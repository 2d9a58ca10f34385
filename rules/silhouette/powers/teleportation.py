"""Teleportation."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf

from rules.actions import Action, Step
from rules.conditions import Effect
from rules.courses import CLOCK_HOURS, Way, destination, in_metres
from rules.errors import Refused
from rules.options import Choice, Flag, Number
from rules.places import Position
from rules.results import Die, Line, Outcome
from rules.silhouette.powers.kinetic import ATTACK_TOTAL, READIED_RULING, defend_with_power
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.catalogue import POWERS, power
from rules.silhouette.resolving.contests import success_if
from rules.silhouette.resolving.harm import wounding
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import PowerUse
from rules.silhouette.resolving.rolls import Roll, attribute_roll, fixed_threshold
from rules.silhouette.sheet import LEVEL_BOUND

_PERSON_KG = 70


def _way(use: PowerUse) -> Way | None:
    return use.scene.course.way_of(use.actor.ref) if use.scene.course else None


def _jumping(way: Way, position: Position, text: str) -> list[Effect]:
    """Each who was touched is told of in an effect of their own, which is seen only by those who can see them."""
    own, *others = way.effects(position, text)
    touched = {each.ref for each in way.party if each.goes_with == own.target}
    return [own, *(replace(each, text="is taken along") if each.target in touched else each for each in others)]


def _landing(use: PowerUse, metres: float) -> list[Effect]:
    """On the line to the place, if one was chosen."""
    if not ((way := _way(use)) and metres):
        return []
    return _jumping(way, way.position_after(metres), f"teleports {way.words_after(metres)}")


def _mass_kg(use: PowerUse) -> float:
    """A mass that was left as it came is one person's, so each who is taken along adds as much."""
    way = _way(use)
    given: float = use["mass_kg"]
    if not way or given != _PERSON_KG:
        return given
    touched = [each for each in way.party if each.goes_with == use.actor.ref]
    if any(each.is_thing for each in touched):
        raise Refused("Give the mass of all that goes, as you are taking more than people.", "mass_kg")
    return given * (1 + len(touched))


def _breaches_if_resisted(use: PowerUse) -> Iterator[str]:
    if use.scene.course and use.scene.course.takes_an_opponent:
        yield "Someone that you are taking along would resist, so get hold of them first with an opposed roll."


def _astray(use: PowerUse, rolled: Rolled, base: Fraction, safe: Fraction) -> Iterator[Line | Effect]:
    """A fumble: nothing for a plain jump by sight, and otherwise a random direction."""
    if use["blind"]:
        (face,) = rolled.dice.throw(1, 6)
        metres = 0 if face == 1 else float(face * base)
        note = "A second fumble: you do not move" if face == 1 else f"Die {face} × base range"
        yield replace(use.figure("Astray by", metres, "m", note, "travelled_m"), dice=(Die(face, 6),))
    elif use["boost_dice"]:
        metres = float(min(safe, use["distance_m"] or safe))
        yield use.figure("Astray by", metres, "m", "As far as was meant, or as the range allows", "travelled_m")
    else:
        metres = 0
        yield use.figure("Travelled", 0, "m", "A fumbled jump by sight does not happen", "travelled_m")
    if metres and (way := _way(use)):
        (hour,) = rolled.dice.throw(1, CLOCK_HOURS)
        direction = use.figure("Direction", hour, "o'clock", "Twelve is north. The GM says what is there")
        yield replace(direction, dice=(Die(hour, CLOCK_HOURS),))
        yield from _jumping(way, way.position_astray(metres, hour), f"lands {in_metres(metres)} astray")
    elif metres:
        yield use.remark("The direction is random. The GM says what is there.")


@power(
    "teleportation.jump",
    "jump",
    "Move yourself and what touches you in an instant. Base range is your Strength in metres, less in proportion "
    "above 10 × Strength kilograms, and your roll multiplies it. By sight it is safe; blind, "
    "a fumble sends you astray.",
    [
        destination("Jump to", takes="actor and touched", sets_distance=True),
        # The base range's working gives the mass that counted, with whoever was taken along.
        Number("mass_kg", "Mass in kg, you included", 1, 10_000_000, False, default=_PERSON_KG, on_card=False),
        Number(
            "distance_m", "Distance in metres", 0, 100_000_000, False, help="Leave it empty to see how far you can go."
        ),
        Flag("blind", "Blind: you cannot see the spot"),
        Choice(
            "if_short",
            "If a jump by sight falls short",
            {"approach": "Go as far as is safe", "stay": "Stay"},
            rare=True,
        ),
        Number("boost_dice", "Dice set aside to multiply the range", 0, LEVEL_BOUND, default=0),
    ],
    ruling="No range modifier applies. With every die set aside, the skill roll is unskilled. Boost dice are read as "
    "a roll with no modifiers. A boosted fumble by sight goes the distance that was meant, in a random direction. "
    "On a plan, a twelve-sided die gives that direction as on a clock. Unless you change the mass, each person that "
    "you take along weighs as much as you. Someone of another side comes only if they are down, or if the GM says "
    "that you have hold of them.",
)
def jump(use: PowerUse) -> Plan:
    mass, boost_dice = Fraction(str(_mass_kg(use))), use.number("boost_dice")
    distance = None if use["distance_m"] is None else Fraction(str(use["distance_m"]))
    if use["blind"] and distance is None:
        raise Refused("A blind jump needs its distance named before the roll.", "distance_m")
    if boost_dice > use.level:
        raise Refused(f"You can set aside only the dice of your level applied, which is {use.level}.", "boost_dice")
    base = use.strength * min(Fraction(1), 10 * use.strength / mass)
    note = f"Strength {use.strength}" + (f" × {10 * use.strength} / {_mass_kg(use)} kg" if base < use.strength else "")
    use.lines.append(replace(use.figure("Base range", float(base), "m", note, "base_range_m"), headline=False))

    def arrives(result: int, fumble: bool, boost: int) -> Outcome:
        return success_if(not fumble and (distance is None or base * result * boost >= distance))

    def journey(rolled: Rolled) -> Iterator[Line | Effect]:
        safe = base * rolled.total * rolled.boost
        if rolled.fumble:
            yield from _astray(use, rolled, base, safe)
            return
        note = f"Base range × roll {rolled.total}" + (f" × boost {rolled.boost}" if boost_dice else "")
        yield use.figure("Safe range", float(safe), "m", note, "safe_range_m")
        if distance is None:
            return
        if rolled.success:
            yield use.figure("Travelled", float(distance), "m", "The whole way", "travelled_m")
            yield from _landing(use, inf)
        elif use["blind"] or use["if_short"] == "approach":
            yield use.figure("Fell short, at", float(safe), "m", "On the line to the spot", "travelled_m")
            if safe < distance:  # otherwise it was the GM who made it fail
                yield from _landing(use, float(safe))
        else:
            yield use.figure("Travelled", 0, "m", "Out of reach, so you stay. The action is spent", "travelled_m")

    plan = use.plan(journey, dice_set_aside=boost_dice, breaches=_breaches_if_resisted(use))
    boost = Roll(
        "Boost dice", use.actor.ref, boost_dice, use.rules.style, reveals_stats_of=(use.actor.ref,), can_fumble=False
    )
    return replace(plan, boost=boost if boost_dice else None, judge=arrives)


@power(
    "teleportation.dodge",
    "dodge",
    "Blink out of an attack's way.",
    [ATTACK_TOTAL],
    ruling=f"It stands in for a dodge, so you stay at your place. {READIED_RULING}",
)
def dodge(use: PowerUse) -> Plan:
    return defend_with_power(use, "attack", fumble_fails=True)


def _into_object(scene: SilhouetteScene) -> Plan | Step:
    actor = scene.actor
    if scene["solid"]:
        return Step([wounding(actor, "death")])

    def injury(rolled: Rolled) -> Iterator[Effect]:
        if rolled.fumble:
            yield wounding(actor, "death")
        else:
            yield wounding(actor, "flesh" if rolled.success else "deep")

    roll, spent = acting.first_roll(scene, attribute_roll(actor, scene.rules, "PSY"))
    needed = fixed_threshold(scene.rules, 5)

    def survives_well(result: int, fumble: bool, boost: int) -> Outcome:
        return "failure" if fumble else needed.judge(result)

    return Plan(actor, roll, judge=survives_well, lines=[needed.line("threshold")], costs=spent, after_roll=[injury])


POWERS["teleportation.into-object"] = Action(
    "teleportation.into-object",
    "Teleportation: arrive inside something",
    "Psychokinesis",
    "Test PSY against 5. A success leaves a Flesh Wound, a failure a Deep Wound, and a fumble kills.",
    _into_object,
    lambda sheet, rules: [
        Flag("solid", "Wholly inside solid matter: death, with no roll", gm=True),
        *acting.roll_options(sheet),
    ],
    offered=lambda sheet: sheet.has_power("teleportation"),
)
