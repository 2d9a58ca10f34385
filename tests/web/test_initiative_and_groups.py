"""The order keeps each one's initiative, and like enemies can share a place in it."""

import pytest
from bs4 import BeautifulSoup

from characters.models import StoredCondition
from play.encounters.turn_order import load_turn_order
from rules.turn_order import TurnOrder
from tests.sheets import person


@pytest.fixture
def thugs(table):
    return [table.add(person(f"Thug {number}")) for number in (1, 2, 3)]


def start(table, *who, **options):
    return table.gm.do("encounter", move="start", who=[character.pk for character in who], **options)


def turns(table, count):
    """The round and the names of each of the next turns."""
    taken = []
    for _ in range(count):
        table.gm.do("encounter", move="next")
        order = load_turn_order(table.campaign)
        names = [table.campaign.characters.get(pk=ref).name for ref in order.acting]
        taken.append(f"{order.round} {'+'.join(names)}")
    return taken


def initiatives_shown(who):
    return [each.text.split() for each in BeautifulSoup(who.text("table"), "html.parser").select(".initiative")]


def test_one_press_starts_with_initiative_which_only_the_gm_sees_and_undo_restores(table, thugs, dice):
    dice(2, 3, 5, 4)  # unskilled, so the lower of two dice
    start(table, *thugs[:2], rolled="")
    first = load_turn_order(table.campaign)
    assert list(first.initiative.items()) == [(thugs[1].ref, 4), (thugs[0].ref, 2)]
    assert initiatives_shown(table.gm) == [["Initiative", "4"], ["Initiative", "2"]]
    assert initiatives_shown(table.owner) == []
    dice(6, 6, 3, 3)
    table.gm.do("undo", table.gm.do("encounter", move="roll"))
    assert load_turn_order(table.campaign) == first


def test_a_group_rolls_once_and_takes_one_turn_in_which_time_passes_once_for_each(table, thugs, dice):
    boss = table.add(person("Boss"))
    for thug in thugs:
        StoredCondition.objects.create(character=boss, kind="stun", seconds=60, source=thug.ref)
    dice(3, 3, 5, 5)
    start(table, thugs[0], boss, *thugs[1:], rolled="", **{"in-groups": "on"})
    assert turns(table, 4) == ["1 Boss", "1 Thug 1+Thug 2+Thug 3", "2 Boss", "2 Thug 1+Thug 2+Thug 3"]
    assert [held.seconds for held in table.sheet(boss).having("stun")] == [48, 48, 48]
    assert "Thug × 3 are acting" in table.owner.text("table")
    assert table.last.title == "Round 2, their group's turn"


def test_grouping_and_splitting_in_mid_round_give_nobody_a_second_turn(table, thugs):
    start(table, thugs[0], table.hero, *thugs[1:])
    turns(table, 2)
    table.gm.do("encounter", move="group", who=thugs[2].pk)
    assert turns(table, 2) == ["1 Thug 2+Thug 3", "2 Thug 1+Thug 2+Thug 3"]
    table.gm.do("encounter", move="split", who=thugs[1].pk)
    assert turns(table, 3) == ["2 Telepath", "3 Thug 1", "3 Thug 2"]


def test_a_group_moves_as_one_and_goes_on_without_its_first_member(table, thugs):
    start(table, table.hero, *thugs, **{"in-groups": "on"})
    table.gm.do("encounter", move="earlier", who=thugs[2].pk)
    table.gm.roll(thugs[1], "set-wounds", dead="on")
    assert turns(table, 1) == ["1 Thug 1+Thug 3"]
    table.gm.do("encounter", move="leave", who=thugs[0].pk)
    assert load_turn_order(table.campaign).acting == [thugs[2].ref]


def test_the_hidden_and_the_unlike_are_not_grouped(table, thugs):
    lurker = table.add(person("Thug 4"), visibility="hidden")
    start(table, lurker, table.foe, *thugs, **{"in-groups": "on"})
    assert load_turn_order(table.campaign).groups == (tuple(thug.ref for thug in thugs),)
    assert "like them" in table.gm.post("encounter", move="group", who=table.foe.pk).text
    assert "not in a group" in table.gm.post("encounter", move="split", who=table.foe.pk).text


def test_an_order_reads_back_whole_from_the_form_that_files_and_the_log_keep(table, thugs):
    start(table, *thugs, rolled="", **{"in-groups": "on"})
    entry = table.gm.do("encounter", move="next")
    stored = load_turn_order(table.campaign)
    assert (TurnOrder.read(entry.encounter_change["after"]), len(stored.sharing_turn)) == (stored, 2)
