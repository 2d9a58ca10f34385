"""The API knows where everyone is, and says no more of it than the table does."""

import pytest
from django.test import Client

from characters.storage import load_one
from play.models import Place
from tests.sheets import person
from tests.staging import prepared
from tests.web.test_api import post


def bot_of(person):
    secret = person.post("connections", name="Bot").context["secret"]
    return Client(headers={"Authorization": f"Bearer {secret}"})


def whereabouts(bot):
    characters = bot.get("/api/v1/roster").json()["characters"]
    return {each["name"]: (each["side"], each["place"], each["position_m"]) for each in characters}


@pytest.fixture
def depot(table):
    table.gunner = table.add(person("Gunner", {"small-arms": 1}, weapons=[{"id": "medium-pistol"}]), table.owner)
    table.sniper = table.add(person("Sniper"), visibility="hidden")
    cast = {
        table.gunner: {"place": "Crates"},
        table.friend: {"side": "neutral"},
        table.foe: {"place": "Gate"},
        table.sniper: {"place": "Roof", "starts_hidden": True},
    }
    scene = prepared(table, "Depot", cast, ["Crates", "Gate", "Roof"], gm_notes="A trap")
    Place.objects.filter(name="Gate").update(x_m=12, y_m=-16, cover="light")
    return scene


def test_an_unstaged_scene_changes_nothing_that_a_player_is_told(table, depot):
    party = dict.fromkeys(["Telepath", "Dave", "Gunner"], ("party", None, None))
    assert whereabouts(bot_of(table.owner)) == party | {"Guard": ("foe", None, None)}


def test_the_roster_gives_sides_and_places_less_whoever_is_hidden(table, depot):
    table.gm.do("stage", scene=depot.pk)
    player, gm = bot_of(table.owner), bot_of(table.gm)
    seen = {
        "Telepath": ("party", "Crates", [0, 0]),
        "Dave": ("neutral", None, None),
        "Gunner": ("party", "Crates", [0, 0]),
        "Guard": ("foe", "Gate", [12, -16]),
    }
    assert (whereabouts(player), whereabouts(gm)) == (seen, seen | {"Sniper": ("foe", "Roof", [20, 0])})
    assert player.get(f"/api/v1/characters/{table.foe.pk}").json()["position_m"] == [12, -16]
    assert player.get(f"/api/v1/characters/{table.sniper.pk}").status_code == 404
    shot = {"actor": table.gunner.ref, "action": "weapon.medium-pistol", "targets": [table.sniper.ref]}
    assert "no longer at the table" in post(player, "odds", shot).json()["detail"]


def test_between_places_there_is_a_position_and_no_place(table, depot):
    table.gm.do("stage", scene=depot.pk)
    (position,) = load_one(table.gunner).having("position")
    table.gunner.conditions.filter(pk=position.id).update(key=f"{position.key} 3.0 -4.5")
    assert whereabouts(bot_of(table.owner))["Gunner"] == ("party", None, [3, -4.5])


def test_odds_and_rolls_use_the_plan_unless_a_distance_is_given(table, depot, dice):
    """One die against one die at +1 for cover. At 20 m it is long range, −2, and at 5 m short."""
    table.gm.do("stage", scene=depot.pk)
    shot = {"actor": table.gunner.ref, "action": "weapon-attack", "targets": [table.foe.ref]}
    measured, given = (shot | {"options": {"weapon": "medium-pistol", **more}} for more in ({}, {"distance_m": 5}))
    gm = bot_of(table.gm)
    assert [post(gm, "odds", each).json()["success"] for each in (measured, given)] == ["1/12", "5/18"]
    for key, (request, outcome) in enumerate([(measured, "failure"), (given, "success")]):
        dice(4, 2)
        assert post(gm, "rolls", request, str(key)).json()["entry"]["outcome"] == outcome
