"""Staging a scene at the table, and changing who is in it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import live, tab
from tests.browser.test_every_page import violations
from tests.web.test_staging import with_two_scenes


def names(page):
    return page.locator("#cast .combatant-name > :first-child")


@pytest.mark.parametrize("phone", [False, True], ids=["desk", "phone"])
def test_the_gm_stages_a_scene_and_a_players_page_follows(visit, table, phone):
    with_two_scenes(table)
    gm, player = (live(visit(table.url("table"), who, phone=phone)) for who in (table.gm, table.owner))
    if phone:
        tab(gm, "cast")
        tab(player, "cast")
    gm.get_by_role("button", name="Stage a scene").click()
    expect(gm.get_by_role("dialog")).to_be_visible()
    assert violations(gm) == []
    gm.get_by_role("dialog").get_by_role("button", name="The depot").click()
    expect(names(player)).to_have_text(["Hero", "Friend", "Thug", "Clerk"])
    expect(player.locator(".scene-name:visible")).to_contain_text("The depot")
    expect(gm.locator("#scene-notes")).to_contain_text("The safe is empty.")
    gm.get_by_role("button", name="Start the fight").click()
    expect(gm.locator("#encounter .combatant")).to_have_count(4)

    gm.get_by_role("button", name="Bring someone in").click()
    gm.get_by_label("Find by name").fill("vill")
    expect(gm.locator("#bringing-in [name=who]")).to_have_count(1)
    gm.locator("#bringing-in").get_by_text("Villain").click()
    assert violations(gm) == []
    gm.get_by_role("dialog").get_by_role("button", name="Bring in").click()
    expect(player.locator("#encounter")).to_contain_text("Villain")

    row = gm.locator(f"#row-{table.friend.pk}")
    row.locator("summary").click()
    row.get_by_label("The side of Friend").select_option("foe")
    expect(player.locator(f"#row-{table.friend.pk}.side-foe")).to_be_visible()
    row.get_by_role("button", name="Send off").click()
    expect(player.locator("#elsewhere + .cast")).to_contain_text("Friend")
    assert violations(gm) == []
