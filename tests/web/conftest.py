"""Fixtures that several tests of the table share."""

import pytest

from tests.ground import lay_out, put
from tests.sheets import person


@pytest.fixture
def adept(table):
    """On a plan, at its Door. Psychokinesis 2 and WIL 2 give Strength 7, and the best of two dice + 3."""
    lay_out(table)
    powers = ["teleportation", "telekinesis", "geokinesis"]
    skill = {"id": "psychokinesis", "level": 2, "complexity": 3, "specializations": powers}
    physics = {"id": "natural-sciences", "level": 2}
    adept = table.add(person("Adept", attributes={"WIL": 2}) | {"skills": [skill, physics]}, table.owner)
    put(table, "Door", adept)
    return adept
