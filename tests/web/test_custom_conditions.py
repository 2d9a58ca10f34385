"""A GM's own conditions, in both games."""

import pytest

from characters.roster import condition_tag
from tests.sheets import person
from tests.table import Table


def give(table, actor, *targets, name="Prone", **options):
    return table.gm.roll(actor, "give-condition", *targets, name=name, **options)


def counted_in(entry):
    return [
        (line.reveals_stats_of, term.value)
        for line in entry.resolved.lines
        for term in line.terms
        if "Prone" in term.label
    ]


@pytest.mark.parametrize(("scope", "attempt", "defence"), [("all", 1, 1), ("attempts", 1, 0), ("defence", 0, 1)])
def test_the_modifier_is_named_in_the_rolls_that_it_touches(table, scope, attempt, defence):
    give(table, table.foe, modifier=-2, scope=scope)
    once = [((table.foe.ref,), -2)]
    assert counted_in(table.gm.roll(table.foe, "skill-roll")) == once * attempt
    assert counted_in(table.gm.roll(table.hero, "close-attack", table.foe)) == once * defence
    assert counted_in(table.gm.roll(table.hero, "attribute-roll", table.foe)) == once * defence


def test_it_counts_in_psi_morphs_and_outlasts_a_rest(db, dice):
    table = Table("psi-morphs")
    give(table, table.hero, modifier=2)
    give(table, table.foe, modifier=3, scope="defence", duration=2, unit="hour")
    table.gm.do("step", step="rest", who=[table.hero.pk, table.foe.pk])
    attack = table.gm.roll(table.hero, "standard-spec-ops-attack", table.foe)
    assert {value for _, value in counted_in(attack)} == {2, 3}
    assert attack.resolved.figures()["difficulty"] == 2 + 0 + 3
    assert {value for _, value in counted_in(table.gm.roll(table.hero, "attribute-check"))} == {2}
    table.gm.do("step", step="new-day")
    assert (table.labels(table.hero), table.labels(table.foe)) == (["Prone (+2 on all their rolls)"], [])


def test_it_goes_on_several_is_replaced_ended_and_undone(table):
    first = give(table, table.hero, table.friend, table.foe)
    assert [table.labels(each) for each in (table.hero, table.friend, table.foe)] == [[], ["Prone"], ["Prone"]]
    give(table, table.friend, name="prone", modifier=-1)
    (held,) = table.sheet(table.friend).conditions
    assert table.other.post("condition-end", table.friend, condition=condition_tag(held)).status_code == 422
    ended = table.gm.do("condition-end", table.friend, condition=condition_tag(held))
    assert table.labels(table.friend) == []
    table.gm.do("undo", ended)
    table.gm.do("undo", first)
    assert (table.labels(table.friend), table.labels(table.foe)) == (["prone (−1 on all their rolls)"], [])


def test_a_round_lasts_until_the_present_turn_comes_round_again(table):
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.friend.pk, table.foe.pk])
    table.gm.do("encounter", move="next")
    table.gm.do("encounter", move="next")
    give(table, table.hero, duration=1)
    held = []
    for _ in range(3):
        table.gm.do("encounter", move="next")
        held.append(table.labels(table.hero))
    assert held == [["Prone"], ["Prone"], []]


def test_a_closed_sheet_keeps_a_discreet_one_to_itself(table):
    brute = table.add(person("Brute"), visibility="stage")
    give(table, table.hero, brute, name="Poisoned", modifier=-3, discreet="on")
    assert "Poisoned" not in table.owner.text("table") + table.owner.text(
        "roller", action="close-attack", targets=brute.pk
    )


def test_it_needs_a_name_and_a_gm(table):
    assert table.gm.refusal(table.foe, "give-condition") == "Give the condition a name."
    assert "Only the GM" in table.owner.refusal(table.hero, "give-condition", name="Blessed")
