"""Who drives a vehicle, and who rides in it."""

from rules.conditions import ABOARD
from rules.places import Layout
from rules.sheets import Sheet

GET_IN = "get-in"  # the action that makes someone a passenger


def vehicle_ridden(passenger: Sheet) -> str:
    """Its ref, if there is one. Undoing can leave someone aboard two, and then the later counts."""
    seats = passenger.having(ABOARD)
    return seats[-1].aim if seats else ""


def is_crew(person: Sheet, vehicle: Sheet) -> bool:
    return is_driver(person, vehicle) or vehicle_ridden(person) == vehicle.ref


def is_at_vehicle(layout: Layout, person: Sheet, vehicle: Sheet) -> bool:
    """Someone who has walked off is not. If either has no place, they count as together."""
    is_placed = layout.spot_of(person.conditions) and layout.spot_of(vehicle.conditions)
    return not is_placed or layout.are_within_touch(person.conditions, vehicle.conditions)


def is_driver(person: Sheet, vehicle: Sheet) -> bool:
    return vehicle.driver is not None and vehicle.driver.ref == person.ref
