"""Every action has an icon that exists, and a hue that the theme knows."""

from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from characters import action_looks
from characters.action_looks import Look, action_look, look_by_id
from psiweb.tags import icon
from rules.games import GAMES, read_sheet

THEME = Path(finders.find("css/theme.css")).read_text()
PLAIN_DICE = {"free-roll", "skill-roll", "attribute-check"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_has_a_look_of_its_own(game):
    rules = game.rules_type()
    sheet = game.blank("Anyone", rules)
    for action in game.catalogue(sheet, rules).values():
        look = action_look(action, sheet)
        assert icon(look.icon).startswith("<svg")
        assert f".{look.hue} " in THEME
        assert look == look_by_id(game.id, action.id)
        if action.id not in PLAIN_DICE:
            assert look not in (action_looks.DICE, action_looks.OWN_POWER), action.id


@pytest.mark.parametrize(
    ("action_id", "expected"),
    [
        ("weapon.katana", "swords"),
        ("weapon.long-bow", "bow-arrow"),
        ("mounted-weapon.chaingun", "crosshair"),
        ("weapon.ray-gun-0badf00d", "crosshair"),
    ],
)
def test_a_weapon_looks_like_its_kind(action_id, expected):
    assert look_by_id("silhouette", action_id) == Look(expected, "hue-weapon")
    assert icon(expected).startswith("<svg")


@pytest.mark.parametrize(
    ("type", "expected"), [("attack", "dna"), ("support", "heart-plus"), ("environmental", "tornado")]
)
def test_a_custom_science_shows_its_source_and_type_only_with_its_sheet(type, expected):
    science = {"id": "custom-mend", "name": "Mend", "source": "psi-cell", "type": type}
    sheet = read_sheet(
        {"format": "psiweb-character", "version": 2, "game": "psi-morphs", "name": "A", "custom_sciences": [science]}
    )
    assert look_by_id("psi-morphs", "custom-mend", sheet) == Look(expected, "hue-psi-cell")
    assert look_by_id("psi-morphs", "custom-mend") == Look("sparkles", "hue-plain")
    assert icon(expected).startswith("<svg")
