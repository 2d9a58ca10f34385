"""A target notices Telepathy only if it has the skill or is hurt. Its player is told that much, or else the GM."""

import pytest

from tests.sheets import every_power, person

TOUCHED = "Warder feels a touch on the mind."
# Three dice for the threshold, three opposed, and the target's.
GETS_IN, IS_RESISTED, FALLS_SHORT = (6, 6, 6, 6, 6, 6, 1, 1, 1), (6, 6, 6, 2, 2, 2, 6, 6, 6), (2, 2, 2)


@pytest.fixture
def spy(table):
    table.set(defenders_roll=False)
    return table.add(every_power("Spy"), table.owner)


@pytest.mark.parametrize("audience", ["auto", "private", "blind"])
@pytest.mark.parametrize(("faces", "outcome"), [(GETS_IN, "success"), (IS_RESISTED, "failure")])
def test_a_telepaths_player_is_told_of_a_touch_and_no_more(table, spy, dice, audience, faces, outcome):
    warder = table.add(every_power("Warder"), table.other)
    dice(*faces)
    assert table.owner.roll(spy, "mind-reading", warder, audience=audience).resolved.outcome == outcome
    (card,) = table.other.cards()
    assert card.story.spoken == f"Someone acts unseen. {TOUCHED[:-1]}"
    assert (card.by, card.actor, card.action, card.outcome, card.marks) == ("", "", "", None, ())
    assert not table.join("Third").cards()


def test_a_blind_roller_and_its_target_learn_nothing_of_each_other_or_of_an_overrule(table, spy, dice):
    warder = table.add(every_power("Warder"), table.other)
    dice(*IS_RESISTED)
    roll = table.owner.roll(spy, "mind-reading", warder, audience="blind")
    before = table.other.cards()
    table.gm.do("overrule", roll, target=warder.pk, outcome="success")
    assert table.other.cards() == before
    assert "Warder" not in table.owner.cards()[0].text


@pytest.mark.parametrize("audience", ["private", "blind"])
def test_nobody_is_told_of_what_is_not_noticed(table, spy, dice, audience):
    dice(*GETS_IN)
    table.owner.roll(spy, "mind-reading", table.add(person("Clerk"), table.other), audience=audience)
    dice(*FALLS_SHORT)
    table.owner.roll(spy, "mind-reading", table.add(every_power("Warder"), table.other), audience=audience)
    assert not table.other.cards()


def test_the_gm_is_told_of_an_npc_on_the_card_and_beside_the_question(table, spy, dice):
    warder = table.add(every_power("Warder"), visibility="stage")
    dice(*GETS_IN)
    table.owner.roll(spy, "mind-reading", warder)
    assert table.gm.text("table").count("Warder notices the attempt.") == 2
    assert "notices" not in table.owner.text("table")


def test_the_gm_is_told_when_an_overrule_makes_it_reach_the_npc(table, spy, dice):
    warder = table.add(every_power("Warder"), visibility="stage")
    dice(*FALLS_SHORT)
    roll = table.owner.roll(spy, "mind-reading", warder)
    assert "notices" not in table.gm.text("entry", roll)
    table.gm.do("overrule", roll, target=warder.pk, outcome="success")
    assert "Warder notices the attempt." in table.gm.text("entry", roll)
    assert "notices" not in table.owner.text("entry", roll)
