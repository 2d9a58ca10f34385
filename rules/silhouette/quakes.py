"""The ground that a quake shakes, and what it does to those who stand there."""

import math

from rules.conditions import Condition
from rules.places import Layout, Place
from rules.silhouette import psionics
from rules.silhouette.resolving.rolls import QUAKE
from rules.silhouette.sheet import Sheet
from rules.values import signed

QUAKE_POWER = "geokinesis.quake"
QUAKING_GROUND = "quaking-ground"  # the psionic holds it. Its key is the area, and its amount the penalty
CAUGHT = "is caught in the quake"


def shaken(penalty: int) -> Condition:
    return Condition(kind=QUAKE, label=f"Quake: Agility skills {signed(-penalty)}", amount=penalty, upheld=True)


def quaking_ground(centre: Place, radius_m: float, penalty: int) -> Condition:
    area = f"{centre.ref} {centre.x} {centre.y} {radius_m}"
    return Condition(kind=QUAKING_GROUND, key=area, amount=penalty, upheld=True)


def is_on_quaking_ground(sheet: Sheet, area: str, layout: Layout) -> bool:
    """The area's place says which scene it is in. A file can hold any text for it."""
    place_ref, *figures = area.split(" ")
    try:
        x, y, radius_m = (float(figure) for figure in figures)
    except ValueError:
        return False
    spot = layout.spot_of(sheet.conditions)
    stands = sheet.kind == "person" and not psionics.maintains(sheet, psionics.FLIGHT)
    return bool(stands and spot and place_ref in layout.by_ref and math.dist(spot.point, (x, y)) <= radius_m)
