"""A player on a phone misses nothing that waits for them, on either page that they play from."""

from playwright.sync_api import expect

from tests.browser.steps import arm, live, settled
from tests.browser.test_taps import on_phone, start_fight
from tests.table import Table


def test_a_panel_opened_over_a_prompt_leaves_a_way_back_to_it(visit):
    table = Table("silhouette")
    table.gm.do("call", action="attribute-roll", attribute="PER", who=table.hero.pk)
    page = on_phone(visit, table.url("table"), table.owner)
    arm(page, "free-roll")
    expect(page.locator("#prompt-alert")).to_be_visible()
    page.reload()
    live(page)
    page.locator("#prompt-alert").tap()
    page.locator("#prompts").get_by_role("button", name="Roll").tap()
    expect(page.locator("#prompts form")).to_have_count(0)


def test_a_request_to_close_puts_the_panel_away_wherever_the_focus_is(visit):
    table = Table("silhouette")
    page = on_phone(visit, table.url("table"), table.owner)
    for _ in range(2):
        arm(page, "free-roll")
        page.evaluate("document.activeElement.blur()")
        page.keyboard.press("Escape")
        expect(page.locator("#armed")).to_be_hidden()
        settled(page)


def test_a_player_defends_and_ends_their_turn_on_their_sheet(visit):
    table = Table("silhouette")
    table.set(defenders_roll=True)
    page = on_phone(visit, table.hero.get_absolute_url(), table.owner)
    expect(page.locator(".sheet-dock")).to_be_hidden()
    assert page.locator("#tiles").bounding_box()["y"] < 230

    table.gm.roll(table.foe, "weapon-attack", table.hero)
    defence = page.get_by_role("button", name="Defend with Defense")
    expect(defence).to_be_in_viewport(ratio=1)
    defence.tap()
    expect(defence).to_have_count(0)
    table.gm.do("undo", table.last)

    table.foes = []
    start_fight(table)
    expect(page.get_by_text("Your turn")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="End turn").tap()
    expect(page.locator("#turn-bar")).to_contain_text("Round 2")
