"""Kitting a character out in the builder, and using the gear at the table on a phone."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.steps import live, settled, tab
from tests.random_gear import KIT
from tests.sheets import person
from tests.table import Table


@pytest.fixture
def table(server):
    return Table("silhouette")


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")
    settled(page)


def test_kitting_out_a_draft_in_the_builder(visit, table):
    Character.objects.filter(pk=table.hero.pk).update(ready=False)
    page = visit(table.url("builder", table.hero) + "#equipment", table.owner)
    thresholds = page.locator("#secondary .figures").text_content()
    page.get_by_text("Add armor from the list").click()
    press(page, "Add Light Flak Vest")
    expect(page.locator("#secondary .figures")).not_to_have_text(thresholds)

    page.get_by_text("Make your own weapon").click()
    form = page.locator("#create-weapons")
    form.get_by_label("What the weapon is called").fill("Needler")
    form.get_by_label("Damage multiplier").fill("9")
    press(page, "Add your own weapon")
    expect(form).to_contain_text("Needler needs a base range.")
    form.get_by_label("Base range in metres").fill("12")
    press(page, "Add your own weapon")
    weapons = page.locator("#gear-weapons .items")
    expect(weapons).to_contain_text("×9, base range 12 m")
    expect(form.get_by_label("What the weapon is called")).to_have_value("")

    press(page, "Edit : Needler")
    expect(weapons.get_by_role("form", name="Edit Needler")).to_be_focused()
    weapons.get_by_label("Shots").fill("20")
    press(page, "Save")
    expect(weapons).to_contain_text("20 of 20 shots")

    press(page, "Remove : Needler")
    expect(weapons).to_have_count(0)
    press(page, "Undo")
    expect(weapons).to_contain_text("20 of 20 shots")
    assert table.last is None


def test_armor_and_a_hand_over_at_the_table_on_a_phone(visit, table):
    ash = table.add(person("Ash") | KIT, table.owner)
    page, friend = (
        live(visit(table.url("table"), table.owner, phone=True)),
        live(visit(table.url("table"), table.other)),
    )
    tab(page, "cast")
    page.locator(f"#row-{ash.ref} summary").click()
    press(page, "Take off Light Flak Vest")
    expect(page.get_by_role("button", name="Put on Light Flak Vest")).to_be_visible()

    press(page, "Gear of Ash")
    press(page, "Hand over : Medkit")
    page.locator("dialog").get_by_label("To", exact=True).select_option(table.friend.ref)
    page.get_by_label("How many of the 4").fill("3")
    press(page, "Hand it over")
    expect(page.locator("#gear-news")).to_contain_text(f"Ash hands over 3 × Medkit to {table.friend}.")
    assert page.evaluate("document.querySelector('dialog').scrollWidth <= document.querySelector('dialog').clientWidth")
    expect(friend.locator(f"#row-{table.friend.ref}")).to_contain_text("Medkit × 3")
    table.gm.do("undo", table.last)
    expect(friend.locator(f"#row-{table.friend.ref}")).not_to_contain_text("Medkit")

    page.goto(table.url("sheet", ash))
    press(page, "Put on Light Flak Vest")
    expect(page.get_by_role("button", name="Take off Light Flak Vest")).to_be_visible()
