"""The chat box in a real browser: what is typed keeps its audience, whatever happens around it."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import live, settled, tab
from tests.browser.test_every_page import WCAG
from tests.sheets import every_power, person
from tests.web.test_messages import said, seats
from tests.web.test_mind_links import link, offers


def box(page):
    return page.get_by_label("Message", exact=True)


def send(page, text):
    box(page).fill(text)
    page.keyboard.press("Enter")
    settled(page)


def address(page, label):
    page.locator("#chat summary").click()
    page.locator("#chat").get_by_label(label).click()


def test_a_draft_and_its_audience_outlast_a_send_an_update_a_reload_and_a_departure(visit, table):
    page = live(visit(table.url("table"), table.owner))
    address(page, "Other")
    page.get_by_role("button", name="Done").click()
    page.keyboard.type("One")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("Two")
    page.keyboard.press("Enter")
    expect(page.locator("#log .secrecy")).to_have_text("Only to Other and the GM")
    assert page.locator("#log .said").inner_text() == "One\nTwo"
    box(page).fill("Half a thought")
    third = table.join("Third")
    expect(page.locator("#chat-readers")).to_contain_text("Third")
    page.reload()
    live(page)
    expect(page.locator("#chat-to")).to_have_text("Other and the GM")
    table.other.do("member-remove", table.other.member)
    expect(page.locator("#chat-to")).to_have_text("someone who has left and the GM")
    box(page).press("Enter")
    expect(page.locator("#toast")).to_contain_text("Other has left the table")
    expect(box(page)).to_have_value("Half a thought")
    assert said(third) == []


def test_a_link_comes_and_goes_live_and_keeps_what_was_typed_for_it(visit, table):
    mesmer = table.add(every_power("Mesmer"), table.owner)
    page, gm = live(visit(table.url("table"), table.other)), live(visit(table.url("table"), table.gm))
    roll = link(table, mesmer, table.friend, table.foe)
    page.get_by_role("button", name="Use the mind link").click()
    send(page, "Who is there?")
    gm.get_by_role("button", name="Reply").click()
    send(gm, "A friend")
    assert said(table.owner) == ["Guard: A friend", f"{table.friend}: Who is there?"]
    box(page).fill("Meet me")
    table.gm.do("undo", roll)
    expect(page.locator("#chat-to")).to_have_text("A mind link that has closed")
    box(page).press("Enter")
    expect(page.locator("#toast")).to_contain_text("has closed")
    page.reload()
    live(page)
    expect(page.locator("#chat-to")).to_have_text("A mind link that has closed")
    expect(box(page)).to_have_value("Meet me")


def test_a_phone_shows_a_private_message_on_any_tab_and_replies_to_it(visit, table):
    page = live(visit(table.url("table"), table.owner, phone=True))
    table.gm.do("note", text="You are followed", to=seats(table.owner))
    table.gm.do("note", text="Anyway")
    expect(page.locator("#unread.is-for-me")).to_have_text("2")
    expect(page.locator("#peek")).to_contain_text("You are followed")
    page.locator("#peek").click()
    page.locator("#log .is-for-me").get_by_role("button", name="Reply").click()
    expect(page.locator("#chat-to")).to_have_text("Only the GM")
    send(page, "/r 2d6")
    assert (table.last.action, table.last.audience) == ("free-roll", "private")


@pytest.mark.parametrize("phone", [False, True])
def test_the_box_and_its_cards_are_accessible(visit, table, phone):
    link(table, table.add(every_power("Mesmer"), table.owner), table.friend, table.foe)
    table.gm.do("note", text="Drop it.", speaker=table.add(person("Sniper"), visibility="hidden").pk)
    table.owner.do("note", text="I pocket the key.\nDoes anyone see?", to="gm")
    table.other.do("note", text="Left door, on three.", to=offers(table.other)[0].value)
    page = live(visit(table.url("table"), table.gm, phone=phone, reduced_motion="reduce"))
    tab(page, "log")
    for view, press in (("cards", None), ("menu", "#chat summary"), ("link", "#chat-links input")):
        if press:
            page.locator(press).click()
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/chat-{view}-{'phone' if phone else 'desktop'}.png")
        assert Axe().run(page, options=WCAG).response["violations"] == []
