"""Weapons, armor and gear are rows that go wherever their character goes."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.access import CharacterAccess
from characters.services import character_bring, character_create, character_duplicate
from characters.storage import load, load_one
from rules.games import read_sheet, write_sheet
from tests.sheets import person

KIT = {
    "weapons": [
        {"id": "medium-pistol", "note": "Her father's"},
        {"name": "Needler", "skill": "small-arms", "multiplier": 9, "base_range_m": 12, "shots": 20, "accuracy": -1},
        {"id": "knife", "quantity": 3},
    ],
    "armor_items": [{"id": "plate", "worn": False}, {"name": "Riot shield", "armor": 12, "penalty": 1}],
    "gear": [{"name": "Rope", "note": "30 m"}, {"name": "Medkit", "quantity": 5}],
}


def kit_of(sheet):
    return sheet.weapons, sheet.armor_items, sheet.gear


KITTED = person("Kitted") | KIT
EXPECTED = kit_of(read_sheet(KITTED))


def test_gear_is_read_back_in_its_order_and_outlasts_other_changes(table):
    kitted = table.add(KITTED)
    assert kitted.items.count() == 7
    table.gm.change(kitted, "AGI", "1")
    assert kit_of(read_sheet(write_sheet(table.sheet(kitted)))) == EXPECTED


def test_copies_and_brought_characters_have_the_gear(table):
    copies = character_duplicate(access=CharacterAccess(table.add(KITTED), table.gm.viewer), count=2)
    own = character_create(owner=table.owner.user, sheet=read_sheet(KITTED))
    brought = character_bring(viewer=table.owner.viewer, source=own)
    assert [kit_of(load_one(each)) for each in (*copies, brought)] == [EXPECTED] * 3


def test_one_query_reads_everyones_gear(table):
    characters = [table.add(KITTED | {"name": f"Guard {number}"}) for number in range(5)]
    with CaptureQueriesContext(connection) as queries:
        load(characters)
    assert sum("storeditem" in query["sql"] for query in queries) == 1
