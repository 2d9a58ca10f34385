"""Every page, in both themes and at both widths. Set SCREENSHOTS to a folder to look at them."""

import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from campaigns.models import Member
from characters.models import Character
from tests.browser.steps import put_away, settled, tab
from tests.scenery import every_page, mid_evening
from tests.table import Table

WCAG = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}}
LONGEST = "W" * 60
DEVELOPERS_WORDING = re.compile(
    r"\b[a-z]+_[a-z_]+\b|\b[0-9a-f]{8}-[0-9a-f]{4}-|\{\{|\{%|\b(?:JSON|null|undefined|NaN|True|False)\b|Should be"
)


def violations(page):
    """It waits for the page's styles, which a click that loads a page does not."""
    page.wait_for_load_state()
    return [violation["id"] for violation in Axe().run(page, options=WCAG).response["violations"]]


def rough_edges(page):
    """Bare file inputs, and words that only a developer would follow."""
    bare_inputs = page.locator("input[type=file]:not(.file-picker > input)").count()
    return ["a bare file input"] * bare_inputs + DEVELOPERS_WORDING.findall(page.locator("body").inner_text())


def views_of(page, name):
    """The page, and on a phone each of the table's tabs; and what only a button leads to."""
    yield name
    if name.startswith("table-") and page.locator(".tabs").is_visible():
        for pane in ("log", "cast"):
            tab(page, pane)
            yield f"{name}-{pane}"
    if name == "people":
        page.get_by_role("button", name="Play on my phone").click()
        page.get_by_label("One-time link").wait_for()
        page.wait_for_load_state()
        yield "seat-link"
    if name == "table-import":
        page.get_by_label("Or paste cells").fill("name,armor,Player\nSentry,5,Nobody")
        page.get_by_role("button", name="Read it").click()
        page.get_by_role("heading", name="Check these").wait_for()
        page.wait_for_load_state()
        yield "import-preview"
    if name == "table-gm":
        page.get_by_role("button", name="Call for a roll").click()
        page.get_by_role("heading", name="Call for a roll").wait_for()
        yield "call"
        page.get_by_role("button", name="Cancel").click()
        tab(page, "log")
        page.get_by_role("button", name="Overrule").first.click()
        page.get_by_role("heading", name="Overrule").wait_for()
        yield "overrule"


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
@pytest.mark.parametrize(("theme", "phone"), [("light", False), ("dark", True)])
def test_no_page_has_an_accessibility_violation_or_a_rough_edge(visit, dice, game, theme, phone):
    faults = []
    for name, person, url in every_page(mid_evening(Table(game), dice)):
        page = visit(url, person, phone=phone, color_scheme=theme, reduced_motion="reduce")
        settled(page)
        for view in views_of(page, name):
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{game}-{view}-{'phone' if phone else 'desktop'}.png", full_page=True)
            faults += [(view, edge) for edge in rough_edges(page)]
            for fault in Axe().run(page, options=WCAG).response["violations"]:
                faults.append((view, fault["id"], fault["nodes"][0]["html"][:150], fault["nodes"][0]["failureSummary"]))
        page.close()
    assert faults == []


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_nothing_scrolls_sideways_on_a_phone_with_the_longest_names(visit, dice, game):
    table = Table(game)
    table.set(name=LONGEST)
    Member.objects.update(name=LONGEST)
    for character in Character.objects.all():
        table.gm.change(character, "name", LONGEST)
    wide = []
    for name, person, url in every_page(mid_evening(table, dice)):
        page = visit(url, person, phone=True)
        if name == "table-player":
            page.locator("#tiles .tile").first.click()
            box = page.locator("#roll").bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 360
            assert box["y"] + box["height"] <= 740
            assert page.locator("#armed").evaluate("(it) => it.scrollWidth <= it.clientWidth")
            put_away(page)
        wide += [view for view in views_of(page, name) if page.evaluate("document.documentElement.scrollWidth") > 360]
        page.close()
    assert wide == []
