"""How fast a character is going."""

from collections.abc import Mapping

from rules.conditions import MAINTAIN, ROUND, Condition, Effect
from rules.silhouette.house import SIXTHS, Rules
from rules.silhouette.psionics import FLIGHT, STANCE
from rules.silhouette.sheet import Sheet

PACE = "pace"
STILL, WALKING, JOGGING, RUNNING, SPRINTING = "still", "walking", "jogging", "running", "sprinting"
PACES = {STILL: "Still", WALKING: "Walking", JOGGING: "Jogging", RUNNING: "Running", SPRINTING: "Sprinting"}
_STANCES = {STILL: "immobile", WALKING: "walking"}
_TENTHS = 10  # the amount of a move's pace is the way gone this round, in tenths of a metre


def pace_of(sheet: Sheet) -> str | None:
    """None until they move or choose a pace. A move's pace lasts until their next turn."""
    paces = [held.key for held in sheet.having(PACE) if held.key in PACES]
    return paces[-1] if paces else None


def metres_gone(sheet: Sheet) -> float:
    """In this round."""
    return max((held.amount for held in sheet.having(PACE)), default=0) / _TENTHS


def is_lame(sheet: Sheet) -> bool:
    return sheet.trait("lame") is not None


def flight_speed(sheet: Sheet) -> int:
    """In metres a round, or 0 on the ground."""
    return max((held.amount for held in sheet.having(MAINTAIN) if held.key == FLIGHT), default=0)


def speeds(sheet: Sheet, rules: Rules, *, flying_at: int = 0) -> dict[str, float]:
    """The paces that they can keep, slowest first, in metres a round. Full flight counts as running."""
    movement = rules.movement
    steps = sheet.rating("FIT") + sheet.level("athletics")
    sprint = max(1, movement.sprint_m + movement.sprint_step_m * steps)
    sixths = {WALKING: movement.walking, JOGGING: movement.jogging, RUNNING: movement.running, SPRINTING: SIXTHS}
    on_foot = {pace: round(sprint * share / SIXTHS, 1) for pace, share in sixths.items()}
    if flight := flying_at or flight_speed(sheet):
        return {pace: min(flight, on_foot[pace]) for pace in (WALKING, JOGGING)} | {RUNNING: flight}
    return {WALKING: on_foot[WALKING]} if is_lame(sheet) else on_foot


def pace_needed(speeds: Mapping[str, float], metres: float) -> str:
    """The slowest that covers the distance in a round, or else the fastest."""
    wanted = min(round(metres, 1), max(speeds.values()))
    return next(pace for pace, speed in speeds.items() if speed >= wanted)


def keeping(sheet: Sheet, pace: str, *, metres: float | None = None) -> Effect:
    """Sets the pace and its stance. With the `metres` gone this round it is a move's, and otherwise it is chosen."""
    kept, replaced = Condition(kind=PACE, key=pace, label=PACES[pace]), sheet.having(PACE, STANCE)
    if metres is None:
        replaced = [held for held in replaced if held.seconds is None]
    else:
        kept = kept.but(amount=round(metres * _TENTHS), seconds=ROUND, source=sheet.ref)
    stance = Condition(kind=STANCE, key=_STANCES.get(pace, "combat"))
    return Effect(sheet.ref, "", start=(kept, stance), end=tuple(held.id for held in replaced))
