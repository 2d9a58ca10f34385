"""Retakes the pictures in the docs: `make screenshots`. The dice are loaded, so that they come out the same."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.stage import stage
from rules.dice import GivenDice
from tests import chromium

IMAGES = Path(__file__).with_name("images")

with stage() as server, sync_playwright() as playwright:
    from play.rolling import rolls
    from tests.table import Table

    table = Table("silhouette")
    gm, owner = table.gm, table.owner
    for person, name in ((gm, "GM"), (owner, "Player 1"), (table.other, "Player 2")):
        person.member.name = name
        person.member.save()
    gm.do("roster", start="commando", count=2, visibility="stage")
    dice = GivenDice([6, 4, 3, 5, 2, 1, 4, 4, 2, 5, 3])
    rolls.fresh_dice = lambda: dice
    table.other.roll(table.friend, "telekinesis.strike", table.foe, distance_m=20)
    owner.roll(table.hero, "mental-stun", table.foe, effect="strong")
    owner.do("character-join", name="Whisper", concept="telepath")
    draft = table.campaign.characters.get(name="Whisper")
    commando = table.campaign.characters.get(name="Commando 1")
    browser = chromium.launch(playwright)

    def shoot(name, url, person, tab="", **looks):
        page = chromium.open_page(browser, server.url, person, **looks)
        page.goto(url)
        if tab:
            page.locator(f".tabs [data-tab={tab}]").click()
        page.wait_for_timeout(700)
        page.screenshot(path=IMAGES / f"{name}.png")

    phone = {"phone": True, "color_scheme": "dark", "device_scale_factor": 1.5}
    shoot("builder", table.url("builder", draft), owner, **phone)
    draft.delete()
    shoot("roll", f"{table.url('table')}?action=mental-stun&targets={commando.pk}", owner, **phone)
    shoot("log", table.url("table"), owner, "log", **phone)
    shoot("roster", table.url("roster"), gm)
    shoot("table", f"{table.url('table')}?actor={commando.pk}", gm, color_scheme="dark")
