"""Handing something to a character who has no room for it."""

import pytest

from characters.models import Character
from tests.sheets import person

FULL = {"gear": [{"name": f"Trinket {number}"} for number in range(200)]}


@pytest.fixture
def ash(table):
    return table.add(person("Ash") | {"gear": [{"name": "Rope", "quantity": 5}]}, table.owner)


def hand_rope(who, giver, receiver):
    return who.post("gear", giver, change="hand-over", kind="gear", item="Rope", quantity=1, receiver=receiver.pk)


def told(who):
    return [(change.name, change.text) for change in who.cards()[0].changes]


@pytest.mark.parametrize("ready", [True, False])
def test_a_closed_sheet_does_not_tell_that_it_is_full_and_the_gm_can_undo(table, ash, ready):
    hoarder = table.add(person("Hoarder") | FULL, visibility="stage")
    Character.objects.update(ready=ready)
    before = table.state()
    response = hand_rope(table.owner, ash, hoarder)
    assert (response.status_code, "Ash hands over Rope to Hoarder." in response.text) == (200, True)
    assert told(table.owner) == [("Ash", "hands over Rope")]
    assert told(table.gm) == [("Ash", "hands over Rope"), ("Hoarder", "has no room for Rope, and drops it")]
    table.gm.do("undo", table.last)
    assert table.state() == before


def test_whoever_can_read_the_sheet_is_told_and_keeps_the_item(table, ash):
    hoarder = table.add(person("Hoarder") | FULL)
    before = table.state()
    response = hand_rope(table.owner, ash, hoarder)
    assert (response.status_code, "Hoarder can carry at most 200" in response.text) == (422, True)
    assert table.state() == before
