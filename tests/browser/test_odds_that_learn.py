"""An armed panel's range follows the rolls that others make."""

import re

from playwright.sync_api import expect

from tests.browser.steps import aim, arm, live
from tests.table import Table
from tests.web.test_odds_that_learn import ENERGY, QUEEN, scoring


def test_anothers_miss_narrows_an_armed_panel_and_an_undo_widens_it(visit, dice):
    table = Table("psi-morphs")
    queen = table.add(QUEEN, visibility="stage")
    page = live(visit(table.url("table"), table.owner))
    arm(page, "blast-nexus-1")
    aim(page, "Queen")
    page.get_by_text("Odds and working").click()
    page.get_by_role("button", name="Best against this target").click()
    listed = page.locator("#best li", has_text="Blast Nexus")
    expect(listed).to_contain_text("0–100%")

    dice(*scoring(4))
    miss = table.other.roll(table.friend, ENERGY, queen)
    expect(page.locator("#worked-out")).to_contain_text("Psi Energy: difficulty 5 or more")
    expect(page.locator("#chance")).to_have_text("0–55%")
    expect(listed).to_contain_text("0–55%")

    table.gm.do("undo", miss)
    expect(page.locator("#chance")).to_have_text("0–100%")
    expect(page.locator("#worked-out")).to_have_count(0)


def test_a_list_that_arrives_after_its_panel_was_put_away_is_dropped(visit):
    table = Table("psi-morphs")
    table.add(QUEEN, visibility="stage")
    page, held, errors = live(visit(table.url("table"), table.owner)), [], []
    page.on("pageerror", lambda error: errors.append(error))
    arm(page, "blast-nexus-1")
    aim(page, "Queen")
    page.get_by_text("Odds and working").click()
    page.route(re.compile(r"\?best"), lambda route: held.append(route))
    page.get_by_role("button", name="Best against this target").click()
    page.get_by_role("button", name=re.compile("^Put .* away")).click()
    expect(page.locator("#compare")).to_have_count(0)
    with page.expect_request_finished(lambda request: "?best" in request.url):
        held[0].continue_()
    arm(page, "blast-nexus-1")
    assert (errors, page.locator("#best li").count()) == ([], 0)
