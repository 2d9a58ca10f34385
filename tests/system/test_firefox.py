"""A short evening in a second browser, by the pages alone."""

import time

import pytest
from marionette_driver.keys import Keys

from tests import firefox
from tests.conftest import missing

NEWEST_CARD = "#log > .card:first-of-type"
QUESTION = "Are there more of them?"
HURT = "#cast .status:not(.well)"


@pytest.fixture
def browsers(server, tmp_path):
    if not firefox.PROGRAM:
        missing("Firefox")
    with (
        firefox.launch(server.url, tmp_path / "gm") as gm,
        firefox.launch(server.url, tmp_path / "player", phone=True) as player,
    ):
        yield gm, player
        assert gm.script_errors + player.script_errors == []


def start_campaign(gm, game):
    gm.go("/")
    gm.click("a", "Start a campaign")
    gm.type("[name=username]", "keeper")
    gm.type("[name=password1]", "three blind mice")
    gm.type("[name=password2]", "three blind mice")
    gm.click("button", "Make my account")
    gm.type("[name=name]", "Second browser")
    gm.click("label", game)
    gm.click("button", "Start the campaign")
    return gm.sees("input[value*='/join/']").get_property("value")


def join(player, invite, concept):
    player.go(invite)
    player.type("[name=name]", "North")
    player.click("button", "Join the table")
    player.click("#roller a", "Bring or build a character")
    player.type("[name=name]", "Hero")
    player.click("label", concept)
    player.click("button", "Play as it is")
    player.live()


def add_enemy(gm, preset):
    gm.click("nav a", "Roster")
    gm.click(f"option[value={preset}]")
    gm.click("#add option[value=stage]")
    gm.click("#add button", "Add")
    gm.click("nav a", "Table")
    gm.live()


def attack_until_it_hurts(player, gm, power, enemy):
    """The server's dice are real. Each use has better than even odds, so 25 misses is a fault and not luck."""
    player.click(f"#tiles [data-arm={power}]")
    player.settle()
    player.click("#targets label", enemy)
    player.sees("#chance", "%")
    player.click("#armed summary", "Ask")
    player.type("#question", QUESTION)
    for button in ["#roll", *["#recent button"] * 24]:
        cards = gm.count("#log > .card")
        time.sleep(0.6)  # two presses within half a second are one
        player.click(button)
        gm.sees_count("#log > .card", cards + 1)
        if gm.count(f"{NEWEST_CARD} .change.harm"):
            return
    raise AssertionError("No attack did any harm.")


def whisper(gm, player):
    gm.click("#chat-audience summary")
    gm.click("#chat-readers label", "North")
    gm.click("#chat-audience button", "Done")
    gm.type("#chat textarea", "<b>Behind</b> you" + Keys.ENTER)
    player.click("#peek", "<b>Behind</b> you")
    player.sees(f"{NEWEST_CARD}.is-secret", "<b>Behind</b> you")


def answer_the_question(gm, player):
    gm.sees("#questions", QUESTION)
    gm.type("#questions textarea", "It is alone.")
    gm.click("#questions button", "Send")
    player.click("#peek", "It is alone.")
    player.click(".tabs button", "Dossier")
    player.sees("[data-pane=dossier]", "It is alone.")


def publish_the_recap(gm, player):
    gm.click("nav a", "Journal")
    gm.click("main a", "The beginning")
    gm.type("textarea", " It rained.")
    gm.click("button", "Publish")
    gm.sees("button", "Unpublish")
    player.go(gm.driver.get_url())
    player.sees(".told", "It rained.")


@pytest.mark.parametrize(
    ("game", "concept", "preset", "enemy", "power"),
    [
        ("Silhouette CORE", "Telepath.", "guard", "Guard", "mental-stun"),
        ("Psi Morphs", "Blaster.", "drone", "Gnat drone", "standard-psi-energy-attack"),
    ],
)
def test_a_short_evening(browsers, game, concept, preset, enemy, power):
    gm, player = browsers
    join(player, start_campaign(gm, game), concept)
    add_enemy(gm, preset)
    gm.sees_count("#present .here", 2)

    attack_until_it_hurts(player, gm, power, enemy)
    for page in browsers:
        page.sees_count(HURT, 1)
        assert not page.scrolls_sideways
    answer_the_question(gm, player)

    gm.click("#log > .card:has(.change.harm) button", "Undo")
    for page in browsers:
        page.sees_count(HURT, 0)

    gm.click("#start-encounter")
    gm.click("dialog button", "Roll initiative and start")
    player.sees("#turn-bar", "Round 1")
    whisper(gm, player)
    publish_the_recap(gm, player)
