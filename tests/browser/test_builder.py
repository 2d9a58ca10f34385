"""The builder's Undo, the roster's pages, and long sheets on paper."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.services import npcs_add
from rules.psimorphs.sciences import KNOWN
from tests.browser.building import section
from tests.browser.steps import live, settled
from tests.sheets import every_power, morph, person, sheet
from tests.table import Table


@pytest.mark.parametrize("phone", [False, True])
def test_undo_is_in_view_and_a_slow_retype_keeps_a_perk(visit, phone):
    table = Table("silhouette")
    table.gm.do("character-reopen", table.hero)
    table.owner.do("builder", table.hero, add="specialization/notice", name="Traps")
    table.owner.do("builder", table.hero, add="trait", name="Rich", kind="perk", points=3)
    page = visit(table.url("builder", table.hero) + "#skills", table.owner, phone=phone)
    page.get_by_role("button", name="Remove Notice").click()
    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_be_in_viewport()
    undo.click()
    expect(page.get_by_role("group", name="Notice").get_by_label("Traps")).to_be_checked()
    section(page, "Perks")
    points = page.get_by_role("spinbutton", name="Rich")
    points.fill("")
    expect(page.locator("#traits .error")).to_contain_text("press Remove")
    points.fill("4")
    expect(page.locator("#traits")).to_contain_text("Rich 4 SP")
    page.get_by_role("button", name="Remove Rich").click()
    expect(points).to_have_count(0)
    page.reload()
    section(page, "Finish")
    page.get_by_role("button", name="Bring back Rich").click()
    section(page, "Perks")
    expect(points).to_have_value("4")


def test_the_roster_keeps_its_page_through_news_and_a_search_starts_at_the_first(visit):
    table = Table("silhouette")
    bots = npcs_add(viewer=table.gm.viewer, sheets=[sheet(person("Bot"))], count=100)
    page = live(visit(table.url("roster"), table.gm))
    page.get_by_role("link", name="Next").click()
    live(page)
    expect(page.locator("#pages")).to_contain_text("49 to 96 of 103")
    table.gm.change(bots[49], "name", "Renamed")
    expect(page.locator("#listing")).to_contain_text("Renamed")
    select = page.get_by_label("How players see Renamed")
    for visibility in ("stage", "open", "hidden"):
        select.select_option(visibility)
        settled(page)
    expect(page.locator("#toast")).to_be_hidden()
    page.get_by_label("Search").fill("bot")
    expect(page.locator("#pages")).to_contain_text("1 to 48 of 99")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#pages")).to_contain_text("49 to 96 of 99")


def _long_sheet(game):
    notes = {"notes": " ".join(f"Mark{n}x" for n in range(400, 1100)), "private_notes": "Mark1100x"}
    if game == "psi-morphs":
        descriptions = {id: f"Mark{n}x " + "word " * 80 for n, id in enumerate(KNOWN)}
        return morph(sciences=list(KNOWN), descriptions=descriptions, **notes)
    data = every_power(traits=[{"name": f"Mark{n}x", "points": 1} for n in range(200, 259)], **notes)
    data["skills"] += [{"name": f"Mark{n}x", "level": 1, "specializations": [f"Mark{n + 100}x"]} for n in range(89)]
    return data


@pytest.mark.parametrize("game", ["silhouette", "psi-morphs"])
def test_a_long_sheet_prints_whole_with_nothing_over_anything_else(visit, game):
    table, data = Table(game), _long_sheet(game)
    pdf = visit(table.url("sheet", table.add(data)), table.gm).pdf()
    printed, places = set(), []
    for number, page in enumerate(PdfReader(io.BytesIO(pdf)).pages):

        def note(text, page_matrix, text_matrix, *_, number=number, page=page):
            x = text_matrix[4] * page_matrix[0] + page_matrix[4]
            y = text_matrix[5] * page_matrix[3] + page_matrix[5]
            if (marks := re.findall(r"Mark\d+x", text)) and 0 < y < page.mediabox.height:
                printed.update(marks)
                places.append((number, x > page.mediabox.width / 2, y))

        page.extract_text(visitor_text=note)
    assert printed == set(re.findall(r"Mark\d+x", str(data)))
    # In reading order, each line is lower than the last or in a later column.
    reading_order = [(number, right, -round(y / 3)) for number, right, y in places]
    assert reading_order == sorted(reading_order)
