"""Choosing a defence, prompts that arrive while someone types, and selecting on the roster."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.steps import live, tab
from tests.sheets import every_power
from tests.table import Table

IS_UNCOVERED = """field => {
  const { left, right, top, bottom } = field.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => document.elementFromPoint((left + right) / 2, y) === field);
}"""


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desk"])
def test_prompts_leave_the_focused_field_in_view_and_defend_in_a_tap(visit, phone):
    table = Table("silhouette")
    table.set(defenders_roll=True)
    adept = table.add(every_power("Adept") | {"emergency_dice": 2}, table.owner)
    page = live(visit(table.url("table"), table.owner, phone=phone))
    tab(page, "log")
    note = page.get_by_label("Message", exact=True)
    note.fill("half a thou")
    table.gm.roll(table.foe, "weapon-attack", adept)
    for _ in range(6):
        table.gm.do("call", action="attribute-roll", who=[adept.pk])
    expect(page.locator("#prompts .prompt")).to_have_count(7)
    expect(note).to_be_focused()
    assert note.evaluate(IS_UNCOVERED)
    page.get_by_label("+2 dice").check()
    page.get_by_role("button", name="Defend with Teleport").click()
    expect(page.locator("#prompts .prompt")).to_have_count(6)
    assert table.last.scene["defences"] == {adept.ref: {"using": "teleportation.dodge", "emergency_dice": 2}}
    expect(note).to_have_value("half a thou")


def test_the_gm_shows_and_deletes_several_and_takes_the_deletion_back(visit):
    table = Table("silhouette")
    table.gm.do("roster", start="commando", name="Thug", count=3, visibility="hidden")
    page, questions = live(visit(table.url("roster"), table.gm, phone=True)), []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    page.get_by_label("Select Thug 1").check()
    page.get_by_label("Select Thug 3").check()
    expect(page.locator("#selected-count")).to_have_text("2 selected")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.get_by_text("Put 2 characters on stage.")).to_be_visible()
    assert len(questions) == 1
    assert [each.name for each in Character.objects.filter(visibility="stage")] == ["Thug 1", "Thug 3"]
    page.get_by_label("Search").fill("thug")
    page.get_by_label("Select all 3 that match").check()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Deleted 3 characters.")).to_be_visible()
    live(page).get_by_role("button", name="Undo").click()
    expect(page.locator("#listing .roster-row")).to_have_count(3)
