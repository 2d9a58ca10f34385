"""Weapons, armor, gear, perks and flaws in a roster spreadsheet."""

import pytest

from characters.models import Character, Invention
from characters.storage import load_one
from exchange.spreadsheets.reading import read_pasted
from rules.games import GAMES, write_sheet

NEEDLER = {"name": "Needler", "skill": "small-arms", "multiplier": 9, "base_range_m": 12}


def read(heading, cell):
    return read_pasted(f"name\tAGI\t{heading}\nSentry\t1\t{cell}\n", GAMES["silhouette"])


@pytest.mark.parametrize(
    ("heading", "cell", "key", "expected"),
    [
        ("Weapons", "medium pistol; KNIFE x2", "weapons", [{"id": "medium-pistol"}, {"id": "knife", "quantity": 2}]),
        ("Weapon", "2 × Knife (in a boot)", "weapons", [{"id": "knife", "quantity": 2, "note": "in a boot"}]),
        ("Weapon", "Medium Pistol (x15, 6m)", "weapons", [{"id": "medium-pistol"}]),
        ("weapon 1\tweapon 2", "Taser\tBattle Ax", "weapons", [{"id": "taser"}, {"id": "battle-ax"}]),
        (
            "weapons",
            "Needler(Small Arms, ×9, 12 m, 20 shots, Acc −1, RoF 2), Club",
            "weapons",
            [NEEDLER | {"shots": 20, "accuracy": -1, "rate_of_fire": 2}, {"id": "club"}],
        ),
        ("Armour", "Light Flak Vest (15)", "armor_items", [{"id": "light-flak-vest"}]),
        ("armor", "Riot suit (18, −1)", "armor_items", [{"name": "Riot suit", "armor": 18, "penalty": 1}]),
        ("armor\tarmor worn", "3\tPlate", "armor", 3),
        (
            "Equipment",
            "Radio, Flare (red, wet) x3",
            "gear",
            [{"name": "Radio"}, {"name": "Flare", "quantity": 3, "note": "red, wet"}],
        ),
        (
            "perks\tflaws",
            "Lucky, Neutral Mind 10\tWanted (−3) (the police), Quirk (hums), Quirk, Motion Sickness 2",
            "traits",
            [
                {"id": "lucky"},
                {"id": "neutral-mind"},
                {"id": "wanted", "points": -3, "note": "the police"},
                {"id": "quirk", "note": "hums"},
                {"id": "quirk", "number": 2},
                {"id": "motion-sickness", "rating": 2},
            ],
        ),
    ],
)
def test_a_cell_as_people_type_it(heading, cell, key, expected):
    roster = read(heading, cell)
    assert (roster.errors, roster.notes) == ([], [])
    assert write_sheet(roster.sheets[0])[key] == expected


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("weapons", "Medium Pistl", "the nearest is “medium-pistol”"),
        ("weapons", "Needler (×9, 12 m)", "needs the skill"),
        ("weapons", "Needler (Small Arms, ×9, 12 m, blue)", "“blue” is no figure"),
        ("weapons", "Knife, knife", "listed twice"),
        ("weapons", "Knife x0", "quantity"),
        ("armor", "1.5", "not a whole number"),
        ("armor", "Kevlar", "Riot suit (18, −1)"),
        ("flaws", "Wanted", "needs a number"),
        ("perks", "Lucky 3", "costs 10, not 3"),
        ("perks", "Psionic Power", "cannot be listed"),
    ],
)
def test_a_cell_that_cannot_be_read_names_its_place_and_cause(heading, cell, cause):
    (error,) = read(heading, cell).errors
    assert error.startswith(f"Row 2, column C ({heading})")
    assert cause in error


def test_the_preview_shows_a_shared_weapon_and_the_import_keeps_it(table):
    Invention.objects.create(campaign=table.campaign, family="weapons", definition=NEEDLER)
    preview = table.gm.post("table-import", cells="name,weapons,gear\nSentry,needler,Flare x2\n")
    assert "Needler (×9, base range 12 m) · 2 × Flare" in preview.text
    table.gm.do("table-import", confirmed=preview.context["confirmed"])
    sheet = write_sheet(load_one(Character.objects.get(name="Sentry")))
    assert (sheet["weapons"], sheet["gear"]) == ([NEEDLER], [{"name": "Flare", "quantity": 2}])
