"""The keyboard, paper, weight, motion, and the pages that help people choose."""

import gzip
import io
import unicodedata
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.building import section
from tests.browser.steps import aim, arm, live, roll, settled
from tests.browser.test_every_page import WCAG
from tests.scenery import mid_evening
from tests.sheets import case, every_power
from tests.table import Table

ROOT = Path(__file__).parents[2]


def test_rankings_by_keyboard_and_by_touch(visit):
    page = visit("/characters/new/psi-morphs/", phone=True)
    page.get_by_label("Character's name").fill("Fox")
    page.get_by_label("Start from an empty sheet").check()
    page.keyboard.press("Enter")
    page.get_by_label("Level").fill("3")
    section(page, "Rankings")
    sources = page.locator("#sources")
    sources.get_by_role("button", name="Move Psi Energy up").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        settled(page)
    sources.get_by_role("button", name="Move Psi Atom down").tap()
    section(page, "Your style")
    page.locator("#own-sciences summary", has_text="Standard Psi Energy Attack").click()
    page.get_by_role("group", name="Standard Psi Energy Attack").get_by_label("What it looks like").fill("Eye beams")
    section(page, "Finish")
    expect(sources.locator("li b")).to_have_text(["Psi Energy", "Psi Cell", "Psi Atom", "Spec Ops"])
    page.get_by_role("button", name="Make it ready").click()
    expect(page.locator(".sheet")).to_contain_text("Standard Psi Energy Attack 6 dice on 4+ Eye beams")
    expect(page.locator(".sheet")).to_contain_text(
        "Psi Atom difficulty +3 Psi Cell difficulty +3 Psi Energy difficulty +2 Spec Ops difficulty +0"
    )


def test_a_roll_by_keyboard_alone(visit):
    table = Table("silhouette")
    page = live(visit(table.url("table"), table.owner))
    for control, key in (("#tile-mental-stun", "Enter"), ("#likely-targets input", "Space"), ("#roll", "Enter")):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("(control) => document.activeElement.matches(control)", control):
                break
        page.keyboard.press(key)
        settled(page)
    expect(page.locator("#recent button")).to_be_visible()
    expect(page.locator("#roll")).to_be_focused()


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_the_sheet_prints_on_two_pages_at_most_in_any_alphabet(visit, game):
    table, name = Table(game), "Kuźma Čech Пси 超能力 ≥"
    character = table.add(every_power(name) if game == "silhouette" else case("fox") | {"name": name})
    pages = PdfReader(io.BytesIO(visit(table.url("sheet", character), table.gm).pdf())).pages
    text = unicodedata.normalize("NFKC", pages[0].extract_text())
    assert (len(pages) <= 2, [word for word in name.split() if word not in text], "Export" in text) == (True, [], False)


def test_the_tables_first_load_is_under_150_kb(visit, dice):
    table = mid_evening(Table("silhouette"), dice)
    table.gm.do("roster", start="commando", count=12, visibility="stage")
    for _ in range(30):
        table.gm.roll(table.hero, "mental-stun", table.foe, waive="on")
    page = live(visit(table.url("table"), table.gm))
    sizes = page.evaluate("performance.getEntries().filter(e => 'transferSize' in e).map(e => e.transferSize)")
    print(f"The table's first load: {sum(sizes):,} bytes")
    assert 20_000 < sum(sizes) <= 150_000


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "tumble"), ("reduce", "none")])
def test_dice_tumble_unless_motion_is_reduced(visit, motion, animation):
    table = Table("psi-morphs")
    card = roll(live(visit(table.url("table") + "?action=attribute-check", table.owner, reduced_motion=motion)))
    expect(card.locator(".die").first).to_have_css("animation-name", animation)


def test_the_accessibility_check_can_fail(visit):
    page = visit("/sign-in/")
    page.evaluate("document.querySelector('label').remove()")
    assert "label" in [fault["id"] for fault in Axe().run(page, options=WCAG).response["violations"]]


def test_the_best_attack_is_chosen_from_its_ranking(visit):
    table = Table("silhouette")
    page = live(visit(table.url("table"), table.other))
    arm(page, "telekinesis.strike")
    aim(page, "Guard")
    page.get_by_text("Odds and working").click()
    page.get_by_role("button", name="Best against this target").click()
    expect(page.locator("#best li b")).to_have_text(["Cryokinesis: freeze", "Telekinesis: strike", "Close attack"])
    page.get_by_role("button", name="Choose Cryokinesis").click()
    expect(page.locator("#armed-name")).to_have_text("Cryokinesis: freeze")
    expect(roll(page)).to_contain_text("Cryokinesis: freeze")


def test_a_forecast_shows_progress_stops_and_finishes(visit):
    table = Table("silhouette")
    table.gm.do("roster", start="commando", count=8, visibility="hidden")
    page = visit(table.url("matchups"), table.gm)
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Run the forecast")).to_be_visible()
    page.wait_for_timeout(300)
    assert (page.locator("#toast").is_visible(), page.get_by_role("progressbar").is_visible()) == (False, False)
    expect(page.locator("#forecast")).not_to_contain_text("in 2000 fights")
    page.goto(f"{table.url('matchups')}?who={table.hero.pk}&who={table.foe.pk}")
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#forecast")).to_contain_text("in 2000 fights. With 95% confidence", timeout=60_000)


def test_the_public_odds_are_shared_by_address(visit):
    page = visit("/odds/silhouette/")
    for label, value in (("Your skill level", "3"), ("Your attribute", "2")):
        page.get_by_label(label).fill(value)
    page.get_by_label("Effect").select_option("strong")
    expect(page.locator("#chance")).to_contain_text("82.9%")
    expect(visit(page.url).locator("#chance")).to_contain_text("82.9%")


def test_leftover_points_experience_and_a_portrait(visit):
    table = Table("silhouette")
    table.gm.do("character-reopen", table.hero)
    table.owner.change(table.hero, "level/melee", "4")
    page = visit(table.url("builder", table.hero) + "#finish", table.owner)
    page.get_by_role("button", name="Notice 3, 5 SP").click()
    expect(page.locator("#points")).to_contain_text("0 SP left")
    section(page, "Basics")
    page.get_by_label("A picture").set_input_files(ROOT / "docs" / "images" / "desk.webp")
    expect(page.locator("#tally img.avatar")).to_have_js_property("naturalWidth", 320)
    section(page, "Finish")
    page.get_by_role("button", name="Make it ready").click()
    table.gm.do("step", step="award-xp", xp=5)
    page.goto(table.url("experience", table.hero))
    page.get_by_role("button", name="buy Telepathy: Empathy").click()
    page.get_by_role("button", name="Buy for 5 XP").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Telepath has 0 XP")


def test_files_go_out_and_come_in(visit):
    table = Table("psi-morphs")
    page = visit(table.url("table-import"), table.gm)
    page.get_by_label("Or paste cells").fill("Name\tKind\tHP\nWasp\tsoldier\t+7")
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="Add 1 to the roster").click()
    expect(page.locator("#listing")).to_contain_text("7 of 7 hp")
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Custom sciences").click()
    page.get_by_label("Name", exact=True).fill("Static Lash")
    page.get_by_role("button", name="Save the science").click()
    page.get_by_role("link", name="Settings").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the whole campaign").click()
    assert b"Static Lash" in gzip.decompress(download.value.path().read_bytes())
    elsewhere = visit("/import/", table.outsider)
    elsewhere.get_by_label("campaign file").set_input_files(download.value.path())
    elsewhere.get_by_role("button", name="Import").click()
    elsewhere.get_by_role("button", name="Re-seat Owner").click()
    player = visit(elsewhere.get_by_label("One-time link").input_value(), phone=True)
    player.get_by_role("button", name="Take the seat").click()
    expect(player.locator("#cast")).to_contain_text("Fox")
