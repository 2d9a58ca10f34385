"""Secrets and answers that are half typed when their page is left."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import live
from tests.table import Table


@pytest.fixture
def table(server):
    return Table("silhouette")


def test_a_secret_is_saved_though_its_page_is_left_with_no_pause(visit, table):
    page = visit(table.url("secrets", table.foe), table.gm)
    page.get_by_label("Current thoughts").press_sequentially("The cold room")
    page.goto(table.url("table"))
    page.goto(table.url("secrets", table.foe))
    expect(page.get_by_label("Current thoughts")).to_have_value("The cold room")


def test_an_answer_outlives_a_reload_until_it_is_sent(visit, table):
    table.owner.do("roll", actor=table.hero.pk, action="attribute-roll", question="Is it locked?")
    page = live(visit(table.url("table"), table.gm))
    answer = page.locator("#questions").get_by_label("Your answer")
    answer.fill("Yes, from the")
    page.reload()
    expect(answer).to_have_value("Yes, from the")
    live(page).locator("#questions").get_by_role("button", name="Send").click()
    expect(answer).to_have_count(0)
    table.gm.do("undo", table.last)
    page.reload()
    expect(answer).to_have_value("")


def test_a_secret_is_not_called_saved_while_more_of_it_waits(visit, table):
    page = visit(table.url("secrets", table.foe), table.gm)
    held = []
    page.route(page.url, lambda route: held.append(route))
    box = page.get_by_label("Current thoughts")
    with page.expect_request(page.url):
        box.fill("The cold")
    box.evaluate("box => box.value += ' room'")  # as typing does, but with no pause to follow that would save it
    held[0].continue_()
    expect(page.locator(".slot[aria-busy]")).to_have_count(0)
    expect(page.locator(".saving .is-saved")).to_be_hidden()
