"""Sets of places that a scene can start from. No rule text gives them, and the GM can change every one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadyPlace:
    name: str
    x: float
    y: float
    cover: str = "none"
    light: str = "good"


@dataclass(frozen=True)
class ReadyLayout:
    """The party starts at its first place, and everyone else at its last."""

    name: str
    places: tuple[ReadyPlace, ...]


READY_LAYOUTS = {
    "room": ReadyLayout(
        "A room",
        (
            ReadyPlace("Doorway", 0, 0, "light"),
            ReadyPlace("Middle", 4, 1),
            ReadyPlace("Window", 5, 3.5),
            ReadyPlace("Desk", 9, 0, "light"),
        ),
    ),
    "street": ReadyLayout(
        "A street",
        (
            ReadyPlace("Corner", 0, 0, "light"),
            ReadyPlace("Alley", 14, 14, "heavy", "dim"),
            ReadyPlace("Road", 22, 4),
            ReadyPlace("Far end", 60, 12),
            ReadyPlace("Parked cars", 42, 0, "light"),
        ),
    ),
    "warehouse": ReadyLayout(
        "A warehouse",
        (
            ReadyPlace("Gate", 0, 0),
            ReadyPlace("Crates", 16, 0, "light"),
            ReadyPlace("Catwalk", 14, 12, "none", "poor"),
            ReadyPlace("Office", 38, 11, "heavy", "dim"),
            ReadyPlace("Loading bay", 34, 1, "light"),
        ),
    ),
    "open-ground": ReadyLayout(
        "Open ground",
        (
            ReadyPlace("Track", 0, 0),
            ReadyPlace("Ditch", 40, 30, "heavy"),
            ReadyPlace("Field", 70, 0),
            ReadyPlace("Ridge", 220, 50, "heavy"),
            ReadyPlace("Tree line", 140, 15, "light"),
        ),
    ),
    "rooftops": ReadyLayout(
        "Rooftops by night",
        (
            ReadyPlace("Fire escape", 0, 0, "none", "poor"),
            ReadyPlace("Water tank", 12, 12, "heavy", "faint"),
            ReadyPlace("Skylight", 24, 2),
            ReadyPlace("Next roof", 48, 10, "light", "dim"),
        ),
    ),
}
