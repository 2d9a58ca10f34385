"""Who drives a vehicle, and who rides in it."""

from rules.conditions import ABOARD
from rules.sheets import Sheet

GET_IN = "get-in"  # the action that makes someone a passenger


def vehicle_ridden(passenger: Sheet) -> str:
    """Its ref, if there is one. Undoing can leave someone aboard two, and then the later counts."""
    seats = passenger.having(ABOARD)
    return seats[-1].aim if seats else ""


def is_crew(person: Sheet, vehicle: Sheet) -> bool:
    drives = vehicle.driver is not None and vehicle.driver.ref == person.ref
    return drives or vehicle_ridden(person) == vehicle.ref
