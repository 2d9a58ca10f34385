"""Getting into a vehicle, and out of it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import ONE, WAIVE, Action, Step
from rules.conditions import ABOARD, ENCOUNTER, Condition, Effect, ending
from rules.crews import GET_IN, vehicle_ridden
from rules.errors import Refused
from rules.places import POSITION, Position, putting
from rules.silhouette import body
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.sheet import Sheet

GETS_IN = "gets in"


def _breaches_if_elsewhere(passenger: Sheet, vehicle: Sheet) -> Iterator[str]:
    """Out of an encounter they simply walk over."""
    positions = passenger.having(POSITION)
    if positions and passenger.having(ENCOUNTER) and positions[-1].key != vehicle.having(POSITION)[-1].key:
        yield f"{passenger.name} must go to {vehicle.name} first."


def _get_in(scene: SilhouetteScene) -> Step:
    """Neither the effect nor the condition names the vehicle, which may be hidden from someone who sees them."""
    passenger, (vehicle,) = scene.actor, scene.targets
    acting.require_target_kinds(scene, "vehicle", "object", because="only a vehicle or an object takes passengers")
    if body.is_destroyed(vehicle):
        raise Refused(f"{vehicle.name} is destroyed.", "targets")
    if vehicle_ridden(passenger) == vehicle.ref:
        raise Refused(f"{passenger.name} is aboard {vehicle.name} already.", "targets")
    earlier = tuple(seat.id for seat in passenger.having(ABOARD))
    effects = [Effect(passenger.ref, GETS_IN, start=(Condition(kind=ABOARD, aim=vehicle.ref),), end=earlier)]
    if positions := vehicle.having(POSITION):
        effects += scene.enforce_limits(_breaches_if_elsewhere(passenger, vehicle))
        effects.append(putting(passenger, replace(Position.from_condition(positions[-1]), under_way=False)))
    return Step(effects)


def _get_out(scene: SilhouetteScene) -> Step:
    return Step(ending(scene.actor.ref, "gets out", scene.actor.having(ABOARD)))


BOARDING: list[SilhouetteAction] = [
    Action(
        GET_IN,
        "Get into a vehicle",
        "Without a roll",
        "Ride in the target as a passenger. You can then fire its weapons.",
        _get_in,
        lambda sheet, rules: [WAIVE],
        targets=ONE,
        offered=acting.is_person,
        rolls=False,
        target_kinds=("vehicle",),
        ruling="It takes no action. The GM says who fits, and what a hit on the vehicle does to those inside.",
    ),
    Action(
        "get-out",
        "Get out of the vehicle",
        "Without a roll",
        "Stop being a passenger.",
        _get_out,
        offered=lambda sheet: bool(sheet.having(ABOARD)),
        rolls=False,
    ),
]
