"""Skill rolls and attribute tests against someone who resists."""

import pytest

from rules.errors import Refused
from tests.rules.scenes import plan, resolve, with_conditions
from tests.sheets import person

THIEF = person("Thief", {"stealth": 2, "negotiation": 1, "interrogation": 1}, AGI=1, BLD=2)
GUARD = person("Guard", {"notice": 1, "negotiation": 3}, PER=1, WIL=2, BLD=1)


@pytest.mark.parametrize(
    ("action", "options", "dice", "outcome", "margin"),
    [
        ("skill-roll", {"skill": "stealth"}, [4, 2, 3], "success", 1),  # 4 + AGI 1 against Notice 3 + PER 1
        ("skill-roll", {"skill": "stealth"}, [4, 2, 4], "draw", 0),
        ("skill-roll", {"skill": "stealth", "against": "streetwise"}, [4, 2, 6, 2], "success", 3),  # unskilled
        ("skill-roll", {"skill": "stealth", "threshold": 6}, [4, 2, 1], "failure", -1),
        ("skill-roll", {"skill": "negotiation"}, [5, 6, 6, 1], "failure", -2),
        ("skill-roll", {"skill": "interrogation"}, [6, 3, 1], "success", 1),  # against two dice + WIL 2
        ("attribute-roll", {"attribute": "BLD"}, [3, 1, 2, 2], "success", 2),
        ("attribute-roll", {"attribute": "BLD", "against": "WIL"}, [3, 1, 2, 2], "success", 1),
    ],
)
def test_total_against_total(action, options, dice, outcome, margin):
    result = resolve(THIEF, action, GUARD, dice=dice, **options)
    assert (result["outcome"], result["targets"][0]["margin"]) == (outcome, margin)


def test_the_unconscious_cannot_resist_and_a_vehicle_resists_by_its_driver():
    asleep, car = with_conditions(GUARD, {"kind": "unconscious"}), person("Car", kind="vehicle", driver=GUARD)
    assert resolve(THIEF, "skill-roll", asleep, dice=[4, 2], skill="stealth")["targets"][0]["margin"] == 5
    assert resolve(THIEF, "skill-roll", car, dice=[4, 2, 3], skill="stealth")["targets"][0]["margin"] == 1


def test_what_cannot_be_opposed_is_refused():
    with pytest.raises(Refused, match="Crate has nobody to resist"):
        plan(THIEF, "skill-roll", person("Crate", kind="object"))
    with pytest.raises(Refused, match="Choose a target"):
        plan(THIEF, "skill-roll", against="notice")
    with pytest.raises(Refused, match="their own roll"):
        plan(THIEF | {"ref": "a"}, "skill-roll", THIEF | {"ref": "a"})


@pytest.mark.parametrize(
    ("skill", "knows", "rolls"),
    [("stealth", "", False), ("stealth", "yes", True), ("negotiation", "", True), ("negotiation", "no", False)],
)
def test_only_a_target_who_knows_of_it_is_asked_to_roll(skill, knows, rolls):
    made = plan(THIEF, "skill-roll", GUARD, skill=skill, target_knows=knows)
    assert (bool(made.defenders), bool(made.covert)) == (rolls, not rolls)
