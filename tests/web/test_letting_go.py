"""When the limit on active powers falls, a character's player chooses what to let go."""

import pytest

from play.live.changes import EVERYTHING
from play.live.let_go import let_go_prompts
from play.live.state import TableState
from tests.sheets import every_power


def prompts_of(person):
    return let_go_prompts(person.viewer, TableState(person.viewer.campaign, [], EVERYTHING))


@pytest.fixture
def adept(table):
    """Complexity 1, so one Psychokinesis power in combat, two at a walk and three when immobile. It holds two."""
    adept = table.add(every_power(), table.owner)
    table.owner.roll(adept, "force-fields.barrier", modifier=9)
    table.owner.roll(adept, "force-fields.screen", table.friend, modifier=9)
    return adept


def asked(person):
    return [prompt.text for prompt in prompts_of(person)]


def test_a_fight_asks_the_player_and_the_gm_and_nobody_else(table, adept):
    assert asked(table.owner) == []
    table.gm.do("encounter", move="start", who=adept.pk)
    question = "Adept can keep 1 of Psychokinesis's powers active while in combat or running. Choose 1 to let go."
    assert (asked(table.owner), asked(table.gm), asked(table.other)) == ([question], [question], [])
    assert ["to let go" in person.text("table") for person in (table.owner, table.other)] == [True, False]
    (prompt,) = prompts_of(table.owner)
    screen = next(tag for tag, label in prompt.powers.items() if "screen" in label)
    let_go = table.owner.do("condition-end", adept, condition=screen)
    assert (asked(table.owner), table.labels(table.friend)) == ([], [])
    table.gm.do("undo", let_go)
    assert asked(table.owner) == [question]
    table.gm.do("encounter", move="end")
    assert asked(table.owner) == []


def test_taking_flight_counts_as_running_until_a_slower_stance_is_chosen(table, adept):
    table.owner.roll(adept, "stance", stance="immobile")
    table.owner.roll(adept, "telekinesis.fly", modifier=9)
    assert asked(table.owner)[0].endswith("in combat or running. Choose 2 to let go.")
    assert "must land" in table.owner.refusal(adept, "stance", stance="immobile")
    table.owner.roll(adept, "stance", stance="walking")
    assert asked(table.owner)[0].endswith("out of combat. Choose 1 to let go.")


def test_a_power_used_in_flight_counts_against_the_lower_limit(table):
    flyer = table.add(every_power(), table.owner)
    table.owner.roll(flyer, "telekinesis.fly", modifier=9)
    assert asked(table.owner) == []
    table.gm.roll(flyer, "force-fields.barrier", modifier=9, waive="on")
    assert asked(table.owner)[0].endswith("Choose 1 to let go.")


def test_a_faster_stance_asks_unless_the_gm_waves_it_through(table, adept):
    table.owner.roll(adept, "stance", stance="combat")
    assert len(asked(table.owner)) == 1
    table.gm.roll(adept, "stance", stance="combat", waive="on")
    assert asked(table.owner) == []
    table.gm.do("encounter", move="start", who=adept.pk)
    assert len(asked(table.owner)) == 1


def test_a_power_that_the_gm_waved_through_asks_nothing(table, adept):
    table.owner.roll(adept, "stance", stance="walking")
    table.gm.roll(adept, "force-fields.barrier", modifier=9, waive="on")
    assert (len(table.sheet(adept).having("maintain")), asked(table.owner)) == (3, [])


def test_dowsing_cannot_be_kept_in_a_fight(table):
    dowser = table.add(every_power("Dowser"), table.owner)
    table.owner.roll(dowser, "dowsing", duration="hour", modifier=20)
    table.gm.do("encounter", move="start", who=dowser.pk)
    assert asked(table.owner) == ["Dowser cannot keep Dowsing while in combat or running. Choose 1 to let go."]
