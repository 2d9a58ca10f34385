from playwright.sync_api import expect

from tests.browser.steps import act_as, aim, arm, live, roll, settled
from tests.sheets import person


def test_a_gunner_fires_until_empty_and_reloads(visit, table):
    gunner = table.add(person("Gunner", {"small-arms": 2}, weapons=[{"id": "light-smg"}]), table.owner)
    page = live(visit(table.url("table"), table.owner))
    act_as(page, gunner)
    arm(page, "weapon.light-smg")
    expect(page.locator("#armed > header")).to_contain_text("×12 · 40 of 40 shots")
    aim(page, "Guard")
    page.get_by_label("Burst").fill("2")
    settled(page)
    for left in (20, 0):
        expect(roll(page)).to_contain_text("fires 20 shots")
        expect(page.locator("#armed > header")).to_contain_text(f"· {left} of 40 shots")
    expect(page.get_by_text("Light SMG is empty")).to_be_visible()
    page.locator("#armed").get_by_role("button", name="Reload").click()
    expect(page.locator("#armed-name")).to_have_text("Reload")
    roll(page)
    expect(page.locator("#tiles")).to_contain_text("×12 · 40 of 40 shots")
