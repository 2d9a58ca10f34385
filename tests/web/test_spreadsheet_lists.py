"""Lists in a roster's cells that are easily misread."""

import pytest

from exchange.spreadsheets.reading import read_pasted
from rules.games import GAMES, write_sheet
from rules.silhouette.building.gear_columns import describe_carried


def read(heading, cell):
    return read_pasted(f"name\tAGI\t{heading}\nSentry\t1\t{cell}\n", GAMES["silhouette"])


def written(heading, cell):
    roster = read(heading, cell)
    assert roster.errors == []
    return write_sheet(roster.sheets[0])


@pytest.mark.parametrize(
    ("cell", "gear"),
    [
        ("Cash $1,000, Radio", [{"name": "Cash $1,000"}, {"name": "Radio"}]),
        ("Credits x1,500", [{"name": "Credits", "quantity": 1500}]),
        ("2,000 x Credit", [{"name": "Credit", "quantity": 2000}]),
        ("Flare x2,10 m rope", [{"name": "Flare", "quantity": 2}, {"name": "10 m rope"}]),
    ],
)
def test_a_comma_that_marks_thousands_does_not_split_gear(cell, gear):
    assert written("gear", cell)["gear"] == gear


def test_a_comma_still_separates_a_weapons_figures():
    (weapon,) = written("weapons", "Needler (Small Arms,x9,100m)")["weapons"]
    assert (weapon["multiplier"], weapon["base_range_m"]) == (9, 100)


def test_a_weapon_or_armor_among_the_gear_can_be_used():
    sheet = written("weapons\tequipment", "Club\tRadio, medium pistol (holstered) x2, Light Flak Vest")
    assert sheet["weapons"] == [{"id": "club"}, {"id": "medium-pistol", "quantity": 2, "note": "holstered"}]
    assert sheet["armor_items"] == [{"id": "light-flak-vest", "worn": False}]
    assert sheet["gear"] == [{"name": "Radio"}]


def test_the_preview_says_that_armor_is_not_worn():
    assert (
        describe_carried("carried/armor_items/leather", '{"id": "leather", "worn": false}') == "Leather (5; not worn)"
    )


def test_a_flaw_that_cannot_be_repeated_is_refused_the_second_time():
    (error,) = read("flaws", "Curse 2 (of the well), Curse 5").errors
    assert "Curse is listed twice" in str(error)
