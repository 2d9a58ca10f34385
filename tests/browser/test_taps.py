"""How many taps a roll takes. Nothing here types or scrolls: a tap lands only on what is wholly in view."""

import re

import pytest
from playwright.sync_api import expect

from play.models import Entry
from tests.browser.steps import arm, live, settled
from tests.sheets import every_power, morph, person
from tests.table import Table

PHONE = {"width": 390, "height": 844}
LONG_NAME = "Commander Alexandrina Okonkwo-Vasquez"
IS_IN_REACH = """(it) => {
  const { left, top, right, bottom } = it.getBoundingClientRect();
  const isOnTop = (y) => it.contains(document.elementFromPoint((left + right) / 2, y));
  return left >= 0 && right <= innerWidth && isOnTop(top + 3) && isOnTop(bottom - 3);
}"""


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, role, name):
        control = self.page.get_by_role(role, name=name).first
        expect(control).to_be_visible()
        assert control.evaluate(IS_IN_REACH), f"“{name}” cannot be reached without scrolling"
        box = control.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1
        settled(self.page)


def on_phone(visit, url, who):
    page = visit("/", who, phone=True)
    page.set_viewport_size(PHONE)
    page.goto(url)
    return live(page)


def busy_table(game):
    """The owner has one character, with very many tiles, in a fight with twelve foes."""
    table = Table(game)
    table.gm.do("character-delete", table.hero)
    if game == "silhouette":
        skills = [{"id": id, "level": 2} for id in ("notice", "stealth", "athletics", "small-arms")]
        adept = every_power(weapons=[{"id": "medium-pistol"}, {"id": "knife"}])
        adept["skills"] += [skill for skill in skills if skill["id"] not in [held["id"] for held in adept["skills"]]]
        foe = person
    else:
        adept, foe = morph("Adept", disciplines=["battle-of-wits"]), morph
    table.hero = table.add(adept, table.owner)
    table.foes = [table.foe, *(table.add(foe(f"Thug {number}")) for number in range(1, 11)), table.add(foe(LONG_NAME))]
    return table


def start_fight(table):
    table.gm.do("encounter", move="start", who=[table.hero.pk, *(foe.pk for foe in table.foes)])
    table.gm.do("encounter", move="next")


@pytest.mark.parametrize(
    ("game", "action", "tile", "options"),
    [
        ("silhouette", "weapon.medium-pistol", "Medium Pistol", {"distance_m": 12}),
        ("silhouette", "cryokinesis.freeze", "Cryokinesis", {"distance_m": 12}),
        ("psi-morphs", "standard-spec-ops-hindrance", "Spec Ops hindrance", {}),
    ],
)
def test_my_usual_attack_takes_three_taps_on_a_new_target_and_one_more_again(
    visit, server, game, action, tile, options
):
    table = busy_table(game)
    table.owner.roll(table.hero, action, table.foe, **options)
    start_fight(table)
    table.gm.roll(table.hero, "wave-through")
    page = on_phone(visit, table.url("table"), table.owner)
    finger = Finger(page)
    finger.tap("button", re.compile(f"^{tile}", re.IGNORECASE))
    expect(page.locator("#targets input:checked")).to_have_count(0)
    expect(page.locator("#likely-targets .chance")).to_have_count(12)
    assert all(each.evaluate(IS_IN_REACH) for each in page.locator("#likely-targets .target").all())
    finger.tap("radio", LONG_NAME)
    finger.tap("button", f"Roll on {LONG_NAME}")
    expect(page.locator("#peek")).to_contain_text(LONG_NAME)
    rolled = table.last
    assert (finger.taps, rolled.action, rolled.targets) == (3, action, [table.foes[-1].ref])
    assert {id: rolled.scene["options"][id] for id in options} == options

    again = page.locator("#recent b").first
    expect(again).to_contain_text(LONG_NAME)
    assert again.evaluate("(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 1")
    page.wait_for_timeout(500)  # or it would be a double tap
    finger.tap("button", re.compile(f"Again.*{LONG_NAME}"))
    assert (finger.taps, table.last.seq, table.last.request) == (4, rolled.seq + 1, rolled.request)


@pytest.mark.parametrize(("game", "tile"), [("silhouette", "Notice"), ("psi-morphs", "Mobility")])
def test_a_skill_check_takes_two_taps(visit, server, game, tile):
    table = busy_table(game)
    table.owner.roll(table.hero, "free-roll")
    if game == "silhouette":
        table.owner.roll(table.hero, "skill-roll", skill="notice")
    start_fight(table)
    finger = Finger(on_phone(visit, table.url("table"), table.owner))
    finger.tap("button", re.compile(f"^{tile}"))
    finger.tap("button", f"Roll {tile}")
    expect(finger.page.locator("#peek")).to_contain_text(tile)
    assert (finger.taps, table.last.actor, table.last.targets) == (2, table.hero.ref, [])


@pytest.fixture
def firefight(server):
    table = Table("silhouette")
    gunner = person("Gunner 1", {"small-arms": 2}, weapons=[{"id": "medium-pistol"}])
    table.gunners = [table.add(gunner | {"name": f"Gunner {number}"}) for number in (1, 2, 3)]
    table.set(defenders_roll=False)
    table.gm.do("encounter", move="start", who=[table.hero.pk, *(each.pk for each in table.gunners), table.friend.pk])
    table.gm.do("encounter", move="next")
    return table


def test_from_next_turn_to_that_enemys_shot_takes_three_clicks(visit, firefight):
    table = firefight
    page = live(visit(table.url("table") + f"?actor={table.foe.pk}", table.gm))
    finger = Finger(page)
    finger.tap("button", "Next turn")
    expect(page.locator("#armed-name")).to_have_text("Medium Pistol")
    finger.tap("radio", table.friend.name)
    finger.tap("button", f"Roll on {table.friend.name}")
    shot = table.last
    assert (finger.taps, shot.actor, shot.targets) == (3, table.gunners[0].ref, [table.friend.ref])


def test_a_new_turn_waits_for_what_the_gm_is_typing(visit, firefight):
    table = firefight
    page = live(visit(table.url("table") + f"?actor={table.foe.pk}&action=give-condition", table.gm))
    page.locator("[name=o-name]").press_sequentially("Dazz")
    table.gm.do("encounter", move="next")
    offer = page.get_by_role("button", name="Switch to them")
    expect(offer).to_be_visible()
    page.keyboard.type("led")
    settled(page)
    expect(page.locator("[name=o-name]")).to_have_value("Dazzled")
    offer.click()
    expect(page.locator("#actor")).to_have_value(table.gunners[0].ref)
    expect(offer).to_be_hidden()


def test_like_enemies_each_roll_at_one_press(visit, firefight):
    table = firefight
    table.gm.do("encounter", move="next")
    page = live(visit(table.url("table"), table.gm))
    finger = Finger(page)
    finger.tap("button", "All of them")
    finger.tap("radio", table.hero.name)
    finger.tap("button", f"Roll for 3 on {table.hero.name}")
    shots = Entry.objects.filter(action="weapon.medium-pistol").order_by("seq")
    assert [shot.actor for shot in shots] == [gunner.ref for gunner in table.gunners]


def test_a_sheet_rolls_in_place_and_shows_the_result(visit, server):
    table = Table("silhouette")
    gunner = table.add(person("Gunner", {"small-arms": 2}, weapons=[{"id": "medium-pistol"}]), table.owner)
    page = on_phone(visit, table.url("sheet", gunner), table.owner)
    finger = Finger(page)
    finger.tap("button", re.compile("^Medium Pistol"))
    finger.tap("radio", table.foe.name)
    finger.tap("button", f"Roll on {table.foe.name}")
    expect(page.locator("#result .card")).to_be_in_viewport()
    expect(page.locator("#result .card")).to_contain_text(table.foe.name)
    for shown in ("#tiles", "#sheet"):
        expect(page.locator(shown)).to_contain_text("8 of 9 shots")
    table.gm.do("undo", table.last)
    expect(page.locator("#result .card")).to_contain_class("undone")
    expect(page.locator("#tiles")).to_contain_text("9 of 9 shots")


def test_the_keyboard_alone_arms_aims_and_rolls(visit, server):
    table = Table("psi-morphs")
    page = live(visit(table.url("table"), table.owner, phone=True))
    tile = page.locator("[data-arm=standard-psi-atom-attack]")
    tile.press("Enter")
    expect(page.locator("#armed-name")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#armed")).to_have_count(0)
    expect(tile).to_be_focused()
    arm(page, "standard-psi-atom-attack")
    page.locator("#likely-targets input").press("Space")
    settled(page)
    page.locator("#roll").press("Enter")
    expect(page.locator("#log > .card")).to_have_count(1)
    expect(tile).to_be_focused()
