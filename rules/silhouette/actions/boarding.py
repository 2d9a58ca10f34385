"""Getting into a vehicle, and out of it."""

from rules.actions import ONE, Action, Step
from rules.conditions import ABOARD, Condition, Effect, ending
from rules.crews import vehicle_ridden
from rules.errors import Refused
from rules.silhouette import body
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene


def _get_in(scene: SilhouetteScene) -> Step:
    """Neither the effect nor the condition names the vehicle, which may be hidden from someone who sees them."""
    passenger, (vehicle,) = scene.actor, scene.targets
    acting.require_target_kinds(scene, "vehicle", "object", because="only a vehicle or an object takes passengers")
    if body.is_destroyed(vehicle):
        raise Refused(f"{vehicle.name} is destroyed.", "targets")
    if vehicle_ridden(passenger) == vehicle.ref:
        raise Refused(f"{passenger.name} is aboard {vehicle.name} already.", "targets")
    earlier = tuple(seat.id for seat in passenger.having(ABOARD))
    return Step([Effect(passenger.ref, "gets in", start=(Condition(kind=ABOARD, aim=vehicle.ref),), end=earlier)])


def _get_out(scene: SilhouetteScene) -> Step:
    return Step(ending(scene.actor.ref, "gets out", scene.actor.having(ABOARD)))


BOARDING: list[SilhouetteAction] = [
    Action(
        "get-in",
        "Get into a vehicle",
        "Without a roll",
        "Ride in the target as a passenger. You can then fire its weapons.",
        _get_in,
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
