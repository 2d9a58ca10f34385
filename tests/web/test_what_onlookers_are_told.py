"""Cards for those who see little of an entry: a GM's condition on a closed sheet, and an overruled secret roll."""

import pytest

from tests.live_page import LivePage, deliver
from tests.sheets import every_power

FALLS_SHORT = (2, 2, 2)


@pytest.fixture
def guard(table):
    table.gm.do("character-visibility", table.foe, visibility="stage")
    return table.foe


def sentences(person):
    return [card.story.sentence for card in person.cards()]


def test_an_obvious_condition_is_named_without_its_numbers(table, guard):
    table.gm.roll(guard, "give-condition", name="Prone", modifier=-2, duration=7)
    table.gm.roll(guard, "give-condition", guard, table.friend, name="Soaked")
    assert sentences(table.owner) == [
        "The GM gives Guard and Dave a condition: Soaked",
        "The GM gives Guard a condition: Prone",
    ]
    assert not {"2", "7"} & set(table.owner.cards()[1].text)


def test_a_discreet_condition_on_a_closed_sheet_comes_and_goes_unseen(table, guard):
    table.gm.do("undo", table.gm.roll(guard, "give-condition", name="Bribed", discreet="on"))
    table.gm.roll(table.friend, "give-condition", guard, name="Poisoned", discreet="on")
    (end,) = LivePage(table, table.gm).document.select("button[name=condition]")
    table.gm.do("condition-end", guard, condition=end["value"])
    assert (len(table.gm.cards()), table.labels(guard)) == (4, [])
    assert sentences(table.owner) == []


def test_a_discreet_condition_names_only_those_whose_sheets_are_known(table, guard):
    table.gm.roll(table.hero, "give-condition", guard, table.friend, name="Poisoned", discreet="on")
    (card,) = table.other.cards()
    assert "Dave has a condition: Poisoned" in card.story.spoken
    assert "Guard" not in card.text


@pytest.mark.parametrize("audience", ["private", "blind"])
@pytest.mark.parametrize("undone", ["roll", "overrule"])
def test_a_target_feels_a_roll_that_is_overruled_to_reach_them(table, dice, audience, undone):
    table.set(defenders_roll=False)
    spy, warder = table.add(every_power("Spy"), table.owner), table.add(every_power("Warder"), table.other)
    dice(*FALLS_SHORT)
    roll = table.owner.roll(spy, "mind-reading", warder, audience=audience)
    assert not table.other.cards()
    page = LivePage(table, table.other)
    overrule = table.gm.do("overrule", roll, target=warder.pk, outcome="success")
    (card,) = table.other.cards()
    assert card.story.spoken == "Someone acts unseen. Warder feels a touch on the mind"
    if audience == "blind":
        assert "overruled" not in card.text.lower()
        assert len(table.owner.cards()) == 1
    deliver(table, [page])
    table.gm.do("undo", roll if undone == "roll" else overrule)
    deliver(table, [page])
    live, reloaded = page.views()
    assert live == reloaded


@pytest.mark.parametrize("audience", ["private", "blind"])
def test_undoing_an_unseen_roll_says_nothing_once_its_overrule_is_undone(table, dice, audience):
    table.set(defenders_roll=False)
    spy, warder = table.add(every_power("Spy"), table.owner), table.add(every_power("Warder"), table.other)
    dice(*FALLS_SHORT)
    roll = table.owner.roll(spy, "mind-reading", warder, audience=audience)
    table.gm.do("overrule", roll, target=warder.pk, outcome="draw")  # it stands, and Warder never feels it
    table.gm.do("undo", table.gm.do("overrule", roll, target=warder.pk, outcome="success"))
    before, page = sentences(table.other), LivePage(table, table.other)
    deliver(table, [page])
    table.gm.do("undo", roll)
    deliver(table, [page])
    assert (sentences(table.other), bool(page.received)) == (before, False)


def test_an_overrule_names_the_one_of_several_targets_that_it_is_for(table, dice, guard):
    table.set(house_rules={"several_minds": True}, defenders_roll=False)
    spy = table.add(every_power("Spy"), table.owner)
    for targets, title in ([guard], "Overruled: "), ([table.friend, guard], "Overruled for Guard: "):
        dice(*FALLS_SHORT)
        roll = table.owner.roll(spy, "mind-reading", *targets)
        table.gm.do("overrule", roll, target=guard.pk, outcome="success")
        assert sentences(table.gm)[0].startswith(title)
        assert sentences(table.owner)[0].startswith(title)
