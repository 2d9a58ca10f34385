"""From an empty database to a wound that everyone sees, by the pages alone."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.building import add_skill, enter, section
from tests.browser.steps import (
    aim,
    arm,
    live,
    roll,
    roll_until,
    settled,
    sign_up,
    tab,
    unfold,
)
from tests.sheets import case
from tests.table import Table


def join(visit, invite, name, concept, **options):
    page = visit(invite, **options)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join the table").click()
    page.locator("#roller").get_by_role("link", name="Bring or build a character").click()
    page.get_by_label("Character's name").fill(f"{name}'s hero")
    page.get_by_label(concept).check()
    page.get_by_role("button", name="Play as it is").click()
    return live(page)


@pytest.mark.parametrize(
    ("game", "concepts", "enemy", "power", "harm"),
    [
        ("Silhouette CORE", ("Telepath.", "Kinetic."), "guard", "mental-stun", "Guard is "),
        ("Psi Morphs", ("Blaster.", "Mender."), "drone", "standard-psi-energy-attack", "Gnat drone takes "),
    ],
)
def test_a_gm_and_two_players(visit, game, concepts, enemy, power, harm):
    gm = visit("/")
    gm.get_by_role("link", name="Start a campaign").click()
    sign_up(gm, "keeper")
    gm.get_by_label("Campaign name").fill("First night")
    gm.get_by_label(game).check()
    gm.get_by_role("button", name="Start the campaign").click()
    invite = gm.get_by_label("Invite link").input_value()
    first, second = join(visit, invite, "North", concepts[0], phone=True), join(visit, invite, "South", concepts[1])
    gm.get_by_role("link", name="Roster").click()
    gm.get_by_label("Start from").select_option(enemy)
    gm.get_by_label("Players see them").select_option("stage")
    gm.get_by_role("button", name="Add", exact=True).click()
    gm.get_by_role("link", name="Table").click()
    expect(live(gm).locator("#present .here")).to_have_count(3)

    arm(first, power)
    aim(first, harm.split()[0])
    expect(first.locator("#chance")).to_have_text(re.compile(r"\d+–\d+%"))
    card = roll_until(first, harm).get_attribute("id")
    expect(first.locator("#peek")).to_contain_text(harm)
    tab(first, "log")
    for page in (gm, first, second):
        expect(page.locator(f"#{card}")).to_contain_text(harm)
        expect(page.locator(f"#{card} .die").first).to_be_visible()
        expect(page.locator("#cast .status:not(.well)")).to_have_count(1)
    first.locator(f"#{card} summary").click()
    expect(first.locator(f"#{card} .figures")).to_contain_text(
        "specialization +1" if enemy == "guard" else "primary source +3"
    )

    gm.locator(f"#{card}").get_by_role("button", name="Undo").click()
    for page in (gm, first, second):
        expect(page.locator(f"#{card} .foot")).to_contain_text("undone")
        expect(page.locator("#cast .status:not(.well)")).to_have_count(0)


def build(page, sheet):
    page.get_by_role("link", name="Build a character for Silhouette CORE").click()
    page.get_by_label("Character's name").fill(sheet["name"])
    page.get_by_label("Start from an empty sheet").check()
    page.get_by_role("button", name="Open the builder").click()
    section(page, "Attributes")
    for attribute, rating in sheet["attributes"].items():
        enter(page.locator(f"#f-{attribute}-value"), rating)
    for skill in sheet["skills"]:
        if skill["id"] == "psychokinesis":
            section(page, "Psionics")
            page.get_by_label("Psionic Power: Psychokinesis").check()
            enter(page.locator("#psychokinesis").get_by_label("Level"), skill["level"])
            for power in skill["specializations"]:
                page.locator(f"#f-specialization-psychokinesis-{power}-value").check()
            expect(page.locator("#finish")).to_contain_text("Teleportation needs Natural Sciences 1")
            expect(page.locator("#make-ready")).to_be_disabled()
            continue
        section(page, "Skills")
        add_skill(page, skill["id"], skill["level"], skill.get("complexity", 1))
    section(page, "Perks")
    page.get_by_text("Add a perk or flaw of your own").click()
    for trait in (trait for trait in sheet["traits"] if "name" in trait):
        adder = page.locator("#f-add-trait-name-form")
        adder.get_by_label("Name").fill(trait["name"])
        adder.get_by_label("Kind").select_option("perk" if trait["points"] > 0 else "flaw")
        adder.get_by_label("Points").fill(str(abs(trait["points"])))
        adder.get_by_role("button").click()
        expect(page.get_by_role("button", name=f"Remove {trait['name']}")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "left", "spent", "phone"), [("taran", (0, 0), (30, 50), False), ("dave", (12, 36), (18, 26), True)]
)
def test_building_the_worked_characters(visit, name, left, spent, phone):
    page = visit("/", phone=phone)
    build(page, case(name))
    expect(page.locator("#points")).to_have_text("{} CP left {} SP left Legal".format(*left))
    expect(page.locator("#points")).to_be_in_viewport()
    section(page, "Finish")
    page.get_by_role("button", name="Make it ready").click()
    sheet = page.locator(".sheet")
    expect(sheet).to_contain_text("{} CP and {} SP spent".format(*spent))
    for figure in ("Stamina30", "Flesh Wound15", "Deep Wound30", "Instant Death60", "System Shock6"):
        expect(sheet).to_contain_text(figure)
    if name == "dave":
        expect(sheet.locator(".ranges tbody tr")).to_have_text(
            ["Metres3570140280", "Skirmish hexes471428", "Tactical hexes1136"]
        )


OPPOSED = {
    "mental-stun": (6, "Damage multiplier15"),
    "telekinesis.strike": (2, "Psychokinetic Strength7"),
    "biokinesis.harm": (1, "Psychokinetic Strength5"),
}


def test_the_rule_texts_examples_are_entered_and_rolled(visit):
    """With the worked cases' own dice, typed in as physical ones."""
    table = Table("silhouette")
    table.set(physical_dice=True)
    scenes = [
        scene for name in ("scenes-table", "scenes-powers") for scene in case(name) if scene["name"].startswith("Text:")
    ]
    cast = [(table.add(scene["actor"]), [table.add(target) for target in scene["targets"]]) for scene in scenes]
    page = visit(table.url("table"), table.gm)
    for scene, (actor, targets) in zip(scenes, cast, strict=True):
        armed = {"actor": actor.pk, "action": scene["action"], "targets": [target.pk for target in targets]}
        page.goto(f"{table.url('table')}?{urlencode(armed, doseq=True)}")
        live(page)
        for option, value in scene["options"].items():
            control = unfold(page.locator(f"#roller [name=o-{option}]"))
            {bool: control.set_checked, str: control.select_option}.get(
                type(value), lambda n, c=control: c.fill(str(n))
            )(value)
        expected = scene["expect"]
        if expected.get("outcome") == "refused":
            expect(page.locator("#options")).to_contain_text("Strength 7 reaches 280 m")
            continue
        # Where a target rolls too, the server throws its dice, so only the roller's own figures are known.
        own, figure = OPPOSED.get(scene["action"], (len(scene["dice"]), ""))
        page.get_by_label("Faces").fill(" ".join(map(str, scene["dice"][:own])))
        settled(page)
        card = roll(page)
        expect(card.locator(".throw b").first).to_have_text(str(expected["total"]))
        expect(card).to_contain_text(figure)
        if scene["action"] not in OPPOSED:
            succeeds = expected.get("outcome", "success") == "success"
            expect(card.locator(".result").first).to_contain_class("is-good" if succeeds else "is-miss")
        if "threshold" in expected:
            expect(card).to_contain_text(f"Threshold{expected['threshold']} (needs {expected['threshold'] + 1}+)")
    expect(page.locator("#log")).to_contain_text("Base range3.8 m")


@pytest.mark.parametrize("game", ["Silhouette CORE", "Psi Morphs"])
def test_the_demo_table_is_one_click_away_and_can_be_kept(visit, game):
    page = visit("/", phone=True)
    page.get_by_role("button", name=f"Try the demo table for {game}").click()
    live(page).locator(".of-checks .tile").first.tap()
    roll(page)
    page.locator("#recent button").tap()
    expect(page.locator("#log .card:has(.die)")).to_have_count(2)
    page.get_by_role("button", name="Keep it").click()
    sign_up(page, "keeper")
    expect(page.locator("#log .card:has(.die)")).to_have_count(2)
    expect(page.get_by_role("button", name="Keep it")).to_have_count(0)
