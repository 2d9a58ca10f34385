"""Writing in the journal, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import live
from tests.journal import average_people, shoot
from tests.server import until
from tests.staging import prepared
from tests.table import Table


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_gm_drafts_edits_and_publishes_while_a_note_is_half_typed(visit, table, dice):
    gm = visit(table.url("journal"), table.gm)
    gm.get_by_label("The next evening").fill("First night")
    press(gm, "New evening")
    expect(gm.get_by_role("heading", name="First night")).to_be_visible()
    shoot(table.owner, dice, *average_people(table), 3)
    gm.get_by_label("What you want to remember").fill("Half a thou")
    box = gm.get_by_label("Your draft")
    box.fill("It rained.")
    press(gm, "Draft again")
    press(gm, "Add it below mine")
    expect(box).to_have_value("It rained.\n\nThug takes a Flesh Wound from Ada.")
    press(gm, "Publish")
    expect(gm.get_by_role("button", name="Unpublish")).to_be_visible()
    expect(gm.get_by_label("What you want to remember")).to_have_value("Half a thou")
    player = visit(gm.url, table.owner, phone=True)
    expect(player.locator(".told p")).to_have_text(["It rained.", "Thug takes a Flesh Wound from Ada."])
    expect(player.get_by_text("GMs can read this.")).to_be_visible()


def test_a_note_from_a_second_tab_is_kept_and_leaving_it_asks_first(visit, table):
    first, second = (visit(table.url("journal-evening", "opening"), table.owner) for _ in range(2))
    for tab, text in ((first, "One"), (first, "One more"), (second, "Two")):
        tab.get_by_label("What you want to remember").fill(text)
        with tab.expect_response("**/note/"):
            press(tab, "Save notes")
    expect(second.locator(".other-text")).to_contain_text("One more")
    expect(second.get_by_label("What you want to remember")).to_have_value("Two")
    assert not second.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    press(second, "Save notes")
    expect(second.get_by_text("Saved.", exact=True)).to_be_visible()
    assert second.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    assert table.campaign.journal_notes.get().text == "Two"


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_every_link_of_the_gms_bar_fits(visit, game):
    table = Table(game)
    table.gm.do("stage", scene=prepared(table, "The warehouse by the river").pk)
    for name in ("table", "journal"):
        page = visit(table.url(name), table.gm)
        for width in (1360, 1280, 1024, 900) if name == "journal" else (1360, 1280, 1024):
            page.set_viewport_size({"width": width, "height": 800})
            for link in page.get_by_role("navigation", name="Campaign").get_by_role("link").all():
                expect(link).to_be_in_viewport(ratio=0.99, timeout=1000)
                assert link.evaluate("link => link.scrollWidth <= link.clientWidth"), (name, width)
            if name == "table":
                tool, link = (page.locator(each).last.bounding_box() for each in (".gm-tools", "#site-menu nav"))
                assert tool["x"] + tool["width"] <= link["x"], width


def test_a_player_who_only_watches_was_there(visit, table, dice):
    shoot(table.owner, dice, *average_people(table), 3)
    watcher = live(visit(table.url("table"), table.other))
    expect(watcher.locator("#present .here")).to_have_count(1)
    until(table.campaign.sittings.exists)
    gm = visit(table.url("journal-evening", "opening"), table.gm)
    expect(gm.locator("#attendance")).to_contain_text("Other")
