"""Careless presses, some over a link whose replies take a second and a half."""

import re
import time

import pytest
from playwright.sync_api import expect

from characters.models import Character
from play.encounters.turn_order import load_turn_order
from play.models import Entry, Pending
from tests.browser.building import section
from tests.browser.steps import aim, arm, live, roll, settled
from tests.proxy import Proxy
from tests.sheets import person
from tests.table import Table


@pytest.fixture
def table(server):
    return Table("silhouette")


@pytest.fixture
def visit_slowly(visit, server):
    """The link turns slow once the page has loaded."""
    with Proxy(server) as proxy:

        def open_page(path, who=None):
            page = visit(proxy.url + path, who)
            proxy.delay = 1.5
            return page

        yield open_page


def press_twice(page, button, apart):
    """With the pointer held still, whatever comes to be under it."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    click = page.context.new_cdp_session(page)
    start = time.time()
    for wait, when in ((apart, start), (0, start + apart / 1000)):  # a busy machine must not stretch the gap
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            click.send(
                "Input.dispatchMouseEvent",
                {"type": kind, "button": "left", "clickCount": 1, "timestamp": when, **place},
            )
        page.wait_for_timeout(wait)


def skills(table, character):
    return [skill.id for skill in table.sheet(character).skills]


def skill_adder(page, skill):
    return page.locator(f"#add-skill-{skill}").get_by_role("button")


@pytest.mark.parametrize("apart", [40, 250, 900])
def test_add_skill_pressed_twice_buys_one_skill(visit, table, apart):
    blank = table.add(person("Blank"))
    page = visit(table.url("builder", blank) + "#skills", table.gm)
    page.get_by_label("Search skills").fill("defense")
    press_twice(page, skill_adder(page, "defense"), apart)
    settled(page)
    assert skills(table, blank) == ["defense"]


def test_remove_pressed_twice_removes_one_skill(visit, table):
    skilled = table.add(person("Skilled", {"defense": 1, "notice": 1, "stealth": 1}))
    page = visit(table.url("builder", skilled) + "#skills", table.gm)
    press_twice(page, page.get_by_role("button", name="Remove Defense"), 250)
    settled(page)
    assert skills(table, skilled) == ["notice", "stealth"]


def test_a_press_does_not_undo_the_entry_that_slid_under_the_pointer(visit, table):
    table.gm.do("note", text="One")
    page = live(visit(table.url("table"), table.gm))
    page.locator("#log").get_by_role("button", name="Undo").hover()
    table.gm.do("note", text="Two")
    page.wait_for_selector("#log > .card:nth-of-type(2)")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("moved under your pointer")
    assert not Entry.objects.filter(undone=True)


def test_a_second_press_buys_nothing_on_the_page_that_loads_under_it(visit, table):
    table.gm.do("step", step="award-xp", xp=200)
    page = visit(table.url("experience", table.hero), table.owner)
    page.get_by_role("button", name="XP").last.press("Enter")
    press_twice(page, page.get_by_role("button", name="Buy for"), 1000)
    page.wait_for_timeout(500)
    assert len(table.sheet(table.hero).purchases) == 1


def test_faces_are_used_once(visit, table):
    table.set(physical_dice=True)
    page = live(visit(table.url("table") + "?action=attribute-roll", table.owner))
    page.get_by_label("Faces").fill("6 6")
    page.wait_for_timeout(400)  # the form asks for itself again, and so is served holding them
    settled(page)
    roll(page)
    expect(page.get_by_label("Faces")).to_have_value("")
    roll(page)
    assert [entry.by_hand for entry in Entry.objects.order_by("seq")] == [True, False]


def test_a_link_waits_for_the_change_before_it(visit_slowly, table):
    page = visit_slowly(table.url("builder", table.hero) + "#notes", table.owner)
    for label, text in (("Notes", "Tall"), ("Private notes", "In debt")):
        page.get_by_label(label, exact=True).fill(text)
    section(page, "Finish")
    page.get_by_role("link", name="See the sheet").click()
    expect(page.locator(".sheet")).to_contain_text("Tall Private notes In debt", timeout=30_000)


def test_leaving_typed_notes_behind_asks_first(visit, table):
    page, asked = visit(table.url("manage", table.hero), table.gm), []
    page.on("dialog", lambda dialog: asked.append(dialog.type))
    page.get_by_label("GM's notes").press_sequentially("A mole")
    page.get_by_role("button", name="Approve for play").click()
    expect(page.get_by_role("heading", name="Roster")).to_be_visible()
    assert asked == ["beforeunload"]


def test_notes_typed_one_after_another_over_a_slow_link_stay_apart(visit_slowly, table):
    page = visit_slowly(table.url("table"), table.owner)
    for text in ("brb", "ok"):
        page.get_by_label("Message", exact=True).press_sequentially(text)
        page.keyboard.press("Enter")
    expect(page.locator("#log > .card")).to_have_count(2)
    assert [entry.title for entry in Entry.objects.order_by("seq")] == ["brb", "ok"]


def test_the_builder_over_a_slow_link_saves_each_thing_that_was_on_screen(visit_slowly, table):
    blank = table.add(person("Blank"))
    page = visit_slowly(table.url("builder", blank) + "#skills", table.gm)
    for skill in ("defense", "notice", "stealth"):
        page.get_by_label("Search skills").fill(skill)
        skill_adder(page, skill).click()
        page.wait_for_timeout(700)
    section(page, "Attributes")
    page.get_by_role("button", name="Raise Agility").dblclick()
    expect(page.locator(".is-saving")).to_be_visible()
    expect(page.locator(".is-saved")).to_be_visible(timeout=30_000)
    assert (skills(table, blank), table.sheet(blank).rating("AGI")) == (["defense", "notice", "stealth"], 2)
    expect(page.get_by_label("Agility")).to_have_value("2")


@pytest.mark.parametrize("apart", [800, 2200], ids=["before its reply", "while the table loads"])
def test_joining_twice_over_a_slow_link_gives_one_seat(visit_slowly, table, apart):
    page = visit_slowly(f"/join/{table.campaign.invite_token}/")
    page.get_by_label("Your name").fill("Ines")
    page.get_by_role("button", name="Join the table").evaluate(
        "(button, apart) => [0, apart].forEach((wait) => setTimeout(() => button.click(), wait))", apart
    )
    expect(page.locator("#present")).to_contain_text("Ines", timeout=30_000)
    assert table.campaign.members.filter(name="Ines").count() == 1


def test_importing_twice_over_a_slow_link_adds_the_rows_once(visit_slowly, table):
    page = visit_slowly(table.url("table-import"), table.gm)
    page.locator("#cells").fill("name\tAGI\nRat\t1\nBat\t2")
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="Add 2").evaluate(
        "(button) => [0, 900].forEach((wait) => setTimeout(() => button.click(), wait))"
    )
    expect(page.get_by_role("heading", name="Roster")).to_be_visible(timeout=30_000)
    assert sorted(Character.objects.filter(name__contains="at").exclude(pk=table.hero.pk).values_list("name")) == [
        ("Bat",),
        ("Rat",),
    ]


def test_adding_copies_again_while_the_roster_loads_adds_them_once(visit_slowly, table):
    page = visit_slowly(table.url("manage", table.foe), table.gm)
    page.get_by_role("button", name="Add copies").evaluate(
        "(button) => [0, 900, 2200].forEach((wait) => setTimeout(() => button.click(), wait))"
    )
    expect(page.get_by_role("heading", name="Roster")).to_be_visible(timeout=30_000)
    assert table.campaign.characters.count() == 3 + 5


def test_after_a_lost_reply_something_different_is_still_done(visit, table):
    page = live(visit(table.url("table"), table.owner))
    page.route("**/note/", lambda route: (route.fetch(), route.abort()), times=1)
    for text in ("First", "Second"):
        page.get_by_label("Message", exact=True).fill(text)
        page.get_by_role("button", name="Send", exact=True).click()
        settled(page)
    assert [entry.title for entry in Entry.objects.order_by("seq")] == ["First", "Second"]


def test_two_gms_pressing_next_turn_together_skip_nobody(visit, visit_slowly, table):
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.friend.pk, table.foe.pk])
    quick, slow = live(visit(table.url("table"), table.gm)), live(visit_slowly(table.url("table"), table.gm))
    for page in (quick, slow):
        page.get_by_role("button", name="Next turn").click()
    expect(slow.locator("#toast")).to_be_visible()
    assert load_turn_order(table.campaign).turn == table.hero.ref


def test_set_harm_follows_a_wound_that_lands_while_it_is_open(visit, table):
    page = live(visit(table.url("table") + f"?actor={table.foe.pk}&action=set-wounds", table.gm))
    page.get_by_label("Flesh Wounds").fill("2")
    settled(page)
    table.gm.roll(table.foe, "set-wounds", deep=1)
    expect(page.get_by_label("Deep Wounds")).to_have_value("1")
    roll(page)
    assert sorted(table.labels(table.foe)) == ["Deep Wound", "Flesh Wound", "Flesh Wound"]


def test_a_call_keeps_its_choices_when_the_kind_of_roll_changes(visit, table):
    page = live(visit(table.url("table"), table.gm))
    page.get_by_role("button", name="Call for a roll").click()
    dialog = page.locator("#dialog")
    dialog.get_by_label("Who sees the answers").select_option("private")
    dialog.get_by_label("Dave").uncheck()
    dialog.get_by_label("Roll", exact=True).select_option("attribute-roll")
    settled(page)
    dialog.get_by_role("button", name="Call for it").click()
    expect(dialog).to_be_hidden()
    (pending,) = Pending.objects.all()
    asked = pending.request
    assert (asked["action"], asked["audience"], asked["actor"]) == ("attribute-roll", "private", table.hero.ref)


def test_the_roll_form_keeps_what_was_typed_across_powers_and_pages(visit, table):
    page = live(visit(table.url("table"), table.gm))
    arm(page, "weapon-attack")
    multiplier = page.locator("[name=o-multiplier]")
    multiplier.fill("15")
    for action in ("close-attack", "weapon-attack"):
        arm(page, action)
    expect(multiplier).to_have_value("15")
    aim(page, "Dave")
    page.get_by_role("link", name="Roster").click()
    page.go_back()
    expect(multiplier).to_have_value("15")
    roll(live(page))
    assert table.last.scene["options"]["multiplier"] == 15


def test_answering_one_prompt_leaves_the_dice_typed_in_another(visit, table):
    table.set(physical_dice=True)
    for _ in range(2):
        table.gm.do("call", action="attribute-roll", who=table.hero.pk)
    page = live(visit(table.url("table"), table.owner))
    prompts = page.locator("#prompts form")
    prompts.last.locator("[name=dice]").fill("4 6")
    prompts.first.get_by_role("button", name="Roll").click()
    expect(prompts).to_have_count(1)
    expect(prompts.locator("[name=dice]")).to_have_value("4 6")


def test_the_link_is_copied_where_there_is_no_clipboard_interface(visit, table):
    page = visit(table.url("people"), table.gm)
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    page.get_by_role("button", name="Copy the link").click()
    page.goto(table.url("table"))
    page.get_by_label("Message", exact=True).press("ControlOrMeta+v")
    expect(page.get_by_label("Message", exact=True)).to_have_value(re.compile(f"/join/{table.campaign.invite_token}/$"))
