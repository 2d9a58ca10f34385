"""The player's strip, ending a turn, the GM's desk, and where prompts go."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Character, StoredCondition
from play.demo import demo_create
from play.encounters.turn_order import load_turn_order
from rules.games import GAMES
from tests.browser.steps import arm, live, settled, tab
from tests.browser.test_every_page import WCAG
from tests.sheets import every_power, person

PHONE = {"width": 390, "height": 844}
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"
HIDE_TAB = """Object.defineProperty(document, "hidden", {value: true});
              document.dispatchEvent(new Event("visibilitychange"))"""


def on_a_phone(visit, table, who):
    page = live(visit(table.url("table"), who, phone=True))
    page.set_viewport_size(PHONE)
    return page


def start(table, *who):
    table.gm.do("encounter", move="start", who=[character.pk for character in who])
    table.gm.do("encounter", move="next")


def test_ending_my_turn_is_one_tap_from_any_tab(visit, table):
    start(table, table.hero, table.foe)
    page = on_a_phone(visit, table, table.owner)
    tab(page, "log")
    page.evaluate(COUNT_TAPS)
    button = page.get_by_role("button", name="End turn")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    expect(page.locator("#turn-bar")).to_contain_text("Guard is acting")
    assert (page.evaluate("taps"), load_turn_order(table.campaign).turn) == (1, table.foe.ref)


def test_a_background_tab_shows_my_turn_and_vibrates_only_if_i_asked(visit, table):
    start(table, table.foe, table.hero)
    page = on_a_phone(visit, table, table.owner)
    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++; }")
    icon = page.locator("link[rel=icon]")

    def take_a_turn():
        table.gm.do("encounter", move="next")
        expect(page).to_have_title(re.compile("^▶ Your turn"))
        expect(icon).to_have_attribute("href", re.compile("your-turn"))
        table.gm.do("encounter", move="next")
        expect(page).to_have_title(re.compile("^Table"))
        expect(icon).to_have_attribute("href", re.compile("psiweb"))
        return page.evaluate("buzzes")

    assert take_a_turn() == 0
    tab(page, "cast")
    page.get_by_label("Vibrate").check()
    page.get_by_label("Play a sound").check()
    page.evaluate(f"buzzes = 0; {HIDE_TAB}")
    assert take_a_turn() == 1


@pytest.mark.parametrize("characters", [1, 2])
def test_the_strip_keeps_to_160_px_and_lets_a_power_go(visit, table, dice, characters):
    if characters == 1:
        table.hero.delete()
    adept = table.add(every_power(), table.owner)
    Character.objects.filter(pk=adept.pk).update(name="W" * 60)
    table.gm.do("gear", adept, change="pick", kind="weapons", pick="medium-pistol")
    for number in range(9):
        StoredCondition.objects.create(character=adept, kind="custom", label=f"Condition {number}")
    dice(6, 5, 5, 5, 5, 5)
    table.owner.roll(adept, "force-fields.barrier", modifier=9)
    start(table, adept, table.foe)
    page = on_a_phone(visit, table, table.owner)
    strip = page.locator("#strip")
    box = strip.bounding_box()
    assert (box["y"], box["height"] <= 160, page.evaluate("document.documentElement.scrollWidth")) == (0, True, 390)
    expect(strip).to_contain_text("Medium Pistol shots 9")
    for shown in (f"#own-{adept.ref} .gauge", f"#own-{adept.ref} .own-uses", "#turn-bar button"):
        expect(page.locator(shown)).to_be_in_viewport()
    let_go = strip.get_by_role("button", name="End: Maintaining")
    assert let_go.bounding_box()["x"] < 80  # ahead of a name that may be cut off
    let_go.tap()
    expect(strip).not_to_contain_text("Force Fields")
    assert strip.bounding_box() == box


def test_two_clicks_start_a_fight_whose_twelve_combatants_fit_with_their_initiative(visit, table):
    for number in range(9):
        enemy = table.add(person(f"{'Long name ' * 5}{number}"))
        for label in ("Prone", "Blinded by the flash", "Covered in something sticky"):
            StoredCondition.objects.create(character=enemy, kind="custom", label=label)
    gm = live(visit(table.url("table"), table.gm))
    gm.get_by_role("button", name="Start an encounter").click()
    gm.get_by_role("button", name="Roll initiative and start").click()
    rows = gm.locator("#encounter li")
    expect(rows).to_have_count(12)
    order = load_turn_order(table.campaign)
    expect(gm.locator(".initiative")).to_have_text([f"Initiative {order.initiative[ref]}" for ref in order.order])
    assert gm.viewport_size == {"width": 1360, "height": 860}
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=1)
    gm.get_by_role("button", name="Next turn").click()
    expect(rows.first).to_have_attribute("aria-current", "true")
    gm.get_by_role("button", name="Back").click()
    expect(gm.locator("#encounter [aria-current]")).to_have_count(0)


def test_the_strip_the_rows_and_the_dialogs_are_clean_under_axe(visit, table):
    def faults(page, within):
        found = Axe().run(page, context=within, options=WCAG).response["violations"]
        return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]

    table.add(every_power(), table.owner)
    gm = live(visit(table.url("table"), table.gm, reduced_motion="reduce"))
    gm.get_by_role("button", name="Start an encounter").click()
    expect(gm.locator("#starting")).to_be_visible()
    assert faults(gm, "#dialog") == []
    gm.get_by_role("button", name="Start without rolling").click()
    gm.get_by_role("button", name="Next turn").click()
    gm.locator(f"#row-{table.foe.ref} summary").click()
    assert faults(gm, ".table-head, #strip, #cast") == []
    player = live(visit(table.url("table"), table.owner, phone=True, reduced_motion="reduce"))
    tab(player, "cast")
    assert faults(player, ".table-head, #strip, [data-pane=cast], .tabs") == []


def test_a_click_anywhere_on_a_row_makes_the_roller_act_as_them(visit, table):
    gm = live(visit(table.url("table"), table.gm))
    box = gm.locator(f"#row-{table.foe.ref} .condition").bounding_box()
    gm.mouse.click(box["x"] + 5, box["y"] + 5)
    expect(gm.locator("#roller [name=actor]")).to_have_value(table.foe.ref)


def test_a_prompt_waits_behind_a_button_while_it_would_cover_the_focused_field(visit, table):
    page = on_a_phone(visit, table, table.owner)
    arm(page, "free-roll")
    field = page.locator("#roller [name=o-formula]")
    field.fill("3d6")
    settled(page)
    boxes = [field.bounding_box(), page.locator("#roll").bounding_box()]
    table.gm.do("call", action="attribute-roll", attribute="PER", who=table.hero.pk)
    expect(page.locator("#prompt-alert")).to_be_in_viewport(ratio=1)
    expect(field).to_be_focused()
    assert [field.bounding_box(), page.locator("#roll").bounding_box()] == boxes
    page.locator("#prompt-alert").tap()
    page.locator("#prompts").get_by_role("button", name="Roll").tap()
    expect(page.locator("#prompts form")).to_have_count(0)


def test_a_new_prompt_leaves_an_older_one_where_it_was(visit, table):
    table.gm.do("call", action="attribute-roll", attribute="PER", who=table.hero.pk)
    page = live(visit(table.url("table"), table.owner))
    older = page.locator("#prompts form", has_text="Perception")
    box = older.bounding_box()
    table.gm.do("call", action="attribute-roll", attribute="AGI", who=table.hero.pk)
    expect(page.locator("#prompts form", has_text="Agility")).to_be_in_viewport()
    assert older.bounding_box() == pytest.approx(box, abs=1)


def test_arming_leaves_no_tile_cut_in_two_under_the_plan(visit, table):
    demo = demo_create(user=table.gm.user, game=GAMES["silhouette"])
    table.id = demo.pk
    table.gm.do("campaign-keep")
    commando, telepath = (demo.characters.get(name=name) for name in ("Commando", "Telepath"))
    page = visit(table.url("table"), table.gm)
    for height in (860, 890, 920):
        page.set_viewport_size({"width": 1360, "height": height})
        page.goto(f"{table.url('table')}?actor={commando.pk}&targets={telepath.pk}")
        plan = page.locator("[data-pane=roll] > #plan").bounding_box()
        edge = plan["y"] + plan["height"]
        boxes = [tile.bounding_box() for tile in page.locator("#tiles .tile:visible").all()]
        assert not [box for box in boxes if box["y"] + 1 < edge < box["y"] + box["height"] - 1], height
        expect(page.locator("#roll")).to_be_in_viewport(ratio=0.99)
