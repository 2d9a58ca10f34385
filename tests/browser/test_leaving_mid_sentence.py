"""Secrets and answers that are half typed when their page is left."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import arm, live, settled
from tests.sheets import every_power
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


@pytest.mark.parametrize("tile", ["mind-reading", "mental-stun"])
def test_a_question_outlives_a_reload_and_stays_with_its_tile(visit, table, tile):
    table.gm.do("character-delete", table.hero)
    table.add(every_power(), table.owner)
    page, asked = live(visit(table.url("table"), table.owner)), []
    page.on("request", lambda request: asked.append(request.url))
    arm(page, tile)
    if tile == "mental-stun":
        page.locator(".asking summary").click()
    box = page.locator("#question")
    box.fill("Who sent")
    for _ in range(2):
        page.reload()
        expect(box).to_be_visible()
        expect(box).to_have_value("Who sent")
    assert not any("Who" in url for url in asked)
    settled(live(page))
    arm(page, "empathy")
    arm(page, tile)
    expect(box).to_have_value("")


def test_journal_text_outlives_a_reload_and_overwrites_nothing_saved_since(visit, table):
    page, elsewhere = (visit(table.url("journal-evening", "opening"), table.gm) for _ in range(2))
    page.on("dialog", lambda warning: warning.accept())
    recap, note = page.get_by_label("Your draft"), page.get_by_label("What you want to remember")
    recap.fill("It rained")
    note.fill("Half a thou")
    elsewhere.get_by_label("What you want to remember").fill("From my phone")
    elsewhere.get_by_role("button", name="Save notes").click()
    expect(elsewhere.get_by_text("Saved.", exact=True)).to_be_visible()
    page.reload()
    expect(recap).to_have_value("It rained")
    expect(note).to_have_value("Half a thou")
    expect(page.get_by_text("Not saved yet.")).to_have_count(2)
    page.get_by_role("button", name="Save notes").click()
    expect(page.locator(".other-text")).to_contain_text("From my phone")
    page.get_by_role("button", name="Save draft").click()
    expect(page.get_by_text("Draft saved.")).to_be_visible()
    page.reload()
    expect(note).to_have_value("Half a thou")
    expect(page.get_by_text("Not saved yet.")).to_have_count(1)


def test_a_draft_is_not_shown_to_the_next_person_in_the_same_tab(visit, server, table):
    page = visit(table.url("journal-evening", "opening"), table.owner)
    page.on("dialog", lambda warning: warning.accept())
    note = page.get_by_label("What you want to remember")
    note.fill("I am the traitor")
    page.context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in table.other.cookies.items()]
    )
    page.reload()
    expect(note).to_have_value("")


def test_a_question_on_a_called_roll_outlives_a_reload(visit, table):
    table.gm.do("call", who=[table.hero.pk], action="attribute-roll")
    page = live(visit(table.url("table"), table.owner))
    page.locator("#prompts .asking summary").click()
    page.get_by_label("Your question").fill("Is it")
    page.reload()
    expect(page.get_by_label("Your question")).to_be_visible()
    expect(page.get_by_label("Your question")).to_have_value("Is it")


def test_a_handout_and_its_readers_outlive_escape_and_a_reload_until_it_is_sent_or_cancelled(visit, table):
    page = live(visit(table.url("table"), table.gm))
    opener, form = page.locator("#hand-out"), page.locator("#handout-form")
    title, text = form.get_by_label("Title"), form.get_by_label("A text")
    opener.click()
    title.fill("A letter")
    text.fill("Burn this")
    form.get_by_label("Chosen players").check()
    form.get_by_label("Owner").check()
    for leave in (lambda: page.keyboard.press("Escape"), page.reload):
        leave()
        expect(form).to_have_count(0)
        opener.click()
        expect(text).to_have_value("Burn this")
    form.get_by_role("button", name="Hand it out").click()
    expect(form).to_have_count(0)
    assert ["Burn this" in who.text("table") for who in (table.owner, table.other)] == [True, False]

    opener.click()
    expect(title).to_have_value("")
    title.fill("A second thought")
    form.get_by_role("button", name="Cancel").click()
    expect(form).to_have_count(0)
    opener.click()
    expect(title).to_have_value("")
