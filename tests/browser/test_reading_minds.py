"""Preparing a mind, and reading it."""

import pytest
from playwright.sync_api import expect

from characters.models import Secret
from play.demo import demo_create
from play.models import Entry
from tests.browser.steps import arm, live, settled
from tests.browser.test_every_page import violations
from tests.browser.test_taps import Finger
from tests.sheets import every_power
from tests.table import Table


@pytest.mark.parametrize("phone", [True, False])
def test_the_demo_leads_its_visitor_to_read_a_mind(visit, phone):
    """The server's dice are real, so it goes whichever way they send it."""
    page = visit("/", phone=phone)
    page.get_by_role("button", name="Try the demo table for Silhouette").click()
    finger, hint = Finger(live(page)), page.locator("#demo-hint")
    finger.tap("button", "Arm Mind Reading")
    finger.tap("button", "Roll on Guard")
    expect(hint).not_to_contain_text("Try this first")
    if fails := "The dice said no" in hint.text_content():
        finger.tap("button", "Make it a success")
    expect(hint).to_contain_text("Press “Send this”")
    if phone and not fails:
        finger.tap("button", "Show me")
    expect(page.locator(".offer")).to_contain_text("2 deeper secrets not reached")
    page.get_by_role("button", name="Send this").click()
    expect(page.locator("#log .reply")).to_be_in_viewport()
    expect(page.locator("#log .reply")).to_contain_text("Four, four, one, seven")
    hint.get_by_role("link", name="See all that he hides").click()
    expect(page.get_by_label("Strongest feeling")).to_have_value("Shame.")


def test_the_demo_has_a_way_past_a_failure(visit, dice):
    table = Table("silhouette")
    demo = demo_create(user=table.gm.user, game=table.campaign.game)
    table.id, cast = demo.pk, {character.name: character for character in demo.characters.all()}
    page = live(visit(table.url("table"), table.gm, phone=True))
    dice(1, 1, 2)
    table.gm.roll(cast["Telepath"], "mind-reading", cast["Guard"])
    Finger(page).tap("button", "Make it a success")
    expect(page.locator(".offer").get_by_role("button", name="Send")).to_be_in_viewport()
    assert violations(page) == []


def test_an_object_made_at_the_table_is_a_tap_away_for_a_player(visit):
    table = Table("silhouette")
    table.gm.do("character-delete", table.hero)
    table.add(every_power(), table.owner)
    desk, phone = live(visit(table.url("table"), table.gm)), live(visit(table.url("table"), table.owner, phone=True))
    desk.get_by_role("link", name="Add an object").click()
    desk.get_by_label("Name").fill("Knife")
    desk.get_by_label("Strong impressions").fill("Rage")
    assert violations(desk) == []
    desk.get_by_role("button", name="Add to the table").click()
    expect(phone.locator("#cast")).to_contain_text("Knife")
    arm(phone, "psychometry")
    phone.locator("#likely-targets label", has_text="Knife").tap()
    expect(phone.locator("#roll")).to_contain_text("Knife")


def test_an_offer_follows_the_editor_and_the_log_and_keeps_an_edit(visit, dice):
    table = Table("silhouette")
    reader = table.add(every_power(), table.owner)
    desk, editor = live(visit(table.url("table"), table.gm)), visit(table.url("secrets", table.foe), table.gm)
    player = live(visit(table.url("table"), table.owner))
    dice(6, 6, 6, 6, 6, 6, 1, 1)
    roll = table.owner.roll(reader, "mind-reading", table.foe)
    expect(desk.locator("#questions")).to_contain_text("You have prepared nothing")

    editor.get_by_label("Current thoughts").press_sequentially("The code is 4417.")
    offer = desk.locator("#questions .offer")
    expect(offer.locator("textarea")).to_have_value("The code is 4417.")
    settled(editor)
    expect(editor.locator(".is-saved")).to_be_visible()
    expect(editor.locator(".is-unsaved")).to_be_hidden()

    overrule = table.gm.do("overrule", roll, target=table.foe.pk, outcome="failure")
    expect(offer).to_have_count(0)
    table.gm.do("undo", overrule)
    offer.get_by_text("Edit").click()
    desk.keyboard.press("Control+A")
    desk.keyboard.type("Something about a code.")
    table.gm.do("secrets", table.foe, field="buried-memories", was="", value="A twin.")
    expect(offer).to_contain_text("1 deeper secret not reached")
    assert violations(desk) == violations(editor) == []
    offer.get_by_role("button", name="Send").click()
    expect(player.locator("#log .reply")).to_have_text("Something about a code.")
    assert "4417" not in player.content()
    assert Secret.objects.get(layer="thoughts").text == "The code is 4417."
    assert Entry.objects.filter(kind="reply").count() == 1


def test_an_offer_joins_a_typed_answer_and_does_not_replace_it(visit, dice):
    table = Table("silhouette")
    reader = table.add(every_power(), table.owner)
    table.gm.do("secrets", table.foe, field="thoughts", was="", value="The code is 4417.")
    dice(6, 6, 6, 6, 6, 6, 1, 1)
    table.owner.roll(reader, "mind-reading", table.foe)
    desk = live(visit(table.url("table"), table.gm))
    add, send_offer = (desk.get_by_role("button", name=name) for name in ("Add to my answer", "Send this"))
    expect(add).to_be_hidden()
    desk.get_by_label("Your answer to").fill("He is afraid.")
    expect(send_offer).to_be_hidden()
    add.dblclick()
    desk.locator(".replying").get_by_role("button", name="Send").click()
    expect(desk.locator("#questions .asked")).to_have_count(0)
    assert Entry.objects.get(kind="reply").title == "The code is 4417.\n\nHe is afraid."
