"""What perks and flaws do to rolls and to their odds."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import GivenDice
from rules.errors import RulesError
from rules.games import GAMES
from rules.options import fitting_options
from rules.silhouette.house import Rules
from rules.silhouette.trait_modifiers import MODIFIERS
from tests import icepool_odds
from tests.rules.scenes import plan, resolve, with_conditions
from tests.sheets import every_power, person, sheet

GAME, RULES = GAMES["silhouette"], Rules()
PHOBIA = {"id": "phobia", "points": -2, "note": "spiders"}
NOTICE, HEALTH = ("skill-roll", {"skill": "notice"}), ("attribute-roll", {"attribute": "HEA"})
# The trait, a roll that it touches, the option that says so (if it is asked), and the book's modifier.
COUNTED = [
    *(({"id": f"acute-{sense}"}, NOTICE, f"acute_{sense}", 1) for sense in ("hearing", "sight", "smell", "taste")),
    ({"id": "poor-hearing"}, NOTICE, "poor_hearing", -1),
    ({"id": "poor-sight"}, NOTICE, "poor_sight", -1),
    ({"id": "poor-smell-or-taste"}, NOTICE, "poor_smell_or_taste", -1),
    ({"id": "blind", "points": -8}, NOTICE, None, -2),
    ({"id": "deaf", "points": -2}, NOTICE, None, -2),
    ({"id": "animal-kinship"}, ("skill-roll", {"skill": "riding"}), None, 1),
    ({"id": "animal-antipathy"}, ("skill-roll", {"skill": "animal-handling"}), None, -1),
    ({"id": "influence", "points": 5}, ("skill-roll", {"skill": "negotiation"}), "influence", 2),
    ({"id": "influence", "points": 2}, ("skill-roll", {"skill": "craft", "attribute": "INF"}), "influence", 1),
    ({"id": "photographic-memory", "points": 6}, ("attribute-roll", {"attribute": "KNO"}), "photographic_memory", 3),
    ({"id": "double-jointed"}, ("skill-roll", {"skill": "athletics"}), "double_jointed", 1),
    ({"id": "perfect-pitch"}, ("skill-roll", {"skill": "performance-art"}), "perfect_pitch", 1),
    ({"id": "radiation-resistance"}, HEALTH, "radiation_resistance", 1),
    ({"id": "strong-immune-system"}, HEALTH, "strong_immune_system", 1),
    ({"id": "radiation-vulnerability"}, HEALTH, "radiation_vulnerability", -1),
    ({"id": "weak-immune-system"}, HEALTH, "weak_immune_system", -1),
    ({"id": "lame"}, ("skill-roll", {"skill": "athletics"}), "lame", -1),
    ({"id": "one-armed"}, ("skill-roll", {"skill": "tinker"}), "one_armed", -1),
    ({"id": "motion-sickness", "rating": 2}, HEALTH, "motion_sickness", -2),
    (PHOBIA, NOTICE, "phobia", -1),
]


def asked(data, action, **chosen):
    character = sheet(data)
    options = GAME.action(action, character, RULES).options_for(character, RULES)
    return {option.id for option in fitting_options(options, chosen) if option.personal}


def test_every_modifier_has_a_worked_row():
    assert {trait["id"] for trait, *_ in COUNTED} == set(MODIFIERS)


@pytest.mark.parametrize(("trait", "roll", "option", "size"), COUNTED, ids=[row[0]["id"] for row in COUNTED])
def test_a_modifier_is_counted_and_named(trait, roll, option, size):
    (action, chosen), data = roll, person(traits=[trait])
    assert asked(data, action, **chosen) == ({option} if option else set())
    ticked = chosen | ({option: True} if option else {})
    (line,) = plan(data, action, **ticked).resolve(GivenDice([4, 4])).lines
    assert (line.value, sheet(data).traits[0].title in line.working) == (4 + size, True)
    assert resolve(data, action, dice=[4, 4], **chosen)["total"] == (4 if option else 4 + size)

    level = 2 if action == "attribute-roll" else 0
    expected = (icepool_odds.silhouette_dice(level, "adventurous") + size > 3).probability(True)
    assert plan(data, action, threshold=3, **ticked).odds().success == expected


@pytest.mark.parametrize("trait", [trait for trait, *_ in COUNTED], ids=lambda trait: trait["id"])
def test_only_a_modifier_on_all_rolls_reaches_the_others(trait):
    data = every_power(traits=[trait])
    everywhere = {trait["id"].replace("-", "_")} & {"phobia", "motion_sickness"}
    assert asked(data, "skill-roll", skill="investigation") == everywhere
    assert asked(data, "attribute-roll", attribute="WIL") == asked(data, "mental-stun") == everywhere
    assert resolve(data, "skill-roll", skill="investigation", dice=[4, 4])["total"] == 4


def test_phobia_and_lucky_are_offered_on_every_roll():
    data = every_power(traits=[PHOBIA, "lucky"], weapons=[{"id": "knife"}, {"id": "light-pistol"}])
    rolls = [action.id for action in GAME.actions(sheet(data), RULES) if action.rolls and action.id != "free-roll"]
    assert len(rolls) > 40
    assert [id for id in rolls if asked(data, id) != {"phobia", "lucky"}] == []


def test_one_arm_hinders_an_attack_and_each_phobia_counts():
    data = person(traits=["one-armed", PHOBIA, PHOBIA | {"note": "heights"}], weapons=[{"id": "light-pistol"}])
    options = {"weapon": "light-pistol", "one_armed": True, "phobia": True, "phobia_2": True}
    assert resolve(data, "weapon-attack", person(), dice=[5, 5, 1, 1], **options)["total"] == 2


def test_a_modifier_is_refused_where_it_has_no_bearing():
    data = person(traits=["acute-sight", "acute-hearing"])
    with pytest.raises(RulesError, match=r"Acute Sight.* has no bearing"):
        plan(data, "skill-roll", skill="stealth", acute_sight=True)
    with pytest.raises(RulesError, match="one sense at a time"):
        plan(data, "skill-roll", skill="notice", acute_sight=True, acute_hearing=True)


def test_a_lasting_circumstance_counts_once_and_on_defences():
    afraid = with_conditions(person(traits=[PHOBIA]), {"kind": "circumstance", "key": "phobia"})
    assert asked(afraid, "skill-roll") == set()
    assert resolve(afraid, "skill-roll", dice=[4, 4], phobia=True)["total"] == 3
    assert resolve(person(), "close-attack", afraid, dice=[4, 4, 4, 4])["targets"][0]["margin"] == 1


def test_a_deaf_guard_is_easier_to_sneak_past():
    guard = person(traits=[{"id": "deaf", "points": -2}])
    assert resolve(person(), "skill-roll", guard, skill="stealth", dice=[4, 4, 4, 4])["targets"][0]["margin"] == 2


def _luck_used(result):
    return any(condition.kind == "luck-used" for effect in result.effects for condition in effect.start)


def test_lucky_is_used_only_by_a_fumble_and_the_second_throw_stands():
    made = plan(person(skills={"notice": 1}, traits=["lucky"]), "skill-roll", lucky="reroll")
    results = [made.resolve(GivenDice(faces)) for faces in ([3], [1, 5], [1, 1])]
    assert [(r.figures()["total"], r.fumble, _luck_used(r)) for r in results] == [
        (3, False, False),
        (5, False, True),
        (1, True, True),
    ]


def test_lucky_turns_the_worst_penalty():
    data = person(traits=["lucky"], state={"flesh_wounds": 1})
    result = plan(data, "skill-roll", modifier=-3, lucky="flip").resolve(GivenDice([2, 2]))
    assert (result.figures()["total"], _luck_used(result)) == (2 - 1 + 3, True)
    with pytest.raises(RulesError, match="no penalty"):
        plan(person(traits=["lucky"]), "skill-roll", lucky="flip")
    with pytest.raises(RulesError, match="already"):
        plan(with_conditions(data, {"kind": "luck-used"}), "skill-roll", lucky="reroll")


def test_lucky_can_wait_for_a_powers_second_roll():
    data = person(skills={"telepathy": (1, "mental-stun")}, traits=["lucky"], CRE=3)
    made = plan(data, "mental-stun", person(), effect="poor", lucky="reroll-second")
    assert made.resolve(GivenDice([6, 1, 5, 2, 2])).verdicts[0].margin == 5 + 4 - 2


@given(st.integers(0, 2), st.integers(-2, 2), st.integers(1, 7))
def test_the_odds_with_lucky_equal_a_count_of_every_throw(level, perception, threshold):
    def value(faces):
        return max(faces) + max(0, faces.count(6) - 1) if level else min(faces)

    throws = [value(faces) for faces in product(range(1, 7), repeat=level or 2)]
    final = [second if first == 1 else first for first in throws for second in throws]
    data = person(skills={"notice": level}, traits=["lucky"], PER=perception)
    odds = plan(data, "skill-roll", skill="notice", threshold=threshold, lucky="reroll").odds()
    assert odds.success == Fraction(sum(each + perception > threshold for each in final), len(final))
    assert odds.fumble == Fraction(final.count(1), len(final))
