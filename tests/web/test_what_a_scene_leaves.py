"""Rides, quakes and secrets, when the scene changes or someone goes off."""

import pytest

from characters.models import Character
from rules.crews import vehicle_ridden
from tests.ground import where
from tests.random_steps import VAN
from tests.sheets import person
from tests.staging import prepared

PLACES = ["Gate", "Roof", "Yard"]


@pytest.fixture
def van(table):
    """The hero drives it, and the friend rides in it."""
    van = table.add(VAN)
    Character.objects.filter(pk=van.pk).update(driver=table.hero)
    table.other.roll(table.friend, "get-in", van)
    return van


def stage(table, **places):
    cast = {table.campaign.characters.get(pk=ref): {"place": place} for ref, place in places.items()}
    return table.gm.do("stage", scene=prepared(table, "A scene", cast, PLACES).pk)


def test_a_vehicle_that_is_not_in_the_scene_is_neither_driven_nor_fired(table, van):
    def offered():
        return table.owner.get("roller", actor=table.hero.pk).content.decode()

    (gun, *_) = van.game.actions_aboard(table.sheet(van), table.campaign.rules)
    assert gun.id in offered()
    stage(table, **{table.hero.ref: "Gate", table.foe.ref: "Roof"})
    assert gun.id not in offered()
    assert "not in this scene" in table.owner.refusal(table.hero, "drive", aboard=van, to="Yard")
    assert "not in this scene" in table.owner.refusal(table.hero, gun.id, table.foe, aboard=van)


@pytest.mark.parametrize(("start", "end"), [("Gate", "Yard"), (None, "Yard"), ("Roof", "Roof")])
def test_a_passenger_who_starts_elsewhere_has_got_out(table, van, start, end):
    staging = stage(table, **{van.ref: "Gate", table.hero.ref: "Gate", table.friend.ref: start})
    drive = table.owner.roll(table.hero, "drive", aboard=van, to="Yard")
    assert where(table, table.friend) == end
    table.gm.do("undo", drive)
    table.gm.do("undo", staging)
    assert vehicle_ridden(table.sheet(table.friend)) == van.ref


def test_a_vehicle_takes_nobody_who_has_gone_off(table, van):
    stage(table, **{each.ref: "Gate" for each in (van, table.hero, table.friend)})
    table.gm.do("presence", off=table.hero.pk)
    table.gm.do("presence", off=table.friend.pk)
    table.gm.roll(van, "move", to="Yard")
    assert [where(table, each) for each in (van, table.hero, table.friend)] == ["Yard", None, None]
    assert not vehicle_ridden(table.sheet(table.friend))


def test_whoever_goes_off_is_clear_of_a_quake(table, dice):
    skill = {"id": "psychokinesis", "level": 2, "complexity": 3, "specializations": ["geokinesis"]}
    physics = {"id": "natural-sciences", "level": 2}
    adept = table.add(person("Adept", attributes={"WIL": 2}) | {"skills": [skill, physics]}, table.owner)
    stage(table, **{adept.ref: "Gate", table.foe.ref: "Roof"})
    dice(5, 1, 5, 1)
    table.owner.roll(adept, "geokinesis.quake", to="Roof")
    assert table.sheet(table.foe).having("quake")
    going = table.gm.do("presence", off=table.foe.pk)
    assert not table.sheet(table.foe).having("quake")
    table.gm.do("undo", going)
    assert table.sheet(table.foe).having("quake")


@pytest.mark.parametrize("visibility", ["stage", "open"])
def test_a_players_character_comes_out_of_hiding_as_it_went_in(table, visibility):
    table.gm.do("character-visibility", table.hero, visibility=visibility)
    ambush = prepared(table, "Ambush", {table.hero: {"starts_hidden": True}})
    table.gm.do("stage", scene=ambush.pk)
    table.gm.do("stage", scene=ambush.pk)
    table.gm.do("stage", end="")
    assert Character.objects.get(pk=table.hero.pk).visibility == visibility
