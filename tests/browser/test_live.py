"""Live updates, and saving, when things get in the way."""

import pytest
from playwright.sync_api import expect

from benchmarks.data import lengthen_log
from campaigns.changes import announce
from play.models import Entry
from tests.browser.building import enter
from tests.browser.steps import aim, arm, live, roll, settled
from tests.server import until
from tests.table import Table


@pytest.fixture
def table(server):
    return Table("silhouette")


def shown(page):
    return page.locator("#log > .card").evaluate_all("cards => cards.map(card => card.id)")


def stored():
    return [f"e-{id}" for id in Entry.objects.order_by("-seq").values_list("uuid", flat=True)]


@pytest.mark.parametrize("box", ["#roller [name=o-formula]", "#chat [name=text]"])
def test_a_live_update_leaves_text_focus_and_caret_alone(visit, table, box):
    page = live(visit(table.url("table"), table.owner))
    arm(page, "free-roll")
    page.locator(f"#row-{table.hero.ref} summary").click()
    page.locator(box).fill("3d6+12")
    page.keyboard.press("ArrowLeft")
    table.gm.roll(table.hero, "set-wounds", flesh=1)
    expect(page.locator("#cast")).to_contain_text("1 Flesh Wound")
    settled(page)
    page.keyboard.type("0")
    expect(page.locator(box)).to_have_value("3d6+102")
    expect(page.locator(f"#row-{table.hero.ref} details")).to_have_attribute("open", "")
    expect(page.get_by_role("log", name="New rolls")).to_contain_text("Telepath takes a Flesh Wound")


def test_a_browser_that_was_offline_says_so_and_catches_up(visit, table):
    page = live(visit(table.url("table"), table.owner))
    arm(page, "attribute-roll")
    roll(page)
    page.context.set_offline(True)
    expect(page.locator("#feed")).to_contain_text("connection is lost")
    for _ in range(5):
        table.gm.roll(None, "free-roll")
    page.locator("#roll").click()
    expect(page.locator("#toast")).to_contain_text("did not answer")
    assert len(shown(page)) == 1
    page.context.set_offline(False)
    expect(page.locator("#log > .card")).to_have_count(6)
    expect(page.locator("#feed")).to_be_hidden()
    assert shown(page) == stored()


def test_a_double_click_is_one_roll_and_a_lost_reply_is_too(visit, table):
    page = live(visit(table.url("table"), table.owner))
    arm(page, "attribute-roll")
    page.locator("#roll").dblclick(delay=70)
    expect(page.locator("#log > .card")).to_have_count(1)
    page.route("**/roll/", lambda route: (route.fetch(), route.abort()), times=1)
    roll(page)
    expect(page.locator("#toast")).to_be_visible()
    with page.expect_response("**/roll/"):
        page.locator("#roll").click()
    expect(page.locator("#toast")).to_contain_text("already gone through")
    assert Entry.objects.count() == 2
    roll(page)
    assert Entry.objects.count() == 3


def test_after_1500_live_rolls_the_page_is_capped_and_pages_back_without_repeats(visit, table):
    page = live(visit(table.url("table"), table.owner))
    table.gm.roll(None, "free-roll")
    for length in range(100, 1600, 100):
        lengthen_log(table.last, length)
        announce(table.id, "log")
        expect(page.locator(f"#e-{table.last.uuid}")).to_be_attached()
    assert len(shown(page)) <= 60
    for _ in range(3):
        count = len(shown(page))
        table.gm.roll(None, "free-roll")
        page.get_by_role("button", name="Show older").dblclick()
        page.wait_for_function(f"() => document.querySelectorAll('#log > .card').length > {count + 1}")
    expect(page.locator(f"#e-{table.last.uuid}")).to_be_attached()
    assert shown(page) == stored()[: len(shown(page))]


def test_a_long_absence_starts_afresh_with_a_way_back(visit, table):
    table.gm.roll(None, "free-roll")
    page = live(visit(table.url("table"), table.owner))
    page.context.set_offline(True)
    lengthen_log(table.last, 400)
    page.context.set_offline(False)
    expect(page.locator(f"#e-{table.last.uuid}")).to_be_attached()
    page.get_by_role("button", name="Show older").click()
    settled(page)
    assert shown(page) == stored()[: len(shown(page))]


def test_a_stale_builder_tab_is_told_keeps_its_text_and_can_insist(visit, table):
    first, second = (visit(table.url("builder", table.hero) + "#notes", table.owner) for _ in range(2))
    first.get_by_label("Notes", exact=True).fill("From A")
    until(lambda: table.sheet(table.hero).notes == "From A")
    second.get_by_label("Notes", exact=True).fill("From B")
    second.get_by_label("Private notes").fill("Also from B")
    until(lambda: table.sheet(table.hero).private_notes == "Also from B")
    expect(second.locator("#notes")).to_contain_text("changed elsewhere")
    expect(second.get_by_label("Notes", exact=True)).to_have_value("From B")
    expect(second.locator(".is-saved")).to_be_hidden()
    assert table.sheet(table.hero).notes == "From A"
    second.get_by_role("button", name="Use mine").click()
    until(lambda: table.sheet(table.hero).notes == "From B")
    expect(second.locator(".is-saved")).to_be_visible()


def test_typing_in_the_builder_survives_its_own_saves_and_the_gms_changes(visit, table):
    page = visit(table.url("builder", table.hero) + "#notes", table.owner)
    page.get_by_label("Notes", exact=True).press_sequentially("One ")
    table.gm.roll(table.hero, "set-wounds", deep=1)
    table.gm.change(table.hero, "armor", "7")
    expect(page.get_by_label("Own armor")).to_have_value("7")
    page.keyboard.type("two")
    until(lambda: table.sheet(table.hero).notes == "One two")


def test_a_save_that_failed_never_looks_saved_and_is_tried_again(visit, table):
    page = visit(table.url("builder", table.foe) + "#attributes", table.gm)
    page.context.set_offline(True)
    enter(page.get_by_label("Agility"), 2)
    expect(page.locator(".is-unsaved")).to_be_visible()
    expect(page.locator(".is-saved")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator(".is-saved")).to_be_visible()
    assert table.sheet(table.foe).rating("AGI") == 2
    page.get_by_label("Own armor").fill("lots")
    expect(page.locator("#f-armor-value-error")).to_have_text("Enter a whole number.")
    enter(page.get_by_label("Agility"), 1)
    until(lambda: table.sheet(table.foe).rating("AGI") == 1)
    settled(page)
    expect(page.get_by_label("Own armor")).to_have_value("lots")
    expect(page.locator(".is-unsaved")).to_be_visible()


def test_a_bad_option_is_named_beside_its_field(visit, table):
    page = live(visit(table.url("table"), table.other))
    arm(page, "telekinesis.strike")
    aim(page, "Guard")
    page.get_by_label("Distance in metres").fill("far")
    page.locator("#roll").click()
    expect(page.locator("#options .error")).to_have_text("Distance in metres: enter a number, such as 12.5.")
    expect(page.get_by_label("Distance in metres")).to_have_value("far")
    assert not Entry.objects.exists()


def test_changes_made_while_a_save_is_slow_are_all_saved(visit, table):
    page, held = visit(table.url("builder", table.foe) + "#attributes", table.gm), []
    page.route("**/build/", lambda route: held.append(route), times=1)
    for attribute in ("Agility", "Build", "Psyche"):
        enter(page.get_by_label(attribute).first, 2)
    expect(page.locator(".is-saved")).to_be_hidden()
    held[0].continue_()
    expect(page.locator(".is-saved")).to_be_visible()
    assert table.sheet(table.foe).attributes == {"AGI": 2, "BLD": 2, "PSY": 2}
