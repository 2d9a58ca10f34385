"""The look that every page shares: colours, the masthead, the file picker, Matchups and paper."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.sheets import person
from tests.table import Table

INKS = [
    *("ink", "muted", "accent", "good", "warn", "bad", "secret", "party", "foe", "neutral"),
    *("telepathy", "sensitivity", "psychokinesis", "weapon", "psi-atom", "psi-cell", "psi-energy", "spec-ops"),
]
PAIRS = [
    *((ink, ground) for ink in INKS for ground in ("ground", "panel", "sunk")),
    *(("on-accent", "accent"), ("on-band", "band"), ("band-accent", "band")),
]
SWATCHES = """([game, pairs]) => {
  document.documentElement.dataset.game = game;
  document.body.replaceChildren(...pairs.map(([ink, ground]) => {
    const swatch = Object.assign(document.createElement("p"), { textContent: `${ink} on ${ground}` });
    Object.assign(swatch.style, { color: `var(--${ink})`, background: `var(--${ground})` });
    return swatch;
  }));
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_ink_can_be_read_on_every_ground(visit, db, theme):
    page = visit("/", color_scheme=theme)
    for game in ("", "silhouette", "psi-morphs"):
        page.evaluate(SWATCHES, [game, PAIRS])
        found = Axe().run(page, options={"runOnly": ["color-contrast"], "resultTypes": ["passes", "violations"]})
        assert [(game, node["html"]) for fault in found.response["violations"] for node in fault["nodes"]] == []
        assert len(found.response["passes"][0]["nodes"]) == len(PAIRS)


def test_on_a_phone_the_masthead_is_one_line_with_a_menu_for_the_keyboard(visit):
    table = Table("silhouette")
    page = visit(table.url("people"), table.gm, phone=True)
    assert page.locator(".masthead").bounding_box()["height"] == 48
    expect(page.get_by_role("link", name="Roster")).to_be_hidden()
    page.get_by_role("button", name="Menu").press("Enter")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Roster", exact=True)).to_be_visible()


def test_the_file_picker_opens_by_keyboard_and_names_the_file(visit):
    table = Table("silhouette")
    page = visit(table.url("table-import"), table.gm)
    with page.expect_file_chooser() as opened:
        page.get_by_label("or a character file").press("Space")
    content = json.dumps(person("Courier")).encode()
    opened.value.set_files({"name": "courier.json", "mimeType": "application/json", "buffer": content})
    expect(page.locator(".file-picker")).to_contain_text("courier.json")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator("main")).to_contain_text("Courier")


def test_matchups_keep_the_attackers_name_in_view_on_a_phone(visit):
    table = Table("silhouette")
    table.gm.do("roster", start="commando", count=5, visibility="stage")
    grid = visit(table.url("matchups"), table.gm, phone=True).locator(".scrolls").first
    grid.scroll_into_view_if_needed()
    assert grid.evaluate("grid => { grid.scrollLeft = grid.scrollWidth; return grid.scrollLeft }") > 360
    expect(grid.get_by_role("rowheader", name=table.hero.name)).to_be_in_viewport(ratio=1)
    expect(grid.get_by_role("columnheader").last).to_be_in_viewport(ratio=0.95)


def test_paper_has_a_box_for_each_point_of_system_shock_with_wounds_crossed_off(visit):
    table = Table("silhouette")
    agent = table.add(person("Agent"))
    table.gm.roll(agent, "set-wounds", flesh=1, deep=1)
    page = visit(table.url("sheet", agent), table.gm)
    wounds = page.locator(".track", has_text="Wounds")
    expect(wounds).to_be_hidden()
    page.emulate_media(media="print")
    expect(wounds).to_be_visible()
    assert (wounds.locator("i").count(), wounds.locator(".marked").count()) == (5, 3)
