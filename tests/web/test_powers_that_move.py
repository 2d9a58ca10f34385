"""Teleports, flights, lifts and quakes on a plan.

The adept has Psychokinesis 2 and WIL 2, so Strength 7, and rolls the best of two dice + 3.
"""

import pytest

from play.models import Place
from rules.scenes import read_scene
from rules.silhouette.paces import pace_of
from tests.ground import next_turn, put, start_fight, where
from tests.random_steps import VAN
from tests.sheets import person

JUMP, QUAKE = "teleportation.jump", "geokinesis.quake"


def test_the_place_sets_the_distance_and_undo_moves_back(table, adept, dice):
    dice(5, 1)  # 7 m × 8 = 56 m
    jump = table.owner.roll(adept, JUMP, to="Gate", distance_m=1)
    assert (where(table, adept), jump.resolved.figures()["travelled_m"]) == ("Gate", 50)
    file = read_scene(jump.scene)
    assert file.resolve(file.stage()).lines == jump.resolved.lines
    table.gm.do("undo", jump)
    assert where(table, adept) == "Door"


@pytest.mark.parametrize(
    ("options", "faces", "landing"),
    [
        ({}, (5, 1), (0, 56)),
        ({"if_short": "stay"}, (5, 1), "Door"),
        ({"if_short": "stay", "blind": "on"}, (5, 1), (0, 56)),
        ({}, (1, 1), "Door"),
        ({"blind": "on"}, (1, 1, 4, 3), (28, 0)),  # 4 × 7 m, at three o'clock
        ({"blind": "on"}, (1, 1, 1), "Door"),
        ({"boost_dice": 1}, (1, 2, 6), (0, -56)),  # 7 m × 4 × 2, at six o'clock
    ],
)
def test_a_jump_that_falls_short_or_fumbles(table, adept, dice, options, faces, landing):
    dice(*faces)
    table.owner.roll(adept, JUMP, to="Tower", **options)
    assert where(table, adept) == landing


def test_a_jump_takes_those_touched_and_their_mass(table, adept, dice):
    def jump():
        data = {"actor": adept.pk, "action": JUMP, "o-to": "Tower", "carried": [table.friend.pk]}
        return table.owner.post("roll", **data)

    put(table, "Crates", table.friend)
    assert "too far away" in str(jump().context["roller"].fault)
    put(table, "Door", table.friend)
    dice(5, 1)  # 7 m × 70 / 140 kg × 8
    jump()
    short = table.last
    assert where(table, adept) == where(table, table.friend) == (0, 28)
    table.gm.do("overrule", short, outcome="success")
    assert where(table, adept) == where(table, table.friend) == "Tower"
    table.gm.do("undo", short)
    assert where(table, adept) == where(table, table.friend) == "Door"


def test_a_blind_roll_moves_nobody_until_revealed_and_an_overrule_can_stop_it(table, adept, dice):
    dice(5, 1)
    jump = table.owner.roll(adept, JUMP, to="Gate", audience="blind")
    assert where(table, adept) == "Door"
    table.gm.do("reveal", jump)
    assert where(table, adept) == "Gate"
    table.gm.do("overrule", jump, outcome="failure")
    assert where(table, adept) == "Door"


def test_with_no_place_chosen_nobody_moves(table, adept, dice):
    dice(5, 1, 5, 1)
    table.owner.roll(adept, JUMP, distance_m=20)
    table.owner.roll(adept, "teleportation.dodge")
    assert where(table, adept) == "Door"


def test_a_flyer_goes_on_at_the_speed_rolled(table, adept, dice):
    start_fight(table, adept)
    dice(5, 1)
    table.owner.roll(adept, "telekinesis.fly", to="Tower")
    assert (where(table, adept), pace_of(table.sheet(adept))) == ((0, 56), "running")
    next_turn(table)
    table.owner.roll(adept, "move", to="Tower")
    assert where(table, adept) == "Tower"


def test_a_lift_carries_on_each_turn_until_it_arrives_or_is_let_go(table, adept, dice):
    put(table, "Door", table.foe)
    start_fight(table, adept)
    dice(5, 1, 2)
    lift = table.owner.roll(adept, "telekinesis.move", table.foe, to="Tower")
    assert where(table, table.foe) == (0, 7)
    next_turn(table)
    assert where(table, table.foe) == (0, 14)
    dice(5, 1, 2)
    table.owner.roll(adept, "telekinesis.move", table.foe, to="Door")
    next_turn(table)
    assert (where(table, table.foe), table.sheet(table.foe).having("carried")) == ("Door", [])
    assert lift.resolved.outcome == "success"


def test_a_quake_reaches_its_area_and_gives_nobody_away(table, adept, dice):
    """10 tons are 5 m³ and cover 50 m², which is a circle of 4 m."""
    spy = table.add(person("Spy"), visibility="hidden")
    put(table, "Crates", spy, table.foe)
    put(table, "Step", table.friend)
    dice(5, 1, 5, 1)
    quake = table.owner.roll(adept, QUAKE, to="Crates", audience="private")
    table.gm.do("reveal", quake)
    shaken = [each.name for each in (adept, spy, table.foe, table.friend) if table.sheet(each).having("quake")]
    assert shaken == ["Spy", "Guard"]
    assert "Spy" in table.gm.text("entry", quake)
    assert "Spy" not in table.owner.text("entry", quake) + table.owner.text("table")
    table.gm.do("overrule", quake, outcome="failure")
    assert not table.sheet(spy).having("quake")
    table.gm.do("overrule", quake, outcome="success")
    assert table.sheet(spy).having("quake")
    assert "Spy" not in table.owner.text("table")


def test_moving_in_or_out_of_a_quake_counts_while_it_is_kept_up(table, adept, dice):
    put(table, "Crates", table.foe)
    put(table, "Gate", table.friend)
    dice(5, 1, 5, 1)
    quake = table.owner.roll(adept, QUAKE, to="Crates")
    leaving = table.gm.roll(table.foe, "move", to="Gate")
    table.other.roll(table.friend, "move", to="Crates")
    assert (table.labels(table.foe), table.labels(table.friend)) == ([], ["Quake: Agility skills −2"])
    table.gm.do("undo", leaving)
    assert table.labels(table.foe) == ["Quake: Agility skills −2"]
    table.gm.do("undo", quake)
    assert table.labels(table.foe) == table.labels(table.friend) == []


def test_taking_a_vehicle_along_needs_its_mass(table, adept):
    put(table, "Door", van := table.add(VAN))
    response = table.owner.post("roll", actor=adept.pk, action=JUMP, carried=van.pk, **{"o-to": "Step"})
    assert "Give the mass" in str(response.context["roller"].fault)


def test_a_jump_to_a_place_is_not_offered_again(table, adept, dice):
    dice(5, 1, 5, 1)
    table.owner.roll(adept, JUMP, to="Gate")
    assert "Again:" not in table.owner.text("table")
    table.owner.roll(adept, JUMP, distance_m=10)
    assert "Again:" in table.owner.text("table")


def test_a_place_that_has_gone_is_not_named_by_its_id(table, adept):
    gate = Place.objects.get(name="Gate")
    ref = gate.ref
    gate.delete()
    assert table.owner.refusal(adept, JUMP, to=ref) == "That place is not in this scene. Choose another."
