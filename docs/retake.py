"""Retakes the pictures in the docs: `make screenshots`. The dice are loaded, so that they come out the same."""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.stage import stage
from rules.dice import GivenDice
from tests import chromium

IMAGES = Path(__file__).with_name("images")
DARK = {"color_scheme": "dark"}
PHONE = {"phone": True, "device_scale_factor": 1.5, **DARK}


def load_dice(*faces):
    from play.rolling import rolls

    dice = GivenDice([*faces, *Random(3).choices(range(1, 7), k=100)])
    rolls.fresh_dice = lambda: dice


def demo_table(game, hero):
    """A demo that its GM has kept, which takes its banners away, with one of its heroes handed to a player."""
    from play.demo import demo_create
    from tests.table import Table

    table = Table(game)
    demo = demo_create(user=table.gm.user, game=table.campaign.game)
    table.id, table.gm.member = demo.pk, demo.members.get()
    table.gm.do("campaign-keep")
    player = table.join("Player")
    demo.characters.filter(name=hero).update(seat=player.member)
    return table, player, {character.name: character for character in demo.characters.all()}


def start_fight(table):
    load_dice()
    table.gm.do("stage", fight=table.campaign.scenes.first().pk)
    table.gm.do("encounter", move="next")


def ask(player, actor, power, target, question, **options):
    load_dice(6, 5, 4, 6, 1, 1)
    chosen = {f"o-{name}": value for name, value in options.items()}
    return player.do("roll", actor=actor.pk, action=power, targets=[target.pk], question=question, **chosen)


def shoot_silhouette(shoot):
    table, player, cast = demo_table("silhouette", hero="Telepath")
    gm, telepath, guard, scenes = table.gm, cast["Telepath"], cast["Guard"], table.campaign.scenes
    evening = gm.do("journal", name="The night at the depot")
    for target, question, answer in [
        (guard, "Is he loyal to them?", "He is ashamed, and would rather be anywhere else."),
        (cast["Inquisitor"], "Does he know that we are here?", "They are close. Keep still, and wait."),
    ]:
        reply = gm.do("reply", ask(player, telepath, "mind-reading", target, question), text=answer)
    player.do("share", reply)
    start_fight(table)
    load_dice(6, 6, 3, 2, 1, 5, 2, 1)
    gm.roll(cast["Kinetic"], "telekinesis.strike", cast["Commando"])
    ask(player, telepath, "mind-reading", guard, "What is the code to the cold room?")

    at_table = table.url("table")
    shoot("desk", f"{at_table}?actor={cast['Commando'].pk}&targets={telepath.pk}", gm, **DARK)
    shoot("roll", f"{at_table}?action=mental-stun&targets={guard.pk}", player, **PHONE)
    shoot("dossier", at_table, player, tab="dossier", **PHONE)
    shoot("prepare", table.url("prepare-scene", scenes.last()), gm)
    gm.do("encounter", move="end")
    gm.do("step", step="award-xp", xp=3, reason="Found the cold room")
    shoot("journal", table.url("journal-evening", evening), gm)
    player.do("character-join", name="Ember", concept="kinetic")
    shoot("builder", table.url("builder", table.campaign.characters.get(name="Ember")), player, **PHONE)


def shoot_psi_morphs(shoot):
    table, _, cast = demo_table("psi-morphs", hero="Mender")
    start_fight(table)
    load_dice(6, 5, 6, 4, 8, 7, 2, 9)
    table.gm.roll(cast["Blaster"], "blast-nexus-1", cast["Gnat drone"])
    table.gm.roll(cast["Beetle trooper"], "standard-psi-atom-attack", cast["Striker"])
    shoot("psi-morphs", f"{table.url('table')}?actor={cast['Striker'].pk}", table.gm)


with stage() as server, sync_playwright() as playwright:
    browser = chromium.launch(playwright)

    def shoot(name, url, person, tab="", **looks):
        page = chromium.open_page(browser, server.url, person, **looks)
        page.goto(url)
        if tab:
            page.locator(f".tabs [data-tab={tab}]").click()
        page.wait_for_timeout(1500)
        picture = Image.open(BytesIO(page.screenshot()))
        picture.save(IMAGES / f"{name}.webp", quality=75, method=6)
        page.close()

    shoot_silhouette(shoot)
    shoot_psi_morphs(shoot)
