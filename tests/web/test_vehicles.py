"""Vehicles at a table: their damage, their crews, their weapons and their turns."""

import pytest

from campaigns.visibility import Viewer
from characters.crews import Crews
from characters.models import Character
from play.encounters.turn_order import load_turn_order
from psiweb import offline
from rules.conditions import Condition, Effect
from rules.silhouette.resolving import harm
from tests.files import exported
from tests.random_steps import VAN
from tests.sheets import person
from tests.web.test_campaign_files import imported
from tests.web.test_catalogue import Form

pytestmark = pytest.mark.slow
GUN = "mounted-weapon.anti-armor-gun"


@pytest.fixture
def van(table):
    return table.add(VAN, visibility="stage")


def seat_driver(vehicle, driver):
    Character.objects.filter(pk=vehicle.pk).update(driver=driver)


def armor(table, vehicle):
    return vehicle.game.key_numbers(table.sheet(vehicle)).rpartition(" ")[2]


def test_armor_is_lost_undone_in_any_order_and_repaired(table, van, dice):
    def shoot(damage):
        dice(4, 4)
        return table.gm.roll(table.foe, "weapon-attack", van, multiplier=damage)

    light, heavy = shoot(240), shoot(280)
    assert (table.status(van), armor(table, van)) == ("Heavy Damage", "12")
    overkill = shoot(360)
    assert table.status(van) == "Destroyed"
    table.gm.do("undo", light)
    table.gm.do("overrule", overkill, result="light")
    assert armor(table, van) == "12"
    table.gm.do("undo", heavy)
    table.gm.roll(van, "set-damage", light=5)
    table.gm.roll(van, "set-damage", light=2)
    assert armor(table, van) == "13"
    table.gm.roll(van, "set-damage", light=0)
    assert table.status(van) == "Intact"


def test_damage_stored_by_0_1_0_shows_costs_no_armor_and_is_repaired(table):
    old = table.add(VAN | {"state": {"conditions": [{"kind": "damaged", "amount": 24}]}})
    assert (table.status(old), armor(table, old)) == ("Damaged", "15")
    assert "24 damage in all" in table.gm.text("sheet", old)
    repair = table.gm.roll(old, "set-damage", damage=0)
    assert table.status(old) == "Intact"
    table.gm.do("undo", repair)
    assert table.status(old) == "Damaged"


def test_a_hit_that_0_1_0_stored_is_overruled_and_undone(table, van, monkeypatch):
    as_released = Effect(van.ref, "is damaged", "harm", (Condition(kind="damaged", amount=40),))
    with monkeypatch.context() as patch:
        patch.setattr(harm, "damaging", lambda thing, grade: as_released)
        hit = table.gm.roll(table.foe, "weapon-attack", van, multiplier=400, modifier=9)
    overrule = table.gm.do("overrule", hit, damage=300)
    assert (table.status(van), table.sheet(van).having("damaged")) == ("Heavy Damage", [])
    table.gm.do("undo", overrule)
    assert table.status(van) == "Damaged"
    table.gm.do("undo", hit)
    assert table.status(van) == "Intact"


def test_getting_in_and_out_shows_and_is_undone(table, van):
    table.owner.do("roll", **Form(table.owner.text("roller", action="get-in", targets=van.pk)).data)
    assert f"Carrying {table.hero}" in table.other.text("table")
    assert f"Carrying {table.hero}" in table.other.text("sheet", van)
    assert "Aboard Van" in table.other.text("sheet", table.hero)
    assert "already" in table.owner.refusal(table.hero, "get-in", van)
    assert "only a vehicle" in table.owner.refusal(table.hero, "get-in", table.foe)
    leaving = table.owner.roll(table.hero, "get-out")
    assert "Carrying" not in table.other.text("table")
    table.gm.do("undo", leaving)
    assert "Carrying" in table.other.text("table")


def test_a_hidden_driver_passenger_or_vehicle_is_not_given_away(table, van):
    spy, stowaway, ghost = (
        table.add(each, visibility="hidden") for each in (person("Spy"), person("Stowaway"), VAN | {"name": "Ghost"})
    )
    seat_driver(van, spy)
    table.gm.roll(stowaway, "get-in", van)
    table.gm.roll(table.foe, "get-in", ghost)
    assert "Driven by Spy · Carrying Stowaway" in table.gm.text("table")
    seen = table.owner.text("table") + table.owner.text("sheet", van) + table.owner.text("sheet", table.foe)
    assert not [word for word in ("Spy", "Stowaway", "Ghost", "Driven by", "Carrying", "Aboard") if word in seen]


def test_those_aboard_fire_and_reload_its_weapon_with_their_own_skill(table, van, dice):
    gunner = table.add(person("Gunner", {"heavy-weapons": 1}, PER=2), table.owner)
    assert "Anti-Armor" not in table.owner.text("roller", actor=gunner.pk)
    assert "Anti-Armor" not in table.owner.refusal(gunner, "weapon-attack", table.foe, aboard=van, weapon="x")
    table.owner.roll(gunner, "get-in", van)
    assert "Anti-Armor Gun (mounted)" in table.owner.text("roller", best="", actor=gunner.pk, targets=table.foe.pk)
    form = Form(table.owner.text("roller", actor=gunner.pk, action=GUN, targets=table.foe.pk)).data
    dice(3, 5)
    shot = table.owner.do("roll", **form)
    assert (shot.resolved.figures()["total"], shot.resolved.verdicts[0].damage) == (3 + 2 + 1, 70)
    assert offline.resolve(shot.scene).data["targets"][0]["damage"] == 70
    table.gm.do("overrule", shot, outcome="failure")
    table.gm.do("overrule", shot, outcome="success")
    assert table.status(table.foe) == "Dead"
    table.owner.roll(gunner, "weapon-attack", table.foe, aboard=van, weapon="anti-armor-gun")
    assert "3 of 5 shots" in table.owner.text("roller", actor=gunner.pk, action=GUN)
    table.owner.do("roll", **Form(table.owner.text("roller", actor=gunner.pk, action="mounted-reload")).data)
    assert "5 of 5 shots" in table.owner.text("roller", actor=gunner.pk, action=GUN)
    table.gm.roll(van, "set-damage", dead="on")
    assert "destroyed" in table.owner.refusal(gunner, GUN, table.foe, aboard=van)


def test_a_passenger_is_still_aboard_in_an_imported_campaign(table, van):
    table.owner.roll(table.hero, "get-in", van)
    copy = imported(table, exported(table.gm.member))
    assert Crews(copy).describe(Viewer(copy), copy.characters.get(name="Van")) == f"Carrying {table.hero}"


def test_nobody_else_fires_its_weapon(table):
    van = table.add(VAN)
    assert "those aboard" in table.owner.refusal(table.hero, GUN, table.foe, aboard=van)
    seat_driver(van, table.hero)
    table.owner.roll(table.hero, GUN, table.foe, aboard=van)


def test_the_gm_fires_as_the_vehicle_without_showing_its_hidden_driver(table, dice):
    van, spy = table.add(VAN), table.add(person("Spy", {"heavy-weapons": 1}, PER=2), visibility="hidden")
    seat_driver(van, spy)
    table.gm.do("encounter", move="start", who=[van.pk, spy.pk])
    dice(3, 1, 1)
    shot = table.gm.roll(van, "weapon.anti-armor-gun", table.hero)
    assert (shot.resolved.figures()["total"], len(table.sheet(spy).having("acted"))) == (6, 1)
    assert shot.effects.get(role="harm").status == "waiting"
    assert offline.resolve(shot.scene).data["total"] == 6
    assert not [card for card in table.owner.cards() if "Spy" in card.text or "Heavy Weapons" in card.text]


def turns(table, count):
    names = []
    for _ in range(count):
        table.gm.do("encounter", move="next")
        names.append(Character.objects.get(pk=load_turn_order(table.campaign).turn).name)
    return names


def test_a_driven_vehicle_has_no_turn_and_burns_on_its_drivers(table, van):
    seat_driver(van, table.foe)
    table.gm.roll(van, "set-fire", intensity=9)
    table.gm.do("encounter", move="start", who=[van.pk, table.friend.pk, table.foe.pk])
    intensities = []
    for expected in [table.friend.name, "Guard"] * 2:
        assert turns(table, 1) == [expected]
        intensities.append(van.game.status(table.sheet(van)).detail[-1])
    assert intensities == ["9", "8", "8", "7"]


def test_a_vehicle_keeps_its_turn_if_losing_it_would_give_its_driver_away(table, van):
    spy = table.add(person("Spy"), visibility="hidden")
    seat_driver(van, spy)
    table.gm.do("encounter", move="start", who=[van.pk, spy.pk])
    assert turns(table, 2) == ["Van", "Spy"]
