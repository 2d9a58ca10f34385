"""An armed attack shows where each target is, and follows the plan."""

from playwright.sync_api import expect

from play.preparing.places import place_update
from tests.browser.steps import act_as, aim, arm, live, roll, settled, unfold
from tests.sheets import person
from tests.table import Table
from tests.web.test_ranges import PISTOL, Yard


def test_an_armed_attack_follows_moves_and_the_gm_changes_one_roll(visit):
    table = Table("silhouette")
    table.set(defenders_roll=False)
    yard = Yard(table)
    sniper = yard.put(table.add(person("Sniper"), visibility="stage"), yard.tower)
    player, gm = live(visit(table.url("table"), table.owner, phone=True)), live(visit(table.url("table"), table.gm))
    for page in (player, gm):
        act_as(page, yard.gunner)
        arm(page, PISTOL)
        aim(page, "Guard")
    guard, closed = (player.locator(f"#target-{each.pk}") for each in (table.foe, sniper))
    expect(closed).to_contain_text("Out of range")
    table.gm.roll(sniper, "move", to=yard.crates.ref, put=True)
    expect(closed).to_contain_text("Crates · 20 m · long range · light cover")
    place_update(viewer=table.gm.viewer, place=yard.crates, cover="heavy")
    expect(guard).to_contain_text("heavy cover")

    distance, cover = (
        gm.locator("#armed").get_by_label(label, exact=True) for label in ("Distance in metres", "Cover")
    )
    distance.fill("5")
    unfold(cover).select_option("none")
    expect(gm.locator(f"#target-{table.foe.pk}")).to_contain_text("5 m · short range · dim light")
    settled(gm)
    expect(roll(gm)).to_contain_text("5 m")
    expect(gm.locator(f"#target-{table.foe.pk}")).to_contain_text("20 m · long range · heavy cover")
    expect(distance).to_have_value("")
