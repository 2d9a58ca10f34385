"""A chosen defence's odds and its roll, against counts made by hand."""

from fractions import Fraction
from itertools import product

import pytest

from rules.errors import RulesError
from rules.psimorphs.pool import Pool
from rules.results import Term
from rules.scenes import SceneFile, plan_of
from tests.rules.scenes import scene
from tests.sheets import every_power, person

D6 = range(1, 7)
GUNMAN = person("Gunman", {"small-arms": 1})
ADEPT = every_power(level=1, skills={"defense": 1}, traits=["lucky"])


def attack_on(target, defence, dice=None):
    data = scene(GUNMAN, "weapon-attack", target, dice=dice, modifier=1)
    return SceneFile.read(data | {"defences": {"target 1": defence}})


def resolved(file):
    return file.resolve(file.stage())


# The attack is a die + 1. A power has +1 for its specialization, and a wall +1 for point blank.
@pytest.mark.parametrize(
    ("defence", "total_of"),
    [
        ({"using": "defense"}, lambda first, second: first),
        ({"using": "defense", "lucky": "reroll"}, lambda first, second: second if first == 1 else first),
        ({"using": "teleportation.dodge"}, lambda first, second: 0 if first == 1 else first + 1),
        ({"using": "geokinesis.wall"}, lambda first, second: second + 2),
    ],
)
def test_the_odds_of_a_chosen_defence(defence, total_of):
    file = attack_on(ADEPT, defence)
    hits = sum(attack + 1 > total_of(first, second) for attack, first, second in product(D6, repeat=3))
    assert plan_of(file.stage(), file.defences).odds().success == Fraction(hits, 216)


def test_a_wall_that_falls_short_of_2_leaves_no_defence():
    weak, wall = every_power(level=1, WIL=-2), {"using": "geokinesis.wall"}
    assert resolved(attack_on(weak, wall, [4, 1])).verdicts[0].margin == 5
    assert resolved(attack_on(weak, wall, [4, 2, 4])).verdicts[0].margin == 1
    file = attack_on(weak, wall)
    hits = sum(attack + 1 > (second if first >= 2 else 0) for attack, first, second in product(D6, repeat=3))
    assert plan_of(file.stage(), file.defences).odds().success == Fraction(hits, 216)


def test_a_fumbled_teleport_goes_nowhere_and_costs_what_any_use_does():
    frail = every_power(level=1, traits=["psionic-exhaustion", "psionic-feedback"])
    result = resolved(attack_on(frail, {"using": "teleportation.dodge"}, [2, 1]))
    assert result.verdicts[0].margin == 3
    assert "loses a level of Psychokinesis until a rest" in [effect.text for effect in result.effects]
    assert "Adept suffers Feedback." in [line.label for line in result.lines]


def test_lucky_is_used_only_by_a_fumble():
    lucky = {"using": "defense", "lucky": "reroll"}
    assert not resolved(attack_on(ADEPT, lucky, [2, 5])).effects
    assert [each.text for each in resolved(attack_on(ADEPT, lucky, [2, 1, 5])).effects] == [
        "uses Lucky for this evening"
    ]


def test_a_defence_for_a_stranger_is_refused():
    with pytest.raises(RulesError, match="not a target"):
        resolved(SceneFile.read(scene(GUNMAN, "weapon-attack", ADEPT) | {"defences": {"target 2": {}}}))


def test_a_pools_average_counts_its_tens_and_never_goes_below_nothing():
    assert Pool("Power", "", (Term("level", 3),), 6, "").average() == Fraction(5, 3)
    # Half the time one die scores nothing, and then loses nothing to the penalty.
    assert Pool("Power", "", (Term("level", 1),), 6, "", (Term("shaken", -1),)).average() == Fraction(1, 18)
