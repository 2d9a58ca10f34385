"""Long writing is folded in the log."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import live
from tests.browser.test_chat import send


@pytest.mark.parametrize("text", ["A long story. " * 280, "Line\n" * 60], ids=["many words", "many lines"])
def test_a_long_message_is_folded_until_it_is_asked_for(visit, table, text):
    page = live(visit(table.url("table"), table.owner))
    send(page, "Hello")
    expect(page.locator("#log .said")).to_have_text("Hello")
    expect(page.get_by_text("The whole text")).to_have_count(0)
    send(page, text)
    expect(page.locator("#log .said")).to_have_count(2)
    message = page.locator("#log .said").first
    assert message.bounding_box()["height"] < 200
    page.get_by_text("The whole text").click()
    assert message.bounding_box()["height"] > 1000
