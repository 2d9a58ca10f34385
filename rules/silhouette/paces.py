"""How fast a character is going."""

from rules.silhouette.sheet import Sheet

PACE = "pace"
STILL, WALKING, JOGGING, RUNNING, SPRINTING = "still", "walking", "jogging", "running", "sprinting"
PACES = {STILL: "Still", WALKING: "Walking", JOGGING: "Jogging", RUNNING: "Running", SPRINTING: "Sprinting"}


def pace_of(sheet: Sheet) -> str | None:
    """None until they move or choose a pace. A move's pace lasts until their next turn."""
    paces = [held.key for held in sheet.having(PACE) if held.key in PACES]
    return paces[-1] if paces else None
