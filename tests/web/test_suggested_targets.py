"""Whom an armed tile lists, in what order, and with what chance."""

from bs4 import BeautifulSoup

from characters.services import npcs_add
from tests.random_steps import VAN
from tests.sheets import every_power, person, sheet
from tests.web.routes import untouched

DOOR = VAN | {"kind": "object", "name": "Door", "weapons": []}
GUN = "mounted-weapon.anti-armor-gun"


def armed(who, actor, tile, **query):
    return BeautifulSoup(who.text("roller", actor=actor.pk, arm=tile, **query), "html.parser").form


def names(form, within="#likely-targets"):
    return [name.text for name in form.select(f"{within} .target-name b")]


def chance(form, character):
    return " ".join(form.select_one(f"#target-{character.pk} .chance").text.split())


def test_nothing_is_armed_or_aimed_by_default_and_no_target_is_carried_over(table):
    assert 'id="armed"' not in table.owner.text("table")
    stun = armed(table.owner, table.hero, "mental-stun")
    assert "targets" not in untouched(stun)
    assert table.owner.post("roll", **untouched(stun)).context["roller"].fault.args == ("Choose a target.",)
    aimed = untouched(stun) | {"targets": table.foe.pk, "arm": "first-aid"}
    assert "targets" not in untouched(BeautifulSoup(table.owner.text("roller", **aimed), "html.parser").form)


def test_harm_lists_foes_help_lists_oneself_and_allies_and_the_down_come_last(table):
    adept = table.add(every_power(), table.owner)
    table.add(person("Thug"))
    table.add(VAN)
    table.gm.roll(table.foe, "set-wounds", dead=True)
    stun = armed(table.owner, adept, "mental-stun")
    assert names(stun) == ["Thug", "Guard"]
    assert names(stun, "#targets details") == ["Telepath", "Dave", "Van", "Adept"]
    for helpful in ("biokinesis.first-aid", "force-fields.screen", "electrokinesis.dampen-attack"):
        assert names(armed(table.owner, adept, helpful)) == ["Adept", "Telepath", "Dave"]


def test_those_in_the_fight_come_first(table):
    thug = table.add(person("Thug"))
    table.gm.do("encounter", move="start", who=[table.hero.pk, thug.pk])
    assert names(armed(table.owner, table.hero, "mental-stun")) == ["Thug", "Guard"]


def test_each_target_has_its_own_chance_and_a_closed_sheets_is_marked(table):
    """One die beats one die in 15 ways of 36, and one die +2 in 6.

    It beats four dice +3 in 17 ways of 7,776, and the lower of two dice −2 in 186 of 216.
    """
    boxer = table.add(person("Boxer", {"hand-to-hand": 1, "defense": 1}), table.owner)
    slow, quick = (table.add(person(name, {"defense": 1}, AGI=agility)) for name, agility in (("A", 0), ("B", 2)))
    closed = table.add(person("Closed", {"defense": 5}), visibility="stage")
    form = armed(table.owner, boxer, "close-attack")
    assert [chance(form, each) for each in (slow, quick, closed)] == ["42%", "17%", "0–87%"]
    page = table.owner.text("roller", **untouched(form) | {"targets": closed.pk})
    assert " ".join(BeautifulSoup(page, "html.parser").find(id="roll").text.split()) == "Roll on Closed · 0–87%"


def test_a_crowd_is_cut_short_and_anyone_in_it_can_be_found(table):
    *_, last = npcs_add(viewer=table.gm.viewer, sheets=[sheet(person("Extra"))], count=40, visibility="stage")
    form = armed(table.owner, table.hero, "mental-stun")
    assert len(names(form)) == 24
    found = BeautifulSoup(table.owner.text("roller", **untouched(form) | {"find": "extra 40"}), "html.parser").form
    assert names(found) == [last.name]
    aimed = BeautifulSoup(table.owner.text("roller", **untouched(found) | {"targets": last.pk}), "html.parser").form
    assert table.owner.do("roll", **untouched(aimed), actor=table.hero.pk).targets == [last.ref]


def test_getting_in_lists_vehicles_first_though_an_object_can_be_chosen(table):
    door, _ = table.add(DOOR), table.add(VAN)
    assert names(armed(table.owner, table.hero, "get-in")) == ["Van"]
    table.owner.roll(table.hero, "get-in", door)
    assert f"Carrying {table.hero}" in table.other.text("sheet", door)


def test_a_mounted_weapon_is_never_aimed_at_its_own_vehicle(table):
    van = table.add(VAN)
    table.owner.roll(table.hero, "get-in", van)
    assert names(armed(table.owner, table.hero, GUN)) == ["Guard"]
    assert "its own weapons" in table.owner.refusal(table.hero, GUN, van, aboard=van)
    best = table.owner.text("roller", best="", actor=table.hero.pk, action="weapon-attack", targets=van.pk)
    assert f"action={GUN}" not in best
