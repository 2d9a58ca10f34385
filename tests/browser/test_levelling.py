"""A level up, from the GM's desk to a player's phone, and naming a science in play."""

from playwright.sync_api import expect

from tests.browser.steps import aim, arm, live, roll, settled, tab


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_gm_levels_one_character_up_and_its_player_picks_on_a_phone(visit, morphs):
    gm = live(visit(morphs.url("table"), morphs.gm))
    player = live(visit(morphs.url("table"), morphs.owner, phone=True))
    gm.get_by_role("link", name="Level up").click()
    gm.get_by_label("Otter").uncheck()
    gm.get_by_label("Hit points gained").fill("4")
    expect(gm.locator("#level-up-preview")).to_contain_text("20 → 24")
    expect(gm.locator("#level-up-preview h2")).to_have_text(["Fox: level 3 → 4"])
    gm.get_by_role("button", name="Level up").click()

    expect(player.locator("#prompts")).to_contain_text("1 science and 1 discipline to pick")
    player.get_by_role("link", name="Pick for Fox").click()
    expect(player.locator("#level-changes")).to_contain_text("Psi Energy 6 → 7")
    player.get_by_text("Quick Strike I", exact=True).tap()
    player.get_by_label("Your name for it").fill("Zip")
    assert fits(player)
    player.get_by_role("button", name="Take this science").click()
    player.get_by_label("Lightning Reflexes").check()
    player.get_by_role("button", name="Take this discipline").click()
    arm(live(player), "quick-strike-1")
    expect(player.locator("#prompts")).not_to_contain_text("to pick")
    expect(player.locator("#armed-name")).to_have_text("Zip")

    live(gm).locator("#log > .card", has_text="from level 3 to 4").get_by_role("button", name="Undo").click()
    expect(player.locator("#tiles")).not_to_contain_text("Zip")
    assert (morphs.sheet(morphs.hero).level, morphs.sheet(morphs.hero).disciplines) == (3, ())


def test_a_player_names_a_science_in_play_and_the_table_reads_it(visit, morphs):
    other = live(visit(morphs.url("table"), morphs.other))
    player = visit(morphs.url("builder", morphs.hero) + "#own-sciences", morphs.owner, phone=True)
    player.locator("#own-sciences summary", has_text="Blast Nexus I").click()
    fields = player.get_by_role("group", name="Blast Nexus I")
    fields.get_by_label("Your name for it").fill("Sunspit")
    fields.get_by_label("What it looks like").fill("A mouthful of noon.")
    expect(player.locator("#own-sciences")).to_contain_text("Sunspit (Blast Nexus I)")
    fields.get_by_label("What it looks like").blur()
    settled(player)
    expect(fields).to_be_visible()
    player.goto(morphs.url("table"))
    arm(live(player), "blast-nexus-1")
    aim(player, "Beetle")
    roll(player)
    tab(other, "log")
    expect(other.locator("#log > .card").first.locator(".title p")).to_have_text(
        ["Fox uses Sunspit on Beetle", "Blast Nexus I"]
    )
    expect(other.locator("#log .own-description")).to_have_text("A mouthful of noon.")
