"""Electricity, fire, dampening and barriers. The adept has Strength 8, and beats a bystander by 5 with these dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import GivenDice
from rules.errors import RulesError
from rules.forecast import forecast
from rules.games import GAMES
from rules.silhouette.house import Rules
from tests.icepool_odds import silhouette_dice
from tests.rules.scenes import plan, resolve, with_conditions
from tests.rules.test_powers import ADEPT, CAR, DEEP, DODGE, FLESH, HIGH, NEAR, VICTIM
from tests.sheets import every_power, person, sheet

GAME, BOLT = GAMES["silhouette"], "electrokinesis.lightning"
OFFICER = person("Officer", {"small-arms": 1}, version=2, weapons=[{"id": "taser"}, {"id": "rocket-launcher"}])


def on_fire(bearer, intensity):
    return with_conditions(bearer, {"kind": "burning", "label": "On fire", "seconds": 6 * intensity})


def chances(odds):
    return {part.label: part.chance for part in odds.spreads[0].slices}


@pytest.mark.parametrize(
    ("cut", "health_dice", "wound", "effects"),
    [
        (0, [3, 1], "death", ["Victim is killed"]),
        (0, [4, 1], "deep", [DEEP]),
        (2, [6, 1], "deep", [DEEP]),
        (3, [6, 1], "flesh", [FLESH]),
        (6, [6, 1], "flesh", [FLESH]),
        (7, [6, 1], "none", []),
        (13, [], "none", []),
    ],
)
def test_lightning_wounds_by_how_far_the_health_test_falls_short(cut, health_dice, wound, effects):
    target = with_conditions(VICTIM | {"armor": 500}, {"kind": "dampening", "amount": cut})
    result = resolve(ADEPT, BOLT, target, dice=HIGH + DODGE + health_dice, **NEAR)
    assert (result["intensity"], result["targets"][0]["wound"], result["effects"]) == (13 - cut, wound, effects)


def test_a_gm_changes_the_steps_of_electricity():
    result = resolve(ADEPT, BOLT, VICTIM, dice=HIGH + DODGE + [3, 1], rules={"shock_death": 11}, **NEAR)
    assert result["effects"] == [DEEP]
    with pytest.raises(RulesError, match="smaller shortfall"):
        Rules.read({"shock_flesh": 6})


def test_the_gm_decides_what_lightning_does_to_a_vehicle():
    result = resolve(ADEPT, BOLT, CAR, dice=HIGH, **NEAR)
    assert (result["intensity"], result["effects"]) == (13, [])


@given(st.integers(1, 4), st.integers(0, 3), st.integers(-2, 2), st.integers(0, 9), st.integers(0, 6))
def test_the_odds_of_lightning_equal_icepools(level, defense, health, dampening, screen):
    cuts = {"kind": "dampening", "amount": dampening}, {"kind": "screen", "amount": screen}
    target = with_conditions(person(skills={"defense": defense}, FIT=health, PSY=health, WIL=health), *cuts)
    expected = Counter()
    dice = [silhouette_dice(count, "adventurous") for count in (level, defense, 2)]
    for faces in product(*dice):
        attack, dodge, test = faces
        margin = attack + 2 - dodge  # a specialization, at point blank
        intensity = level + 3 + margin - dampening - screen
        short = intensity - max(0, test + health)
        if margin > 0 and short > 0:
            wound = "Instant Death" if short >= 10 else "Deep Wound" if short >= 5 else "Flesh Wound"
            first, second, third = (die.probability(face) for die, face in zip(dice, faces, strict=True))
            expected[wound] += first * second * third
    found = chances(plan(every_power(level=level), BOLT, target, distance_m=1).odds())
    assert sum(found.values()) == 1
    assert {label: chance for label, chance in found.items() if "Wound" in label or "Death" in label} == expected


def test_a_taser_stuns_through_armor_and_does_nothing_more_to_a_thing():
    result = resolve(OFFICER, "weapon-attack", VICTIM | {"armor": 30}, weapon="taser", dice=[6, 1, 1, 2, 2])
    assert result["effects"] == ["Victim is stunned for a minute: a Flesh Wound"]
    assert resolve(OFFICER, "weapon-attack", CAR, weapon="taser", dice=[6])["targets"][0]["wound"] == "stopped"


def test_the_odds_of_a_taser_equal_every_throw_of_its_dice():
    made = plan(OFFICER, "weapon-attack", person(skills={"defense": 1}, BLD=-3), weapon="taser")
    throws = list(product(range(1, 7), repeat=4))
    wounds = Counter(made.resolve(GivenDice(faces)).verdicts[0].wound for faces in throws)
    found = chances(made.odds())
    for wound, label in (("flesh", "Flesh Wound"), ("deep", "Deep Wound")):
        assert found[label] == Fraction(wounds[wound], len(throws))


def test_a_haywire_attack_alone_is_cut_by_its_dampening():
    """A margin of 3 × (140 − 10 × 8)."""
    car = with_conditions(CAR, {"kind": "haywire-dampening", "amount": 8})
    shots = [
        resolve(OFFICER, "weapon-attack", car, weapon="rocket-launcher", haywire=haywire, dice=[6, 6])
        for haywire in (True, False)
    ]
    assert [shot["targets"][0]["damage"] for shot in shots] == [180, 420]


def test_a_fire_does_its_damage_each_round_at_a_lower_intensity():
    """7 × 4, 6 × 2 and 5 × 3, against wounds at 13 and 25."""
    bearer = sheet(on_fire(VICTIM, 7))
    result = GAME.ongoing_harm(bearer, bearer.conditions, 18, Rules(), GivenDice([4, 1, 2, 2, 1, 3]))
    assert [line.value for line in result.lines if line.label == "Damage to Victim"] == [28, 12, 15]
    assert [effect.text for effect in result.effects] == ["takes a Deep Wound", "takes a Flesh Wound"]


def test_a_fire_stops_rolling_once_it_has_killed():
    bearer, dice = sheet(on_fire(VICTIM, 9999)), GivenDice([1, 1])
    assert [effect.text for effect in GAME.ongoing_harm(bearer, bearer.conditions, 3600, Rules(), dice).effects] == [
        "is killed"
    ]


def test_dousing_reads_the_intensity_from_the_target():
    result = resolve(ADEPT, "pyrokinesis.douse", on_fire(VICTIM, 20), dice=HIGH, **NEAR)
    assert (result["intensity_left"], result["effects"]) == (20 - 8 - 8, ["Victim burns less fiercely"])
    assert "not on fire" in resolve(ADEPT, "pyrokinesis.douse", VICTIM)["reason"]


def wins(party, foes):
    return forecast([sheet(each) for each in party], [sheet(each) for each in foes], Rules(), 30, 600, seed=1).wins


def test_the_forecast_counts_lightning_fire_and_barriers():
    sparks = person("Sparks", {"psychokinesis": (5, "electrokinesis"), "natural-sciences": 5}, WIL=3, ref="a")
    tank = person("Tank", armor=900, BLD=-5, ref="b")
    assert wins([sparks], [tank]) == 30
    assert wins([tank], [on_fire(person(ref="c"), 60)]) == 30
    walled = with_conditions(tank, {"kind": "screen", "amount": 99, "upheld": True, "source": "b"})
    assert wins([sparks], [walled]) == 0
