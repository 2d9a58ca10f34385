"""Moving by tapping the plan."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import arm, choose, live, settled, tab
from tests.ground import lay_out, next_turn, put, start_fight, where
from tests.sheets import every_power
from tests.table import Table


def tap_place(page, name):
    tab(page, "cast")
    page.locator("#plan").get_by_role("button", name=f"Move to {name}").click()
    settled(page)


@pytest.mark.parametrize("phone", [False, True])
def test_a_tap_on_a_place_shows_the_pace_and_a_long_way_goes_on_next_turn(visit, server, phone):
    """With no FIT or Athletics, a sprint is 20 m and a jog 10 m."""
    table = Table("silhouette")
    lay_out(table)
    adept = table.add(every_power("Adept"), table.owner)
    table.gm.do("character-delete", table.hero)
    put(table, "Door", adept)
    start_fight(table, adept)
    page = live(visit(table.url("table"), table.owner, phone=phone))
    tap_place(page, "Gate")
    expect(page.locator("#outlook")).to_contain_text("50 m to Gate · Sprinting · 20 m now, then 2 more rounds")
    choose(page, "Pace", "jogging")
    expect(page.locator("#outlook")).to_contain_text("Jogging · 10 m now, then 4 more rounds")
    page.locator("#roll").click()
    expect(page.locator("#log")).to_contain_text("Adept jogs 10 m toward Gate")
    assert where(table, adept) == (6, 8)

    next_turn(table)
    expect(page.locator("#log")).to_contain_text("Round 2")
    settled(page)
    arm(page, "move")
    expect(page.locator("#outlook")).to_contain_text("40 m to Gate · Sprinting")
    page.locator("#roll").click()
    expect(page.locator("#log")).to_contain_text("Adept sprints 20 m toward Gate")


def test_a_tap_on_a_place_aims_an_armed_teleport(visit, server):
    table = Table("silhouette")
    lay_out(table)
    adept = table.add(every_power("Adept"), table.owner)
    table.gm.do("character-delete", table.hero)
    put(table, "Door", adept, table.friend)
    table.set(physical_dice=True)
    page = live(visit(table.url("table"), table.owner))
    arm(page, "teleportation.jump")
    tap_place(page, "Step")
    expect(page.locator("#roller").get_by_label("Distance in metres")).to_have_count(0)
    page.locator("#carried").get_by_label("Dave").check()
    settled(page)
    page.locator("#dice").fill(" ".join(["5"] * table.sheet(adept).level("psychokinesis")))
    page.locator("#roll").click()
    expect(page.locator("#log")).to_contain_text("teleports 3 m to Step")
    assert where(table, adept) == where(table, table.friend) == "Step"
    expect(page.locator("#armed")).to_be_hidden()
    arm(page, "teleportation.jump")
    expect(page.locator("#roller").get_by_label("Jump to")).to_have_value("")
