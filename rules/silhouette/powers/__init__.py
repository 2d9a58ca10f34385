"""The psionic powers. Importing a module enters its powers in the catalogue."""

from rules.silhouette.powers import (  # isort: skip
    sensitivity,
    telepathy,
    telekinesis,
    biokinesis,
    electrokinesis,
    heat,
    mechakinesis,
    teleportation,
    force_fields,
    hydrokinesis,
    geokinesis,
)
from rules.silhouette.resolving.catalogue import POWERS

__all__ = [
    "POWERS",
    "biokinesis",
    "electrokinesis",
    "force_fields",
    "geokinesis",
    "heat",
    "hydrokinesis",
    "mechakinesis",
    "sensitivity",
    "telekinesis",
    "telepathy",
    "teleportation",
]
