"""The catalogue of perks and flaws, in the builder and for XP."""

import pytest
from playwright.sync_api import expect

from rules.games import GAMES
from rules.silhouette.house import Rules
from tests.browser.building import add_skill, enter, section
from tests.browser.steps import arm, live, put_away, settled, tab
from tests.sheets import case, person, sheet
from tests.table import Table


@pytest.mark.parametrize("phone", [False, True])
def test_taran_is_built_from_the_catalogue(visit, phone):
    table, released = Table("silhouette"), sheet(case("taran"))
    taran = table.add({key: case("taran")[key] for key in ("format", "version", "game", "name")}, table.owner)
    table.gm.do("character-reopen", taran)
    page = visit(table.url("builder", taran), table.owner, phone=phone)
    section(page, "Attributes")
    for attribute, rating in released.attributes.items():
        enter(page.locator(f"#f-{attribute}-value"), rating)
    section(page, "Skills")
    for skill in released.skills:
        add_skill(page, skill.id, skill.level, skill.complexity)

    section(page, "Perks")
    search, listed = page.get_by_label("Search perks and flaws"), page.locator("#trait-catalogue > li:visible")
    for words, name in (("DOOM", "Curse"), ("quirk", "Quirk"), ("+1 notice sight", "Acute Sight")):
        search.fill(words)
        expect(listed).to_have_count(1)
        page.get_by_role("button", name=f"Add {name}").click()
        expect(page.get_by_role("group", name=name)).to_be_visible()
        expect(listed).to_have_count(1)
    search.fill("poor sight")
    expect(listed).to_contain_text("Not with Acute Sight")
    search.fill("zzz")
    expect(page.get_by_text("Nothing has all of those words.")).to_be_visible()
    curse = page.get_by_role("group", name="Curse")
    enter(curse.get_by_label("Points"), -4)
    curse.get_by_label("What it stands for").fill("wolves follow him")
    curse.get_by_label("What it stands for").blur()
    settled(page)
    expect(page.locator("#points")).to_contain_text("Legal")

    built, game = table.sheet(taran), GAMES["silhouette"]
    assert [(trait.id, trait.cost) for trait in built.traits] == [("curse", -4), ("quirk", -1), ("acute-sight", 1)]
    assert game.judge(built, Rules()).figures == game.judge(released, Rules()).figures
    page.goto(page.url.replace(table.url("builder", taran), table.url("sheet", taran)))
    page.emulate_media(media="print")
    expect(page.get_by_text("Curse (wolves follow him)")).to_be_visible()


@pytest.mark.parametrize("phone", [False, True])
def test_a_perk_is_found_and_bought_with_xp(visit, phone):
    table = Table("silhouette")
    table.gm.do("step", step="award-xp", xp=9)
    page = visit(table.url("experience", table.hero), table.owner, phone=phone)
    page.get_by_label("Search perks").fill("sphere")
    row = page.locator("#perk-catalogue > li:visible")
    row.get_by_label("Points").select_option("4")
    row.get_by_label("What it stands for").fill("the docks")
    row.get_by_role("button").click()
    page.get_by_role("button", name="Buy for 4 XP").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("has 5 XP")
    page.get_by_role("button", name="Refund Influence (the docks)").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("has 9 XP")


@pytest.mark.parametrize("phone", [False, True])
def test_a_called_roll_asks_about_a_sense_and_a_fumble_is_rolled_again(visit, dice, phone):
    table = Table("silhouette")
    felix = table.add(person("Felix", {"notice": 1}, ["lucky", "acute-sight"]), table.owner)
    page = live(visit(table.url("table") + f"?actor={felix.pk}&action=skill-roll", table.owner, phone=phone))
    sight = page.locator("#roller").get_by_label("Acute Sight")
    expect(sight).to_be_visible()
    table.gm.do("call", action="skill-roll", who=felix.pk, skill="notice", threshold=4)
    page.locator("#roller").get_by_label("Skill", exact=True).select_option("stealth")
    expect(sight).to_have_count(0)
    put_away(page)
    page.locator("#prompts").get_by_label("Acute Sight").check()
    page.locator("#prompts").get_by_role("button", name="Roll").click()
    expect(page.locator("#prompts form")).to_have_count(0)
    assert "Acute Sight +1" in table.last.resolved.lines[1].working
    table.gm.do("undo", table.last)
    dice(1)
    table.owner.roll(felix, "skill-roll", skill="notice")
    if phone:
        page.get_by_role("button", name="Log").click()
    again = page.get_by_role("button", name="Lucky: roll again")
    again.click()
    expect(page.locator(".card", has_text="Rolled again").first).to_contain_text("uses Lucky for this evening")
    expect(again).to_have_count(0)
    tab(page, "roll")
    arm(page, "skill-roll:notice")
    expect(page.locator("#roller").get_by_label("Lucky")).to_have_count(0)
