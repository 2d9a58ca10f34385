"""Going to a place on foot, in the air or at the wheel, and choosing a pace."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from rules.actions import WAIVE, Action, Step
from rules.conditions import ABOARD, ENCOUNTER, ending
from rules.courses import Way, in_metres
from rules.moving import DRIVE, GO_TO, GROUP, MOVE, PUT, Move, arriving, chosen_way
from rules.options import Choice, Number, Option
from rules.silhouette import paces, psionics
from rules.silhouette.house import Rules
from rules.silhouette.paces import PACE, PACES, SPRINTING, STILL, WALKING
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.sheet import Sheet
from rules.values import counted

AS_NEEDED = "as-needed"
_VERBS = {"walking": "walks", "jogging": "jogs", "running": "runs", "sprinting": "sprints"}
_SPEED = Number("speed_m", "Metres a round", 1, 100_000, False, on_card=False, help="Leave it empty to arrive at once.")


def _pace_option(sheet: Sheet, rules: Rules) -> Choice:
    speeds = paces.speeds(sheet, rules)
    choices = {pace: f"{PACES[pace]} · {in_metres(speed)} a round" for pace, speed in speeds.items()}
    is_asked = acting.is_person(sheet) and bool(sheet.having(ENCOUNTER))
    return Choice("pace", "Pace", {AS_NEEDED: "As fast as needed"} | choices, offered=is_asked, on_card=False)


def _options(sheet: Sheet, rules: Rules) -> list[Option]:
    speed = replace(_SPEED, offered=not acting.is_person(sheet) and _is_fighting(sheet))
    return [GO_TO, _pace_option(sheet, rules), speed, PUT, WAIVE]


def _speeds_left(sheet: Sheet, rules: Rules) -> dict[str, float]:
    """A sprint allows no attack, so an attack allows no sprint."""
    speeds = paces.speeds(sheet, rules)
    if acting.has_attacked(sheet):
        speeds.pop(SPRINTING, None)
    return speeds


def _breaches_if_attacked(actor: Sheet, pace: str) -> Iterator[str]:
    if pace == SPRINTING and acting.has_attacked(actor):
        yield f"{actor.name} has attacked this round, which allows no sprint."


def _summary(sheet: Sheet, rules: Rules) -> str:
    if not (acting.is_person(sheet) and sheet.having(ENCOUNTER)):
        return "To a place"
    return f"Up to {in_metres(max(_speeds_left(sheet, rules).values()))} a round"


def _is_fighting(sheet: Sheet) -> bool:
    return bool(sheet.having(ENCOUNTER) or (sheet.driver and sheet.driver.having(ENCOUNTER)))


def _outlook(way: Way, how: str, now: float, speed: float) -> str:
    heading = f"{in_metres(way.metres)} to {way.goal.name} · {how}"
    if now >= way.metres:
        return f"{heading} · arrives this round"
    return f"{heading} · {in_metres(now)} now, then {counted(ceil(round((way.metres - now) / speed, 3)), 'more round')}"


def _drive(scene: SilhouetteScene, way: Way) -> Move:
    speed, verb = scene[_SPEED.id], "drives" if acting.is_person(scene.actor) else "goes"
    if not (speed and way.metres and _is_fighting(scene.actor)):
        return arriving(scene, verb)
    position, text = way.position_after(speed, under_way=True), f"{verb} {way.words_after(speed)}"
    outlook = _outlook(way, f"{in_metres(speed)} a round", speed, speed)
    return Move(way.effects(position, text, told_of=scene.actor.ref), outlook=[outlook])


def _warnings_if_aboard(actor: Sheet) -> list[str]:
    return ["Moving takes you out of the vehicle."] if actor.having(ABOARD) else []


def _stroll(scene: SilhouetteScene) -> Move:
    """Out of an encounter there is no pace, but nobody who moves is immobile."""
    actor, move = scene.actor, arriving(scene)
    immobile = [held for held in actor.having(psionics.STANCE) if held.key == "immobile"]
    effects = [*move.effects, *ending(actor.ref, "", [*actor.having(PACE), *immobile])]
    return Move(effects, outlook=[*move.outlook, *_warnings_if_aboard(actor)])


def _at_a_pace(scene: SilhouetteScene, way: Way, breaches: list[str]) -> Move:
    """The pace is for all that they cover in the round, so two short moves cost the same as one long one."""
    actor, speeds = scene.actor, paces.speeds(scene.actor, scene.rules)
    gone = paces.metres_gone(actor)
    pace = scene["pace"]
    if pace == AS_NEEDED:
        pace = paces.pace_needed(_speeds_left(actor, scene.rules), gone + way.metres)
    breaches += _breaches_if_attacked(actor, pace)
    left = round(speeds[pace] - gone, 1)
    if left <= 0:
        breaches.append(f"{actor.name} has gone {in_metres(gone)} this round, and can go no further {pace}.")
        left = speeds[pace]
    metres, is_flying = min(left, way.metres), bool(paces.flight_speed(actor))
    text = f"{'flies' if is_flying else _VERBS[pace]} {way.words_after(metres)}"
    effects = [
        *scene.enforce_limits(breaches),
        *way.effects(way.position_after(metres, under_way=True), text),
        paces.keeping(actor, pace, metres=gone + metres),
    ]
    outlook = [_outlook(way, f"Flying, as if {pace}" if is_flying else PACES[pace], metres, speeds[pace])]
    outlook += _warnings_if_aboard(actor)
    if pace == SPRINTING:
        outlook.append("A sprint allows no attack this round.")
    if paces.is_lame(actor) and not is_flying:
        outlook.append("Lame: no pace above a walk.")
    return Move(effects, outlook=outlook)


def _move(scene: SilhouetteScene) -> Move:
    actor, way = scene.actor, chosen_way(scene)
    if scene[PUT.id]:
        return arriving(scene)
    breaches = list(acting.breaches_if_down(actor))
    if scene.vehicle:
        breaches += acting.breaches_if_down(scene.vehicle)
    if scene.vehicle or not acting.is_person(actor):
        move = _drive(scene, way)
    elif not actor.having(ENCOUNTER):
        move = _stroll(scene)
    elif way.metres:
        return _at_a_pace(scene, way, breaches)
    else:
        move = arriving(scene)
    return replace(move, effects=[*scene.enforce_limits(breaches), *move.effects])


def _breaches_of_pace(actor: Sheet, rules: Rules, pace: str) -> Iterator[str]:
    speeds, gone = {STILL: 0.0} | paces.speeds(actor, rules), paces.metres_gone(actor)
    if pace == STILL and psionics.maintains(actor, psionics.FLIGHT):
        yield f"{actor.name} is flying, and must land to keep still."
    elif pace not in speeds:
        yield f"{actor.name} cannot go as fast as that."
    elif gone > speeds[pace]:
        yield f"{actor.name} has gone {in_metres(gone)} this round, which is too far for that."
    yield from _breaches_if_attacked(actor, pace)


def _change_pace(scene: SilhouetteScene) -> Step:
    actor, pace = scene.actor, scene["pace"]
    costs = scene.enforce_limits(_breaches_of_pace(actor, scene.rules, pace))
    return Step([*costs, replace(paces.keeping(actor, pace), text=f"is now {pace}")])


DRIVING: SilhouetteAction = Action(
    DRIVE,
    "Drive",
    GROUP,
    "Take the vehicle that you drive to a place, with everyone aboard.",
    _move,
    lambda sheet, rules: [GO_TO, replace(_SPEED, offered=_is_fighting(sheet)), PUT, WAIVE],
    offered=acting.is_person,
    rolls=False,
    mounted=True,
    summary=lambda sheet, rules: "With everyone aboard",
    needs_places=True,
    ruling="The GM says how fast a vehicle goes, and when it takes a Pilot roll.",
)
MOVING: list[SilhouetteAction] = [
    DRIVING,
    Action(
        MOVE,
        "Move",
        GROUP,
        "Go to a place. In an encounter the distance sets your pace until your next turn, and the pace sets your "
        "stance. A long way takes more than one round.",
        _move,
        _options,
        rolls=False,
        summary=_summary,
        needs_places=True,
        ruling="Moving takes no action. A passenger who moves gets out, and a vehicle takes everyone aboard.",
    ),
    Action(
        "pace",
        "Change pace",
        "Without a roll",
        "Keep to a pace until you change it or move to a place. It sets your stance too.",
        _change_pace,
        lambda sheet, rules: [Choice("pace", "Pace", PACES, default=paces.pace_of(sheet) or WALKING), WAIVE],
        offered=acting.is_person,
        rolls=False,
    ),
]
