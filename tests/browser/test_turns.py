"""Turns, letting go and resting, on live pages."""

from playwright.sync_api import expect

from tests.browser.steps import live, tab
from tests.sheets import every_power


def test_a_player_on_a_phone_is_asked_what_to_let_go_as_the_limit_falls(visit, table):
    adept = table.add(every_power(), table.owner)
    table.owner.roll(adept, "force-fields.barrier", modifier=9)
    table.owner.roll(adept, "force-fields.screen", table.friend, modifier=9)
    player = live(visit(table.url("table"), table.owner, phone=True))
    table.owner.roll(adept, "stance", stance="combat")
    expect(player.locator("#prompts")).to_contain_text("Choose 1 to let go")
    player.get_by_role("button", name="Let go of Force Fields").last.click()
    expect(player.locator("#prompts")).not_to_contain_text("to let go")
    assert (len(table.sheet(adept).having("maintain")), table.labels(table.friend)) == (1, [])


def test_the_gm_picks_who_rests_and_undoing_it_makes_harm_wait_again(visit, morphs, dice):
    morphs.gm.roll(morphs.foe, "set-hp", hp=1)
    dice(9, 9)
    hit = morphs.gm.roll(morphs.foe, "standard-spec-ops-attack", morphs.hero)
    morphs.gm.do("call", who=morphs.friend.pk)
    gm, player = (live(visit(morphs.url("table"), person)) for person in (morphs.gm, morphs.owner))
    tab(gm, "cast")
    gm.get_by_role("button", name="Rest", exact=True).click()
    dialog = gm.locator("#dialog")
    expect(dialog.get_by_label("Otter")).to_be_checked()
    expect(dialog.get_by_label("Beetle")).not_to_be_checked()
    dialog.get_by_label("Beetle").check()
    dialog.get_by_role("button", name="Rest").click()
    expect(dialog).to_be_hidden()
    expect(player.locator(f"#e-{hit.uuid} .change.applied.harm")).to_be_visible()
    assert morphs.hp(morphs.foe) == (10, 10)
    gm.locator("#log > .card").first.get_by_role("button", name="Undo").click()
    expect(player.locator(f"#e-{hit.uuid} .change.waiting")).to_be_visible()
    expect(player.locator("#prompts").get_by_role("button", name="Apply")).to_be_visible()
    expect(gm.locator("#prompts")).to_contain_text("The GM calls on Otter")


def test_moving_up_and_taking_out_keep_one_turn_each(visit, table):
    table.gm.do("encounter", move="start", who=[table.hero.pk, table.friend.pk, table.foe.pk])
    gm = live(visit(table.url("table"), table.gm))
    tab(gm, "cast")
    current = gm.locator("#encounter [aria-current]")
    gm.get_by_role("button", name="Next turn").click()
    expect(current).to_contain_text("Telepath")
    gm.locator(f"#row-{table.friend.ref} summary").click()
    gm.locator(f"#earlier-{table.friend.ref}").click()
    expect(gm.locator("#encounter li").first).to_contain_text("Dave")
    gm.get_by_role("button", name="Next turn").click()
    expect(current).to_contain_text("Dave")
    current.get_by_role("button", name="Take out").click()
    expect(current).to_have_count(0)
    gm.get_by_role("button", name="Next turn").click()
    expect(current).to_contain_text("Guard")
