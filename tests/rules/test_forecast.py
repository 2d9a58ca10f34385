"""The forecast of tiny fights, against their exact chances, which are worked out here with no help from the engine."""

import json
from collections import Counter
from functools import cache
from itertools import permutations
from math import sqrt

import pytest

from rules.forecast import forecast
from rules.games import GAMES
from rules.silhouette.house import Rules
from rules.tally import LASTING_HARM, Tally
from tests import icepool_odds
from tests.rules.scenes import with_conditions
from tests.sheets import morph, person, sheet


def assert_near(count, fights, exact):
    assert count / fights == pytest.approx(float(exact), abs=3.5 * sqrt(exact * (1 - exact) / fights))


def exact_falls(party, hits):
    """The chance of each (fallen, attacker), where one hit fells and `hits` has its chance by (attacker, target)."""

    @cache
    def ahead(standing, to_act, rounds_left):
        if len({ref in party for ref in standing}) < 2 or not (to_act or rounds_left):
            return Counter()
        if not to_act:
            orders = list(permutations(standing))
            branches = [(1 / len(orders), ahead(standing, order, rounds_left - 1)) for order in orders]
        elif to_act[0] not in standing:
            return ahead(standing, to_act[1:], rounds_left)
        else:
            actor, branches = to_act[0], []
            targets = [ref for ref in standing if (ref in party) != (actor in party)]
            for target in targets:
                hit = float(hits[actor, target])
                after_hit = Counter([(target, actor)]) + ahead(standing - {target}, to_act[1:], rounds_left)
                branches.append((hit / len(targets), after_hit))
                branches.append(((1 - hit) / len(targets), ahead(standing, to_act[1:], rounds_left)))
        falls = Counter()
        for chance, branch in branches:
            falls.update({fall: chance * share for fall, share in branch.items()})
        return falls

    return ahead(frozenset(attacker for attacker, _ in hits), (), 20)


def test_who_goes_down_to_whom_agrees_with_every_way_that_the_fight_could_go():
    """One against two, and all have 1 hp. Level 2 has 5 dice of Psi Energy or 2 of Spec Ops, and level 4 has 7."""
    levels = {"hero": 2, "equal": 2, "better": 4}
    hero, *foes = (sheet(morph(level=level, max_hp=1, ref=ref)) for ref, level in levels.items())
    between_equals = max(icepool_odds.reaches(5, 4, 3), icepool_odds.reaches(2, 4, 2))
    exact = exact_falls(
        {"hero"},
        {
            ("hero", "equal"): between_equals,
            ("equal", "hero"): between_equals,
            ("hero", "better"): max(icepool_odds.reaches(5, 4, 4), icepool_odds.reaches(2, 4, 2)),
            ("better", "hero"): icepool_odds.reaches(7, 4, 3),
        },
    )
    tally = forecast([hero], foes, GAMES["psi-morphs"].rules_type(), 1000, 600, seed=1)
    assert set(tally.falls) == set(exact)
    for fall, chance in exact.items():
        assert_near(tally.falls[fall], 1000, chance)
    assert tally.falls_of("hero").total() == tally.down == tally.losses


def test_whoever_burns_to_death_falls_to_no_attacker():
    burning = with_conditions(person(ref="foe", armor=0), {"kind": "burning", "seconds": 6 * 60})
    tally = forecast([sheet(person(ref="hero", armor=900, BLD=-5, AGI=-5))], [sheet(burning)], Rules(), 10, 600, seed=1)
    assert tally.falls == {("foe", LASTING_HARM): 10}


def test_tallies_add_up_and_come_back_from_json():
    one, other = Tally(1, 1, falls=Counter([("a", "b")])), Tally(2, 0, falls=Counter([("a", "b"), ("a", "c")]))
    both = Tally.from_json(json.loads(json.dumps((one + other).as_json())))
    assert (both.fights, both.wins, both.falls_of("a"), both.falls_of("b")) == (3, 1, {"b": 2, "c": 1}, {})
