"""What the steps that need no dice say, before and after."""

import pytest

from characters.models import Character
from play.log.telling.deeds import time_in_brief
from play.models import Place
from tests.ground import lay_out, put, start_fight
from tests.random_steps import VAN
from tests.web.test_ranges import refreshed
from tests.web.test_suggested_targets import armed


@pytest.fixture
def van(table):
    lay_out(table)
    van = table.add(VAN, visibility="open")
    Character.objects.filter(pk=van.pk).update(in_scene=True)
    put(table, "Door", van, table.hero)
    return van


@pytest.mark.parametrize("is_fighting", [False, True])
def test_a_passenger_is_warned_that_a_move_leaves_the_vehicle(table, van, is_fighting):
    warning, crates = "Moving takes you out of the vehicle.", Place.objects.get(name="Crates").ref
    if is_fighting:
        start_fight(table, table.hero)
    assert warning not in armed(table.owner, table.hero, f"place:{crates}").text
    table.owner.roll(table.hero, "get-in", van)
    assert warning in armed(table.owner, table.hero, f"place:{crates}").text


def test_a_step_is_not_said_to_be_on_its_target(table, van):
    form = refreshed(table.owner, armed(table.owner, table.hero, "get-in"), targets=van.ref)
    assert " ".join(form.select_one("#roll").text.split()) == f"Get into a vehicle · {van.name}"


@pytest.mark.parametrize(
    ("choices", "told"),
    [
        (["Time: A week", "How many: 2"], ["2 weeks"]),
        (["Time: An hour", "How many: 12"], ["12 hours"]),
        (["Time: 10 minutes", "How many: 3"], ["3 × 10 minutes"]),
        (["Time: A day"], ["A day"]),
        (["Time: A day", "How many: 1"], ["A day"]),
    ],
)
def test_time_that_passes_is_told_as_one_span(choices, told):
    assert time_in_brief(choices) == told


def test_boarding_is_told_once(table, van):
    table.owner.roll(table.hero, "get-in", van)
    story = max(table.owner.cards(), key=lambda card: card.when).story
    assert story.spoken == f"{table.hero.name} gets into {van.name}"


def test_only_what_takes_passengers_is_listed_for_boarding(table, van):
    listed = armed(table.owner, table.hero, "get-in").select("#targets .target b")
    assert [name.text for name in listed] == [van.name]
    Character.objects.filter(pk=van.pk).update(visibility="hidden")
    targets = armed(table.owner, table.hero, "get-in").select_one("#targets")
    assert not targets.select(".target")
    assert "There is no vehicle here." in targets.text
