"""What players see of a GM's own condition on someone whose sheet is closed to them."""

import pytest

from tests.table import Table


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_players_see_its_name_and_none_of_its_numbers(db, game):
    table = Table(game)
    table.gm.do("character-visibility", table.foe, visibility="stage")
    given = table.gm.roll(table.foe, "give-condition", name="Sprawling", modifier=-3, duration=7, unit="hour")
    table.gm.roll(table.foe, "give-condition", name="Poisoned", discreet="on")
    for page in (table.owner.text("table"), table.owner.text("sheet", table.foe)):
        assert "Sprawling" in page
        assert not any(words in page for words in ("Sprawling (", "7 hours", "Poisoned"))
    table.gm.do("undo", given)
    assert "Sprawling" not in table.owner.text("sheet", table.foe)


def test_giving_it_again_discreetly_takes_its_place(table):
    table.gm.do("character-visibility", table.foe, visibility="stage")
    table.gm.roll(table.foe, "give-condition", name="Sprawling")
    table.gm.roll(table.foe, "give-condition", name="Sprawling", discreet="on")
    assert table.labels(table.foe) == ["Sprawling"]
    assert "Sprawling" not in table.owner.text("sheet", table.foe)
