"""How a card and a tile word what was chosen."""

import pytest
from bs4 import BeautifulSoup

from tests.sheets import every_power, person


def test_a_card_says_how_a_shot_was_taken_in_plain_words(table):
    gunner = table.add(person("Gunner", weapons=[{"id": "light-smg"}]))
    table.gm.roll(table.foe, "pace", pace="running")
    table.gm.roll(gunner, "pace", pace="walking")
    table.gm.roll(gunner, "aim")
    table.gm.roll(gunner, "weapon.light-smg", table.foe, distance_m=20, burst=2, cover="heavy", light="none")
    assert table.gm.cards()[0].story.choices == [
        "20 m",
        "A burst of 2",
        "Heavy cover",
        "No light",
        "Target running",
        "While walking",
        "Aimed for 1 round",
    ]


def test_each_use_of_danger_sense_has_a_name_of_its_own(table):
    adept = table.add(every_power("Adept"), table.owner)
    page = BeautifulSoup(table.owner.client.get(adept.get_absolute_url()).content, "html.parser")
    names = [page.select_one(f'[data-arm="danger-sense.{use}"] b').text for use in ("maintain", "check", "look-ahead")]
    assert names == ["Danger Sense:", "A bad feeling", "Look ahead"]


@pytest.mark.parametrize("character", ["\x7f", "\x90"])
def test_a_control_character_in_an_option_is_refused(table, character):
    assert "control characters" in table.gm.refusal(table.foe, "give-condition", name=f"Pro{character}ne")
