"""The forecast of tiny fights, against their exact chances, which are worked out here with no help from the engine."""

import json
from collections import Counter
from functools import cache
from itertools import permutations
from math import sqrt

import pytest

from rules.forecast import forecast
from rules.games import GAMES
from rules.places import Layout, Place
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


CANNON = {"name": "Cannon", "skill": "small-arms", "multiplier": 999, "base_range_m": 10}
MAUL = {"name": "Maul", "skill": "melee", "multiplier": 999}


def fighter(ref, weapon, level, place=None, **more):
    """Any hit with its weapon kills."""
    data = person(ref, {weapon["skill"]: level, "defense": 1}, weapons=[weapon], ref=ref, **more)
    return sheet(with_conditions(data, {"kind": "position", "key": place}) if place else data)


def hits(level, bonus, defence_bonus):
    return float((icepool_odds.total(level, bonus) > icepool_odds.total(1, defence_bonus)).probability(True))


def duel(one, other, layout, fights):
    return forecast([one], [other], Rules(), fights, 600, seed=1, layout=layout)


@pytest.mark.slow
def test_a_gunfight_counts_range_cover_and_light():
    """At 25 m both are at long range, −2. One has heavy cover, +2, and the other is in poor light, −1."""
    layout = Layout((Place("wall", "Wall", 0, 0, "heavy", "good"), Place("yard", "Yard", 15, 20, "none", "poor")))
    exact = exact_falls({"a"}, {("a", "b"): hits(3, -2 - 1, 0), ("b", "a"): hits(3, -2, 2)})
    tally = duel(fighter("a", CANNON, 3, "wall"), fighter("b", CANNON, 3, "yard"), layout, 1000)
    for fall, chance in exact.items():
        assert_near(tally.falls[fall], 1000, chance)


@pytest.mark.parametrize(("metres", "rounds"), [(2, 1), (13, 1), (26, 2), (30, 3), (100, 8)])
def test_one_with_nothing_in_reach_runs_at_the_foe_and_strikes_on_arriving(metres, rounds):
    """A run is ⅔ of 20 m, so 13.3 m a round, and a maul reaches 2 m. At +10, even a runner cannot miss a post."""
    layout = Layout((Place("here", "Here", 0, 0), Place("there", "There", metres, 0)))
    post = sheet(with_conditions(person(kind="object", size=0, ref="post"), {"kind": "position", "key": "there"}))
    tally = duel(fighter("a", MAUL, 3, "here", AGI=10), post, layout, 5)
    assert (tally.wins, tally.rounds) == (5, 5 * rounds)


@pytest.mark.slow
def test_a_charge_agrees_with_the_chances_of_each_shot_and_blow():
    """The brawler runs from 26 m to 12.7 m, and then up to the gunner, who has a first shot half of the time."""
    layout = Layout((Place("here", "Here", 0, 0), Place("there", "There", 26, 0)))
    long_shot, shot_at_a_runner, point_blank_at_a_runner = hits(1, -2, 0), hits(1, -1, 2), hits(1, 1, 2)
    point_blank, running_blow, blow = hits(1, 1, 0), hits(3, -3, 0), hits(3, 0, 0)

    @cache
    def gunner_wins(turns_taken, to_act=""):
        """By how many turns the brawler has had, and who is still to act this round."""
        if turns_taken > 20:
            return 0
        if not to_act:
            return (gunner_wins(turns_taken, "gb") + gunner_wins(turns_taken, "bg")) / 2
        if to_act[0] == "g":
            shot = {0: long_shot, 1: shot_at_a_runner, 2: point_blank_at_a_runner}.get(turns_taken, point_blank)
            return shot + (1 - shot) * gunner_wins(turns_taken, to_act[1:])
        return (1 - {0: 0, 1: running_blow}.get(turns_taken, blow)) * gunner_wins(turns_taken + 1, to_act[1:])

    tally = duel(fighter("gunner", CANNON, 1, "here"), fighter("brawler", MAUL, 3, "there"), layout, 2000)
    assert_near(tally.wins, 2000, gunner_wins(0))


def test_one_who_has_no_place_fights_as_if_there_were_none():
    layout = Layout((Place("far", "Far", 5000, 0),))
    pair = fighter("a", MAUL, 2), fighter("b", CANNON, 2, "far")
    assert duel(*pair, layout, 50) == duel(*pair, Layout(), 50)
