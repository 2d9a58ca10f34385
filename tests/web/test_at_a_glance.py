"""Avatars, wound pips and hit-point bars."""

import pytest

from characters.names import initials
from rules.games import GAMES, read_sheet
from tests.sheets import morph, person


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Telepath", "Te"), ("Null agent", "NA"), ("Guard 12", "G12"), ("žofie", "Žo"), ("李", "李"), ("???", "?")],
)
def test_initials(name, expected):
    assert initials(name) == expected


def test_a_pip_for_each_point_of_system_shock_with_stun_showing_past_the_wounds():
    state = {"flesh_wounds": 1, "conditions": [{"kind": "stun", "amount": 2}]}
    status = GAMES["silhouette"].status(read_sheet(person(state=state)))
    assert status.pips == ("wound", "stun", "", "", "")


def test_a_bar_is_the_share_of_hit_points_left():
    assert (
        GAMES["psi-morphs"]
        .status(read_sheet(morph(max_hp=20, state={"conditions": [{"kind": "damage", "amount": 15}]})))
        .percent_left
        == 25
    )


def test_a_closed_sheet_has_no_gauge(table):
    table.gm.do("roster", start="commando", count=1, visibility="stage")
    commando = table.campaign.characters.get(name__startswith="Commando")
    shown = ['class="gauge' in who.get("sheet", commando).text for who in (table.gm, table.owner)]
    assert shown == [True, False]
