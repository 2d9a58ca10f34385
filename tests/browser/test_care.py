"""An opposed roll, first aid, an order and a GM's own condition, on live pages."""

from playwright.sync_api import expect

from tests.browser.steps import aim, arm, choose, live, roll, roll_until, settled, tab
from tests.sheets import every_power


def fill(page, label, text):
    page.locator("#roller").get_by_label(label, exact=True).fill(text)
    page.wait_for_timeout(350)  # the form asks for new odds once typing pauses
    settled(page)


def test_sneaking_ordering_and_mending(visit, table):
    table.hero.delete()
    adept = table.add(every_power(level=5, CRE=3, skills={"stealth": 2}), table.owner)
    table.gm.roll(table.friend, "set-wounds", deep=1)
    gm, player = (live(visit(table.url("table"), who, phone=True)) for who in (table.gm, table.owner))
    other = live(visit(table.url("table"), table.other))
    guard, dave = f"#row-{table.foe.ref}", f"#row-{table.friend.ref}"

    arm(player, "skill-roll")
    expect(player.locator("#target-none input")).to_be_checked()
    choose(player, "Skill", "stealth")
    aim(player, "Guard")
    expect(player.get_by_label("The target resists with")).to_be_visible()
    expect(roll(player)).to_contain_text("Against Notice")

    tab(player, "roll")
    arm(player, "domination")
    choose(player, "Duration", "minute")
    fill(player, "The order", "Open the <b>gate</b>")
    aim(player, "Guard")
    roll_until(player, "The order holds")
    for page in (player, gm):
        expect(page.locator(guard)).to_contain_text(f"Order: “Open the <b>gate</b>”, from {adept}")
    expect(other.locator("#log")).to_contain_text("The order holds")
    expect(other.locator("body")).not_to_contain_text("Open the")

    arm(player, "first-aid")
    settled(player)
    aim(player, table.friend.name)
    roll_until(player, "treated")
    expect(gm.locator(dave)).to_contain_text("Deep Wound (treated), 28 days")

    tab(gm, "cast")
    gm.locator(f"{guard} summary").click()
    gm.locator(guard).get_by_role("button", name="Give a condition").click()
    fill(gm, "Condition", "Prone")
    fill(gm, "Modifier", "-2")
    roll(gm)
    expect(player.locator(guard)).to_contain_text("Prone (−2 on all their rolls)")
    tab(gm, "cast")
    gm.get_by_role("button", name="End: Prone").click()
    expect(player.locator(guard)).not_to_contain_text("Prone")

    gm.get_by_role("button", name="Time", exact=True).click()
    gm.locator("#table-steps").get_by_label("Time", exact=True).select_option("week")
    gm.get_by_label("How many").fill("4")
    gm.get_by_role("button", name="Let time pass").click()
    expect(player.locator(dave)).to_contain_text("Flesh Wound (treated), 14 days")
    expect(player.locator(guard)).not_to_contain_text("Order")
