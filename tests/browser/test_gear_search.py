"""Searching the list of weapons while changing gear."""

from playwright.sync_api import expect

from tests.browser.steps import settled
from tests.table import Table


def test_the_list_stays_narrowed_when_an_items_form_opens(server, visit):
    table = Table("silhouette")
    page = visit(table.url("gear", table.hero), table.owner)
    page.get_by_text("Add weapons from the list").click()
    page.get_by_label("Search weapons").fill("light machine")
    page.get_by_role("button", name="Add Light Machine Gun").click()
    settled(page)
    page.get_by_role("button", name="Edit : Light Machine Gun").click()
    expect(page.get_by_role("form", name="Edit Light Machine Gun")).to_be_visible()
    settled(page)
    expect(page.get_by_role("button", name="Add Light Revolver")).to_be_hidden()
