"""Importing a workbook, as a GM does it. Set SCREENSHOTS to a folder to look at the preview."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_every_page import WCAG
from tests.sheets import person
from tests.table import Table

SAMPLES = Path(__file__).parents[1] / "spreadsheets"


@pytest.mark.parametrize("width", [1280, 360])
def test_a_workbook_is_previewed_and_added(visit, width):
    table = Table("silhouette")
    table.add(person("Bob"))
    page = visit(table.url("table-import"), table.gm)
    page.set_viewport_size({"width": width, "height": 800})
    page.set_input_files("#file", SAMPLES / "merged.xlsx")
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_role("listitem").filter(has_text="Bob 2")).to_contain_text("Armor 15")
    expect(page.get_by_text("row 4 (“The docks”)")).to_be_visible()
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/roster-preview-{width}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert Axe().run(page, options=WCAG).violations_count == 0
    page.get_by_role("button", name="Add 4 to the roster").click()
    expect(page.get_by_text("Imported 4 characters")).to_be_visible()
    assert table.sheet(table.campaign.characters.get(name="Bob 2")).armor == 15
