"""Retakes the pictures in the docs: `make screenshots`. The dice are loaded, so that they come out the same."""

from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from benchmarks.stage import stage
from rules.dice import GivenDice
from tests import chromium

IMAGES = Path(__file__).with_name("images")

with stage() as server, sync_playwright() as playwright:
    from play.demo import demo_create
    from play.rolling import rolls
    from tests.table import Table

    table = Table("silhouette")
    gm = table.gm
    demo = demo_create(user=gm.user, game=table.campaign.game)
    table.id, gm.member = demo.pk, demo.members.get()
    gm.do("campaign-keep")
    player = table.join("Player")
    player.do("character-join", name="Whisper", concept="telepath", background="soldier", play="")
    cast = {character.name: character for character in demo.characters.all()}
    dice = GivenDice(Random(3).choices(range(1, 7), k=100))
    rolls.fresh_dice = lambda: dice
    gm.do("stage", fight=demo.scenes.first().pk)
    gm.do("encounter", move="next")
    dice = GivenDice([6, 6, 3, 2, 1, 5, 2, 1, 5, 4, 2, 4, 3])
    gm.roll(cast["Kinetic"], "telekinesis.strike", cast["Commando"])
    player.roll(cast["Whisper"], "mental-stun", cast["Guard"], effect="strong")
    browser = chromium.launch(playwright)

    def shoot(name, url, person, tab="", **looks):
        page = chromium.open_page(browser, server.url, person, **looks)
        page.goto(url)
        if tab:
            page.locator(f".tabs [data-tab={tab}]").click()
        page.wait_for_timeout(1500)
        page.screenshot(path=IMAGES / f"{name}.png")
        page.close()

    phone = {"phone": True, "color_scheme": "dark", "device_scale_factor": 1.5}
    shoot("roll", f"{table.url('table')}?action=weapon.medium-pistol&targets={cast['Commando'].pk}", player, **phone)
    shoot("log", table.url("table"), player, "log", **phone)
    shoot("roster", table.url("roster"), gm)
    shoot("prepare", table.url("prepare-scene", demo.scenes.last()), gm)
    shoot(
        "table",
        f"{table.url('table')}?actor={cast['Commando'].pk}&targets={cast['Whisper'].pk}",
        gm,
        color_scheme="dark",
    )
    player.do("character-join", name="Ember", concept="kinetic")
    shoot("builder", table.url("builder", demo.characters.get(name="Ember")), player, **phone)
