"""First aid, and wounds that heal as time passes."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.conditions import DAY, HOUR, after
from rules.dice import GivenDice
from rules.games import GAMES, write_sheet
from tests.rules.scenes import plan
from tests.sheets import every_power, person, sheet

GAME, IDS = GAMES["silhouette"], count(1)
MEDIC = sheet(every_power("Medic", ref="medic"))
AID = {"kind": "medical-aid"}


def patient(flesh=0, deep=0, conditions=(), **more):
    hurt = sheet(
        person(
            "Patient",
            ref="patient",
            state={"flesh_wounds": flesh, "deep_wounds": deep, "conditions": list(conditions)},
            **more,
        )
    )
    return hurt.with_conditions(tuple(held.but(id=next(IDS)) for held in hurt.conditions))


def landed(hurt, effects):
    for effect in effects:
        if effect.target == hurt.ref:
            hurt = hurt.with_conditions(after(hurt.conditions, effect, next(IDS) * 1000))
    return hurt


def treat(hurt, action="first-aid", **rules):
    rules = GAME.rules_type.read(rules)
    scene = GAME.action(action, MEDIC, rules).stage(MEDIC, [hurt], {}, rules)
    return landed(hurt, scene.action.plan(scene).resolve(GivenDice([6, 6, 6])).effects)


def later(hurt, *spans):
    for seconds in spans:
        hurt = landed(hurt, GAME.elapse(hurt, hurt.conditions, seconds))
    return hurt


def word(hurt):
    return GAME.status(hurt).word


@pytest.mark.parametrize("action", ["first-aid", "biokinesis.first-aid"])
@pytest.mark.parametrize(("flesh", "deep", "threshold"), [(0, 0, 3), (4, 0, 3), (1, 1, 5), (5, 0, 6), (1, 2, 6)])
def test_the_threshold_follows_from_the_wounds(action, flesh, deep, threshold):
    assert plan(every_power(), action, write_sheet(patient(flesh, deep))).threshold.value == threshold


@pytest.mark.parametrize("action", ["first-aid", "biokinesis.first-aid"])
@pytest.mark.parametrize(
    ("more", "to_flesh", "to_nothing"),
    [
        ({}, 28, 42),
        ({"conditions": [AID]}, 14, 21),
        ({"traits": ["accelerated-healing"]}, 21, 31.5),
        ({"traits": ["slow-healing"]}, 42, 63),
        ({"traits": ["slow-healing"], "conditions": [AID]}, 21, 31.5),
    ],
)
def test_a_deep_wound_heals_through_a_flesh_wound(action, more, to_flesh, to_nothing):
    treated = treat(patient(deep=1, **more), action)
    moments = [int(days * DAY) + early for days in (to_flesh, to_nothing) for early in (-6, 0)]
    assert [word(later(treated, seconds)) for seconds in moments] == [
        "1 Deep Wound",
        "1 Flesh Wound",
        "1 Flesh Wound",
        "Unhurt",
    ]
    assert later(treated, moments[-1]).conditions == ()


@given(
    st.lists(st.sampled_from([6, HOUR, DAY, 7 * DAY, 30 * DAY]), max_size=12),
    st.sampled_from([[], ["accelerated-healing"], ["slow-healing"]]),
    st.booleans(),
)
def test_one_long_span_heals_as_much_as_many_short_ones(spans, traits, aided):
    treated = treat(patient(1, 1, [AID] * aided, traits=traits))
    assert later(treated, *spans) == later(treated, sum(spans))


def test_surgery_treats_and_halves_the_time():
    assert word(later(treat(patient(flesh=1), "biokinesis.surgery"), 7 * DAY)) == "Unhurt"


def test_the_untreated_and_the_dead_do_not_heal():
    assert word(later(patient(1, 1), 365 * DAY)) == "1 Deep Wound and 1 Flesh Wound"
    treated = treat(patient(1))
    dead = treated.with_conditions((*treated.conditions, *patient(conditions=[{"kind": "dead"}]).conditions))
    assert later(dead, 365 * DAY) == dead


def test_the_dying_are_stable_until_they_heal_or_are_wounded_again():
    stable = treat(patient(1, 2))
    wounded_again = stable.with_conditions((*stable.conditions, *patient(1).conditions))
    assert (word(stable), word(wounded_again), word(later(stable, 14 * DAY))) == (
        "Unconscious but stable",
        "Dying",
        "2 Deep Wounds",
    )


def test_house_rules_set_the_figures():
    care = {"threshold": 7, "flesh_days": 2}
    assert (
        plan(every_power(), "first-aid", person(), rules={"care": care}).threshold.terms[0].label
        == "no Deep Wound (house rule)"
    )
    assert word(later(treat(patient(1), care=care), 2 * DAY)) == "Unhurt"


def test_a_treated_wound_goes_on_healing_in_a_file():
    travelled = sheet(write_sheet(later(treat(patient(deep=1)), 27 * DAY)))
    travelled = travelled.with_conditions(tuple(held.but(id=1) for held in travelled.conditions))
    assert (word(travelled), word(later(travelled, DAY))) == ("1 Deep Wound", "1 Flesh Wound")
