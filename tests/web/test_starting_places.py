"""Nobody is left off the plan for want of a row in the cast."""

import pytest

from characters.services import character_seat, npcs_add
from play.forecasts.fights import Battleground
from play.preparing.cast import cast_of, cast_update
from tests.ground import where
from tests.sheets import person, sheet
from tests.staging import prepared


@pytest.fixture
def scene(table):
    """The friend and the guard have no part in it."""
    thug, sniper = table.add(person("Thug")), table.add(person("Sniper"))
    cast = {table.hero: {"place": "Gate"}, thug: {"place": "Yard"}, sniper: {"place": "Roof", "starts_hidden": True}}
    return prepared(table, "Depot", cast, ["Road", "Gate", "Yard", "Roof"])


def test_a_players_character_with_no_part_starts_with_the_party(table, scene):
    ground = Battleground(table.gm.viewer, scene)
    assert ground.unplaced(ground.usual_sides()) == []
    assert [member.place.name for member in cast_of(scene)[:2]] == ["Gate", "Gate"]
    staging = table.gm.do("stage", scene=scene.pk)
    assert where(table, table.friend) == "Gate"
    table.gm.do("undo", staging)
    assert table.sheet(table.friend).having("position") == []


def test_hiding_them_keeps_their_place(table, scene):
    cast_update(viewer=table.gm.viewer, scene=scene, character=table.friend, starts_hidden=True)
    assert scene.cast.get(character=table.friend).place.name == "Gate"


def test_latecomers_join_their_side_and_give_no_hidden_place_away(table, scene):
    table.gm.do("stage", scene=scene.pk)
    player = character_seat(viewer=table.owner.viewer, sheet=sheet(person("Late")))
    (enemy,) = npcs_add(viewer=table.gm.viewer, sheets=[sheet(person("Extra"))], in_scene=True)
    table.gm.do("presence", who=table.foe.pk)
    assert [where(table, each) for each in (player, enemy, table.foe)] == ["Gate", "Yard", "Yard"]
