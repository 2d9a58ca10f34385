"""Preparing a scene, dragging its places, and the plan at the table."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from play.preparing.places import places_lay_out
from play.preparing.scenes import scene_create, scene_update
from rules.ready_layouts import READY_LAYOUTS
from tests.browser.steps import act_as, arm, live, settled, tab
from tests.browser.test_every_page import WCAG


@pytest.fixture
def depot(table):
    scene = scene_create(viewer=table.gm.viewer, name="The depot")
    table.gm.do("prepare-scene", scene, change="add-character", who=table.foe.pk)
    places_lay_out(viewer=table.gm.viewer, scene=scene, layout=READY_LAYOUTS["warehouse"])
    return scene


def middle(page, name):
    card = page.locator("[data-place]", has_text=name)
    card.scroll_into_view_if_needed()
    box = card.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, *, by_touch):
    if not by_touch:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})


def test_a_scene_is_prepared_from_nothing(visit, table):
    page = visit(table.url("prepare"), table.gm)
    page.get_by_label("Name of a new scene").fill("The depot")
    page.get_by_role("button", name="Make the scene").click()
    page.get_by_label("Private notes").fill("The prisoner is in the cold room.")
    page.get_by_role("button", name="A street").click()
    page.locator("#add-enemies").get_by_label("Name").fill("Sniper")
    page.get_by_role("button", name="Add to the scene").click()
    sniper = page.get_by_role("group", name="Sniper")
    sniper.get_by_label("Starts hidden").check()
    sniper.get_by_label("Starts at").select_option(label="Alley")
    page.get_by_role("group", name="Alley").get_by_label("East, m").fill("-7")
    page.get_by_label("Or find one on the roster").fill("gua")
    page.get_by_role("button", name="Add Guard").click()
    expect(page.get_by_role("group", name="Guard")).to_be_visible()
    settled(page)
    scene = table.campaign.scenes.get()
    member = scene.cast.get(character__name="Sniper")
    assert (member.starts_hidden, member.place.name, member.place.x_m) == (True, "Alley", -7)
    assert scene.gm_notes == "The prisoner is in the cold room."
    assert Axe().run(page, options=WCAG).response["violations"] == []


def test_what_was_typed_outlasts_another_gm_s_change(visit, table, depot):
    page = visit(table.url("prepare-scene", depot), table.gm)
    scene_update(viewer=table.gm.viewer, scene=depot, gm_notes="Theirs")
    page.get_by_label("Private notes").fill("Mine")
    expect(page.get_by_text("Saved now: Theirs")).to_be_visible()
    page.get_by_role("button", name="Add a place").click()
    expect(page.get_by_role("group", name="Place", exact=True)).to_be_visible()
    expect(page.get_by_label("Private notes")).to_have_value("Mine")
    page.get_by_role("button", name="Use mine").click()
    settled(page)
    assert table.campaign.scenes.get().gm_notes == "Mine"


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_place_stays_where_it_is_dropped(visit, table, depot, by_touch):
    page = visit(table.url("prepare-scene", depot), table.gm, phone=by_touch)
    start = middle(page, "Catwalk")
    metre = (middle(page, "Gate")[1] - start[1]) / 12  # the catwalk is 12 m north of the gate
    end = (start[0] - 5 * metre, start[1] - 8 * metre)
    drag(page, start, end, by_touch=by_touch)
    expect(page.get_by_role("group", name="Catwalk").get_by_label("East, m")).to_have_value("9")
    assert depot.places.get(name="Catwalk").y_m == 20
    assert middle(page, "Catwalk") == pytest.approx(end, abs=3)


def test_deleting_a_place_asks_first(visit, table, depot):
    page, asked = visit(table.url("prepare-scene", depot), table.gm), []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.get_by_role("button", name="Delete Catwalk").click()
    expect(page.get_by_role("group", name="Catwalk")).to_have_count(0)
    assert asked == ["Delete Catwalk? Anyone there goes to the nearest place. That cannot be undone."]


def test_the_plan_measures_from_whoever_acts_and_leaves_room_to_roll(visit, table, depot):
    page = visit(table.url("prepare"), table.gm)
    page.get_by_role("button", name="Stage The depot").click()
    act_as(live(page), table.foe)
    expect(page.locator("#plan [data-place]", has_text="Gate")).to_contain_text("34 m")
    act_as(page, table.hero)
    expect(page.locator("#plan-list li", has_text="Crates")).to_contain_text("16 m (light cover)")
    arm(page, "mental-stun")
    expect(page.locator("#armed .go button:last-child")).to_be_in_viewport(ratio=1)
    expect(page.locator("#plan")).to_be_in_viewport(ratio=0.99)
    assert Axe().run(page, options=WCAG).response["violations"] == []


def test_a_phone_has_the_plan_in_its_scene_tab_live(visit, table, depot):
    page = live(visit(table.url("table"), table.owner, phone=True))
    table.gm.do("stage", scene=depot.pk)
    expect(page.locator("#strip")).to_contain_text("Gate")
    expect(page.locator("#plan")).to_be_hidden()
    tab(page, "cast")
    expect(page.locator("#plan [data-place]", has_text="Loading bay")).to_be_in_viewport()
