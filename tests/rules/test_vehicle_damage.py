"""Light Damage, Heavy Damage and Overkill."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.forecast import forecast
from rules.games import GAMES
from rules.silhouette.house import Rules
from tests.rules.scenes import plan, resolve, with_conditions
from tests.sheets import person, sheet

GAME, SHOOTER = GAMES["silhouette"], person(skills={"small-arms": 1})


def thing(armor, lost=0, kind="vehicle"):
    losses = [{"kind": "armor-lost", "key": "light", "amount": lost}] if lost else []
    return with_conditions(person("Van", kind=kind, size=3, armor=armor), *losses)


@pytest.mark.parametrize(
    ("target", "damage", "wound", "effects"),
    [
        (thing(15), 149, "stopped", []),
        (thing(15), 240, "light", ["Van takes Light Damage"]),
        (thing(15, lost=1), 279, "light", ["Van takes Light Damage"]),
        (thing(15, lost=1), 280, "heavy", ["Van takes Heavy Damage"]),
        (thing(15, lost=3), 360, "overkill", ["Van is destroyed by Overkill"]),
        (thing(2), 40, "heavy", ["Van takes Heavy Damage, which destroys it"]),
        (thing(0), 9, "stopped", []),
        (thing(0), 10, "light", ["Van takes Light Damage, which destroys it"]),
        (thing(15, kind="object"), 30, "heavy", ["Van takes Heavy Damage"]),
    ],
)
def test_damage_is_graded_against_the_armor_that_is_left(target, damage, wound, effects):
    result = resolve(SHOOTER, "weapon-attack", target, multiplier=damage, dice=[4])
    assert (result["targets"][0]["wound"], result["effects"]) == (wound, effects)


def test_a_gm_makes_objects_sturdier():
    hit = resolve(
        SHOOTER, "weapon-attack", thing(15, kind="object"), multiplier=30, dice=[4], rules={"object_scale": 2}
    )
    assert hit["targets"][0]["wound"] == "light"


def test_losing_the_last_point_of_armor_destroys_it():
    words = [GAME.status(sheet(thing(2, lost))).word for lost in range(3)]
    assert words == ["Intact", "Light Damage", "Destroyed"]


@given(st.integers(0, 12), st.integers(0, 3), st.integers(1, 90), st.sampled_from(["vehicle", "object"]))
def test_the_odds_equal_a_count_of_every_throw(armor, lost, multiplier, kind):
    target = thing(armor + lost, lost if armor else 0, kind) if armor else thing(0, 0, kind)
    expected = Counter()
    for faces in product(range(1, 7), repeat=2):
        margin = max(faces) + (faces == (6, 6)) - 3
        times_armor = Fraction(margin * multiplier, 10 if kind == "vehicle" else 1) // max(1, armor)
        if margin > 0:
            label = ["Stopped by armor", "Light Damage", "Heavy Damage", "Overkill"][min(3, times_armor)]
            expected[label] += Fraction(1, 36)
    odds = plan(person(skills={"small-arms": 2}), "weapon-attack", target, multiplier=multiplier).odds()
    assert {part.label: part.chance for part in odds.spreads[0].slices if part.tone not in ("miss", "draw")} == expected


def test_a_forecast_has_a_vehicle_fire_with_its_drivers_skill():
    gunner = person("Gunner", {"heavy-weapons": 4}, PER=3, ref="gunner")
    tank = thing(50) | {"version": 2, "ref": "tank", "weapons": [{"id": "heavy-machine-gun"}]}
    foe = sheet(person(ref="foe"))
    wins = [forecast([sheet(each)], [foe], Rules(), 10, 600, seed=1).wins for each in (tank | {"driver": gunner}, tank)]
    assert wins == [10, 0]
