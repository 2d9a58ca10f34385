"""The builder's sections, steppers and searches, the guided start, and confirming a purchase."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.building import enter, section
from tests.browser.steps import settled
from tests.browser.test_every_page import WCAG
from tests.sheets import person
from tests.table import Table

PHONE = {"width": 390, "height": 844}
TALLEST_SECTION_PX = 1600


@pytest.fixture
def table(server):
    return Table("silhouette")


def open_draft(visit, table, place="", **options):
    Character.objects.filter(pk=table.hero.pk).update(ready=False)
    return visit(table.url("builder", table.hero) + place, table.owner, **options)


def shown(page):
    return page.locator(".builder-section:visible")


@pytest.mark.parametrize(
    ("game", "concept", "theme"),
    [("silhouette", "Kinetic.", "dark"), ("psi-morphs", "Blaster.", "light")],
)
def test_each_section_of_a_guided_start_is_short_and_accessible_on_a_phone(visit, game, concept, theme):
    page = visit(f"/characters/new/{game}/", phone=True, color_scheme=theme, reduced_motion="reduce")
    page.set_viewport_size(PHONE)
    page.get_by_label("Character's name").fill("Ash")
    page.get_by_label(concept).tap()
    expect(page.get_by_role("button", name="Open the builder")).to_be_in_viewport()
    page.get_by_role("button", name="Open the builder").tap()
    page.wait_for_url("**/build/")
    expect(shown(page)).to_have_id("basics")
    heights, faults = {}, []
    while True:
        name = shown(page).get_attribute("id")
        heights[name] = round(shown(page).bounding_box()["height"])
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        faults += [
            (name, fault["id"], fault["nodes"][0]["html"])
            for fault in Axe().run(page, options=WCAG).response["violations"]
        ]
        if name == "finish":
            break
        page.get_by_role("link", name="Next:").tap()
    assert len(heights) == 8
    assert max(heights.values()) <= TALLEST_SECTION_PX, heights
    assert faults == []
    page.get_by_role("button", name="The character so far").tap()
    expect(page.locator("#so-far")).to_contain_text("Pyrokinesis" if game == "silhouette" else "Starburst")
    expect(page.locator("#so-far")).to_be_in_viewport()


def test_the_place_survives_a_change_a_reload_and_back(visit, table):
    page = open_draft(visit, table, phone=True)
    page.get_by_role("link", name="Next: Attributes").tap()
    section(page, "Skills")
    page.get_by_role("button", name="Raise Notice").tap()
    settled(page)
    expect(page.locator("#builder-nav [aria-current]")).to_have_text("Skills")
    page.reload()
    expect(shown(page)).to_have_id("skills")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(shown(page)).to_have_id("attributes")
    page.go_back()
    expect(shown(page)).to_have_id("basics")


def test_quick_taps_on_a_stepper_each_count_once(visit, table):
    page, held = open_draft(visit, table, "#attributes", phone=True), []
    more, less = (page.get_by_role("button", name=f"{way} Build") for way in ("Raise", "Lower"))
    expect(more).to_contain_text("3 CP")  # from 1² to 2²
    page.route("**/build/", lambda route: held.append(route), times=1)
    for button in (more, more, less, more, more):
        button.tap()
    expect(page.get_by_label("Build")).to_have_value("3")
    held[0].continue_()
    more.dblclick()
    more.tap()  # +5 is the most
    settled(page)
    assert table.sheet(table.hero).rating("BLD") == 5
    page.get_by_label("Build").press("ArrowDown")
    expect(more).to_contain_text("11 CP")  # from 5² to 6²
    expect(page.locator(".is-saved")).to_be_visible()
    assert table.sheet(table.hero).rating("BLD") == 4


def test_a_stepper_in_a_stale_tab_overwrites_nothing(visit, table):
    page = open_draft(visit, table, "#attributes")
    table.gm.change(table.hero, "AGI", "-2")
    page.get_by_role("button", name="Raise Agility").dblclick()
    settled(page)
    assert table.sheet(table.hero).rating("AGI") == -2
    section(page, "Notes")
    page.get_by_role("link", name="Not saved", exact=True).click()
    page.get_by_role("button", name="Use mine").click()
    expect(page.locator(".is-saved")).to_be_visible()
    assert table.sheet(table.hero).rating("AGI") == 2


def test_an_emptied_level_keeps_its_skill_and_a_psionic_level_of_0_drops_it(visit, table):
    page = open_draft(visit, table, "#skills")
    enter(page.get_by_role("spinbutton", name="Notice"), "")
    expect(page.get_by_role("spinbutton", name="Notice")).to_have_value("2")
    expect(page.locator(".is-saved")).to_be_visible()
    section(page, "Psionics")
    page.locator("#telepathy").get_by_role("button", name="Lower Level").click(click_count=3)
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    settled(page)
    assert [(skill.id, skill.level) for skill in table.sheet(table.hero).skills] == [("notice", 2)]


def test_a_search_finds_a_power_and_its_problem_leads_back_to_it(visit, table):
    page = open_draft(visit, table, "#psionics", phone=True)
    page.get_by_label("Search powers").fill("senses")
    expect(page.locator("#powers [data-words]:visible label")).to_contain_text(["Clairsentience", "Mental Illusion"])
    page.get_by_label("Mental Illusion").check()
    expect(page.locator("#to-psionics")).to_contain_text("1 problem")
    expect(page.locator("#powers [data-words]:visible")).to_have_count(2)
    page.get_by_label("Search powers").fill("fire")
    page.locator("#points").get_by_role("link", name="1 problem").tap()
    page.get_by_role("link", name="Mental Illusion needs Visual Art 1").tap()
    expect(page.get_by_label("Mental Illusion")).to_be_focused()
    expect(page.get_by_label("Mental Illusion")).to_be_in_viewport()

    section(page, "Skills")
    page.get_by_label("Search skills").fill("visual")
    page.get_by_label("Field of Visual Art").fill("Ink")
    page.get_by_role("button", name="Add Visual Art").tap()
    expect(page.locator("#points")).to_contain_text("Legal")
    expect(page.locator("#so-far")).to_contain_text("Visual Art (Ink) 1")


def test_a_vehicle_takes_shape_beside_its_form(visit, table):
    car = table.add(person("Car", kind="vehicle"))
    page = visit(table.url("builder", car) + "#structure", table.gm)
    for name in ("Raise Size", "Raise Telepathy booster"):
        page.get_by_role("button", name=name).dblclick()
    expect(page.locator("#so-far")).to_contain_text("Size3")
    section(page, "Gear")
    page.get_by_text("Add weapons from the list").click()
    page.get_by_label("Search weapons").fill("light machine")
    page.get_by_role("button", name="Add Light Machine Gun").click()
    expect(page.locator("#so-far")).to_contain_text("Light Machine Gun")
    assert table.sheet(car).boosters == {"telepathy": 2}


def test_a_purchase_waits_to_be_confirmed_with_its_price(visit, table):
    table.gm.do("step", step="award-xp", xp=12)
    page = visit(table.url("experience", table.hero), table.owner, phone=True)
    search = page.get_by_label("Search what XP can buy")
    search.fill("illusion")
    expect(page.locator("#advances li:visible")).to_contain_text("Needs Visual Art 1.")
    search.fill("notice 3")
    page.get_by_role("button", name="buy Notice 3").tap()
    expect(page.get_by_role("dialog")).to_contain_text("It costs 9 XP, and Telepath has 12. That leaves 3.")
    page.get_by_role("button", name="Not now").tap()
    assert table.sheet(table.hero).purchases == ()
    page.get_by_role("button", name="buy Notice 3").tap()
    page.get_by_role("button", name="Buy for 9 XP").press("Enter")
    expect(page.get_by_text("Bought: Notice 3, for 9 XP.")).to_be_visible()
    expect(page.locator("#ledger")).to_contain_text("12 earned, 9 spent")
    page.get_by_role("button", name="See the specialization's price").tap()
    expect(page.get_by_role("dialog")).to_contain_text("That cannot be bought")
