"""A short evening in a second browser, by the pages alone."""

import pytest

from tests import firefox
from tests.conftest import missing

NEWEST_CARD = "#log > .card:first-of-type"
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
    for button in ["#roll", *["#recent button"] * 24]:
        cards = gm.count("#log > .card")
        player.settle()
        player.click(button)
        gm.sees_count("#log > .card", cards + 1)
        if gm.count(f"{NEWEST_CARD} .change.harm"):
            return
    raise AssertionError("No attack did any harm.")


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

    gm.click("#start-encounter")
    gm.click("dialog button", "Roll initiative and start")
    player.sees("#turn-bar", "Round 1")
    attack_until_it_hurts(player, gm, power, enemy)
    for page in browsers:
        page.sees_count(HURT, 1)
        assert not page.scrolls_sideways

    gm.click(f"{NEWEST_CARD} button", "Undo")
    for page in browsers:
        page.sees_count(HURT, 0)
