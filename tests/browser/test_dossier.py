"""The dossier and handouts, as a player and a GM use them. Set SCREENSHOTS to a folder to look at them."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from play.models import DossierNote
from tests.browser.steps import live, settled, tab
from tests.browser.test_every_page import WCAG
from tests.pictures import map_file
from tests.table import Table
from tests.web.learning import learn, with_mind_reader


@pytest.fixture
def table(server):
    return with_mind_reader(Table("silhouette"))


def check_look(page, name):
    settled(page)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")
    violations = Axe().run(page, options=WCAG).response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_tab_stays_current_and_keeps_what_is_being_typed(visit, table):
    learn(table, "The cold room. I hate that they made me carry her down there.", question="Where is the prisoner?")
    page = live(visit(table.url("table"), table.owner, phone=True, color_scheme="dark"))
    tab(page, "dossier")
    note = page.get_by_label("Your notes: Guard")
    note.press_sequentially("He might ")
    learn(table, "A storm is coming.", subject="")
    expect(page.locator("#dossier")).to_contain_text("A storm is coming.")
    page.keyboard.type("help us.")
    expect(page.locator("#dossier .is-saved:visible")).to_have_count(1)
    settled(page)
    assert note.input_value() == DossierNote.objects.get().text == "He might help us."
    page.locator(".piece", has_text="cold room").get_by_role("button", name="Share with the party").tap()
    expect(page.locator("#dossier")).to_contain_text("Shared with the party")
    note.blur()
    check_look(page, "dossier-phone")

    desk = live(visit(table.url("table"), table.other))
    desk.get_by_role("button", name="Dossier").click()
    expect(desk.locator("#dossier")).to_contain_text("Shared by Owner")
    check_look(desk, "dossier-desk")
    table.gm.do("undo", table.last)
    expect(desk.locator("#dossier")).not_to_contain_text("cold room")
    desk.get_by_role("button", name="Back to the log").click()
    expect(desk.locator("#log")).to_be_visible()


def test_a_search_finds_old_pieces_and_handouts_and_outlasts_a_refresh(visit, table):
    for thing in ("ferry", "rain", "soup", "boots", "debts", "sleep", "wages"):
        learn(table, f"He thinks of the {thing}.")
    table.gm.do("handout", title="A ticket", text="One crossing by ferry.", to="everyone")
    page = visit(table.url("dossier", table.hero), table.owner)
    page.get_by_label("Search the dossier").fill("ferry")
    learn(table, "The ferry is late.")
    page.evaluate("dispatchEvent(new Event('focus'))")
    for found in ("The ferry is late.", "He thinks of the ferry.", "One crossing by ferry."):
        expect(page.get_by_text(found)).to_be_visible()
    expect(page.get_by_text("He thinks of the wages.")).to_be_hidden()


def test_a_note_that_was_changed_elsewhere_is_not_lost_on_either_side(visit, table):
    learn(table, "A thought.")
    page = visit(table.url("dossier", table.hero), table.owner)
    note = page.get_by_label("Your notes: Guard")
    table.owner.do("dossier-note", table.hero, subject=table.foe.pk, text="From the phone", was="")
    note.fill("From the desk")
    expect(page.get_by_text("Saved now: From the phone")).to_be_visible()
    check_look(page, "dossier-page")
    page.get_by_role("button", name="Use mine").click()
    expect(page.locator("#dossier .error")).to_have_count(0)
    assert note.input_value() == DossierNote.objects.get().text == "From the desk"


def test_a_gm_hands_out_a_map_which_opens_large_on_a_phone(visit, table):
    phone = live(visit(table.url("table"), table.owner, phone=True))
    gm = live(visit(table.url("table"), table.gm))
    gm.get_by_role("button", name="Hand out").click()
    gm.get_by_label("Title").fill("The depot")
    gm.get_by_label("A picture", exact=True).set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": map_file().read()}
    )
    gm.get_by_label("What the picture shows").fill("Four rooms in a row")
    gm.get_by_label("A text", exact=True).fill("Found in the guard's pocket.")
    gm.get_by_label("Chosen players").check()
    gm.get_by_role("button", name="Hand it out").click()
    expect(gm.locator("#toast")).to_contain_text("Choose who")
    gm.locator("#toast").click()
    gm.locator("#handout-form").get_by_label("Owner").check()
    check_look(gm, "handout-form")
    gm.get_by_role("button", name="Hand it out").click()
    expect(gm.locator("#log")).to_contain_text("The depot")
    check_look(gm, "handout-desk")
    gm.get_by_role("button", name="Dossier").click()
    gm.locator(".whose").get_by_text("Seer").click()
    expect(gm.locator("#dossier")).to_contain_text("The depot")

    fetched = []
    phone.on("request", lambda request: "/picture/" in request.url and fetched.append(request.url.split("/")[-2]))
    phone.reload()
    live(phone)
    assert fetched == []
    tab(phone, "log")
    check_look(phone, "handout-phone")
    assert "large" not in fetched
    phone.get_by_role("button", name="Four rooms in a row").tap()
    large = phone.locator(".handout-large:popover-open img")
    expect(large).to_have_js_property("naturalWidth", 1200)
    assert large.bounding_box()["width"] == 360
    check_look(phone, "handout-large")
    phone.get_by_role("button", name="Close").tap()
    tab(phone, "dossier")
    phone.locator("#dossier summary", has_text="Handouts").tap()
    expect(phone.locator("#dossier").get_by_text("Found in the guard's pocket.")).to_be_visible()
    check_look(phone, "handout-kept")
