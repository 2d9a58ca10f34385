"""Cover, light, pace and aiming. Expected figures come from the table of defaults, and odds from icepool."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refused
from rules.games import GAMES
from rules.silhouette.house import Rules
from rules.silhouette.measuring import sensitivity_row, telepathy_row
from tests import icepool_odds
from tests.rules.scenes import plan, resolve, with_conditions
from tests.rules.test_odds import LEVELS, by_wound
from tests.sheets import every_power, person, sheet

COVERS = {"none": 0, "light": 1, "heavy": 2}
LIGHTS = {"good": 0, "poor": -1, "dim": -2, "faint": -3, "none": -4}
ATTACKER_PACES = {"still": 0, "walking": -1, "jogging": -2, "running": -3}
TARGET_PACES = {"still": 0, "walking": 0, "jogging": 1, "running": 2, "sprinting": 2}
OF_THE_TARGET = st.fixed_dictionaries(
    {
        "cover": st.sampled_from(list(COVERS)),
        "light": st.sampled_from(list(LIGHTS)),
        "target_pace": st.sampled_from(list(TARGET_PACES)),
    }
)
PISTOL, WOUNDS_AT = "weapon.medium-pistol", [13, 25, 50]


def gunner(level=2):
    return person("Gunner", {"small-arms": level}, weapons=[{"id": "medium-pistol"}, {"id": "knife"}])


def evasion(moment):
    return COVERS[moment["cover"]] + TARGET_PACES[moment["target_pace"]]


def terms(made):
    return {term.label: term.value for line in made.preview() for term in line.terms}


@given(LEVELS, LEVELS, OF_THE_TARGET, st.sampled_from(list(ATTACKER_PACES)), st.integers(0, 5))
def test_a_shot_equals_icepools(level, defense, moment, pace, rounds):
    target = person(skills={"defense": defense})
    odds = plan(gunner(level), PISTOL, target, distance_m=10, attacker_pace=pace, aim=rounds, **moment).odds()
    bonus = -1 + LIGHTS[moment["light"]] + ATTACKER_PACES[pace] + min(3, rounds)
    expected = icepool_odds.wounds(level, bonus, [(defense, evasion(moment))], 15, WOUNDS_AT)
    assert (by_wound(odds), odds.success) == expected


@given(st.integers(1, 5), LEVELS, OF_THE_TARGET)
def test_a_telekinetic_strike_equals_icepools(level, defense, moment):
    kinetic, target = person(skills={"psychokinesis": (level, "telekinesis")}), person(skills={"defense": defense})
    odds = plan(kinetic, "telekinesis.strike", target, distance_m=11, **moment).odds()
    expected = icepool_odds.wounds(
        level, 1 + LIGHTS[moment["light"]], [(defense, evasion(moment))], level + 3, WOUNDS_AT
    )
    assert (by_wound(odds), odds.success) == expected


def test_every_action_that_takes_cover_and_light_counts_and_names_them():
    adept, counted = every_power(weapons=[{"id": "medium-pistol"}, {"id": "knife"}]), set()
    for action in GAMES["silhouette"].actions(sheet(adept), Rules()):
        if any(option.id == "cover" for option in action.options(sheet(adept), Rules())):
            target = person(kind="person" if "person" in (action.target_kinds or ["person"]) else "vehicle")
            made = plan(adept, action.id, target | {"skills": []}, cover="heavy", light="dim")
            last_roll = made.second_roll or made.roll
            assert "dim light (default)" in [term.label for term in last_roll.terms], action.id
            counted |= {action.id} if terms(made).get("heavy cover (default)") == 2 else set()
    assert counted >= {
        *("weapon-attack", "close-attack", PISTOL, "weapon.knife", "telekinesis.strike", "telekinesis.move"),
        *("telekinesis.throw", "pyrokinesis.ignite", "geokinesis.pit", "geokinesis.crush", "hydrokinesis.animate"),
        *("electrokinesis.dampen", "mechakinesis.disassemble"),
    }


def test_cover_is_no_help_to_health_and_pace_none_to_someone_out_cold():
    hardy = person(FIT=5, PSY=5, WIL=5)
    assert "heavy cover (default)" not in terms(plan(every_power(), "biokinesis.harm", hardy, cover="heavy"))
    out = with_conditions(person(), {"kind": "unconscious"})
    assert plan(gunner(), PISTOL, out, cover="light", target_pace="running").contests[0].against.value == 1


def test_a_house_rule_changes_a_figure_and_says_so():
    made = plan(gunner(), PISTOL, person(), cover="light", aim=2, rules={"moment": {"cover_light": 3, "aim_most": 1}})
    assert terms(made).items() >= {"light cover (house rule)": 3, "aiming (house rule)": 1}.items()


def test_a_sprint_allows_no_attack():
    sprinter = with_conditions(every_power(), {"kind": "pace", "key": "sprinting"})
    for actor, action, options in ((gunner(), PISTOL, {"attacker_pace": "sprinting"}), (sprinter, "mental-stun", {})):
        with pytest.raises(Refused, match="sprinting, which allows no attack"):
            plan(actor, action, person(), **options)


@pytest.mark.parametrize("action", ["weapon.knife", "close-attack", "first-aid"])
def test_melee_and_touch_reach_two_metres(action):
    assert "refused" not in resolve(gunner(), action, person(), distance_m=2)
    with pytest.raises(Refused, match="Out of reach"):
        plan(gunner(), action, person(), distance_m=2.1)


def test_the_rows_that_a_distance_gives():
    rows = [sensitivity_row(metres, Rules()) for metres in (2, 2.1, 10, 10.1, 1000, 1001, 2 * 10**6)]
    assert rows == ["touch", "10-m", "10-m", "100-m", "1-km", "10-km", "planet"]
    seen = [(2, "none"), (3, "faint"), (3, "none"), (1000, "good"), (1001, "good")]
    guesses = [telepathy_row(sheet(person()), metres, light, Rules()) for metres, light in seen]
    assert guesses == ["touch", "sight", "known-location", "sight", "known-location"]
