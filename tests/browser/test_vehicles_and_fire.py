"""Riding, firing a vehicle's gun and burning, on live pages."""

from playwright.sync_api import expect

from tests.browser.steps import aim, arm, live, roll, tab
from tests.random_steps import VAN
from tests.rules.test_powers import ADEPT
from tests.web.test_vehicles import GUN


def pick(page, action):
    tab(page, "roll")
    arm(page, action)


def test_a_player_gets_in_and_fires_the_gun_and_the_gm_lets_a_fire_burn_on(visit, table):
    van, adept = table.add(VAN, visibility="stage"), table.add(ADEPT)
    gm, player = live(visit(table.url("table"), table.gm)), live(visit(table.url("table"), table.owner, phone=True))
    pick(player, "get-in")
    aim(player, "Van")
    roll(player)
    expect(gm.locator(f"#row-{van.ref}")).to_contain_text("Carrying Telepath")
    pick(player, GUN)
    aim(player, "Guard")
    roll(player)
    expect(player.locator("#tiles")).to_contain_text("4 of 5 shots")

    table.gm.do("manage", van, visibility="stage", driver=table.friend.pk)
    expect(player.locator(f"#row-{table.friend.ref}")).to_contain_text("Driver of Van")
    table.gm.roll(van, "set-damage", heavy=1)
    ignition = table.gm.roll(adept, "pyrokinesis.ignite", van, modifier=10)
    gm.locator(f"#e-{ignition.uuid}").get_by_role("button", name="Overrule").click()
    gm.locator("#dialog").get_by_label("The fire burns on").check()
    gm.locator("#dialog button.primary").click()
    expect(player.locator(f"#row-{van.ref}")).to_contain_text("Heavy Damage, on fire")
    table.gm.do("step", step="pass-time", span="round")
    expect(gm.locator("#log > .card").first).to_contain_text("Fire on Van")
