from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.common import FreeRoll
from rules.dice import RandomDice
from rules.errors import RulesError
from rules.forecast import forecast
from rules.games import GAMES
from rules.results import percent
from rules.scenes import SceneFile
from rules.silhouette.resolving.rolls import ways
from rules.tactics import attacks
from rules.tally import Tally
from tests import icepool_odds, strategies
from tests.rules.scenes import plan, resolve, scene
from tests.rules.test_powers import ADEPT, WORKED
from tests.rules.test_sciences import FOX
from tests.sheets import bot, morph, person, sheet

LEVELS, BONUSES = st.integers(0, 5), st.integers(-3, 3)


def mean(level, style):
    counted = ways(level, style)
    return round(sum(value * n for value, n in counted.items()) / sum(counted.values()), 2)


def test_the_published_figures():
    assert [mean(level, "adventurous") for level in range(6)] == [2.53, 3.50, 4.50, 5.04, 5.39, 5.67]
    assert [mean(level, "cinematic") for level in range(2, 6)] == [4.53, 5.12, 5.54, 5.90]
    assert ways(3, "adventurous") == dict(zip(range(1, 9), [1, 7, 19, 37, 61, 75, 15, 1], strict=True))


@pytest.mark.parametrize("style", ["gritty", "adventurous", "cinematic"])
@pytest.mark.parametrize("level", range(8))
def test_dice_equal_icepools(level, style):
    assert ways(level, style) == dict(icepool_odds.silhouette_dice(level, style).items())


def by_wound(odds):
    labels = {"A hit, but no wound": 0, "Flesh Wound": 1, "Deep Wound": 2, "Instant Death": 3, "Unconscious": 3}
    return dict.fromkeys(range(4), 0) | {labels[s.label]: s.chance for s in odds.spreads[0].slices if s.label in labels}


@given(st.integers(1, 5), BONUSES, LEVELS, BONUSES, st.integers(0, 20))
def test_fire_equals_icepools(level, will, defense, agility, armor):
    burner = person(skills={"psychokinesis": (level, "pyrokinesis")}, WIL=will)
    odds = plan(burner, "pyrokinesis.ignite", person(skills={"defense": defense}, AGI=agility, armor=armor)).odds()
    thresholds = [13 + armor, 25 + armor, 50 + armor]
    assert (by_wound(odds), odds.success) == icepool_odds.wounds(
        level, will + 2, [(defense, agility)], will + level + 3, thresholds, burn=True
    )


@given(st.integers(1, 5), BONUSES, st.lists(st.integers(-1, 1), min_size=1, max_size=3))
def test_a_stun_on_several_equals_icepools(level, creativity, wills):
    telepath = person(skills={"telepathy": (level, "mental-stun")}, CRE=creativity)
    minds = [person(WIL=will) for will in wills]
    odds = plan(telepath, "mental-stun", *minds, effect="strong", rules={"several_minds": True}).odds()
    threshold = 7 if len(wills) == 3 else 6  # sight 3 is near an effect of 5, and not of 6 or 7
    assert (by_wound(odds), odds.success) == icepool_odds.wounds(
        level, creativity + 1, [(2, w) for w in wills], 15, [13, 25, 50], gate=threshold
    )


CONDITIONS = st.lists(strategies.ANY_CUSTOM_CONDITION, max_size=3)


def added_by(conditions, *scopes):
    return sum(condition["amount"] for condition in conditions if condition["key"].startswith(scopes))


@given(LEVELS, BONUSES, CONDITIONS, LEVELS, BONUSES, CONDITIONS)
def test_an_opposed_roll_under_conditions_equals_icepools(stealth, agility, ours, notice, perception, theirs):
    thief = person(skills={"stealth": stealth}, AGI=agility, state={"conditions": ours})
    guard = person(skills={"notice": notice}, PER=perception, state={"conditions": theirs})
    sneaking = icepool_odds.total(stealth, agility + added_by(ours, "all", "attempts"))
    watching = icepool_odds.total(notice, perception + added_by(theirs, "all", "defence"))
    assert plan(thief, "skill-roll", guard, skill="stealth").odds().success == (sneaking > watching).probability(True)


@given(LEVELS, BONUSES, st.integers(0, 5), st.integers(0, 3))
def test_first_aid_equals_icepools(medicine, creativity, flesh, deep):
    patient = person(state={"flesh_wounds": flesh, "deep_wounds": deep})
    threshold = 6 if flesh + 2 * deep >= 5 else 5 if deep else 3
    odds = plan(person(skills={"medicine": medicine}, CRE=creativity), "first-aid", patient).odds()
    assert odds.success == icepool_odds.beats(medicine, creativity, threshold)


@given(CONDITIONS, CONDITIONS)
def test_a_science_under_conditions_equals_icepools(ours, theirs):
    needed = max(0, 4 + added_by(theirs, "defence")) - added_by(ours, "all", "attempts")
    assume(needed > 0 and added_by(theirs, "defence") > -4)
    actor, target = morph(state={"conditions": ours}), bot(state={"conditions": theirs})
    assert plan(actor, "standard-psi-atom-attack", target).odds().success == icepool_odds.reaches(4, 4, needed)


@given(strategies.ANY_WEAPON, strategies.a_few(strategies.ANY_ARMOR), LEVELS, LEVELS, st.data())
def test_a_weapon_against_armor_equals_icepools(weapon, armor, level, defense, data):
    """Both wear the same. Each band is tried at its far end."""
    stats, worn = weapon.stats, [item.stats for item in armor if item.worn]
    assume(not stats.shock)
    ranges, band = data.draw(st.sampled_from([(1, 0), (2, -1), (4, -2), (8, -3)]))
    metres, burst = ranges * stats.base_range_m, data.draw(st.integers(0, stats.rate_of_fire))
    if stats.skill == "melee":
        multiplier, band = 3 + level + stats.multiplier, 0
    else:
        multiplier, band = stats.multiplier + burst, 1 if metres <= 2 else band
    rating, penalty = max([0, *(each.armor for each in worn)]), max([0, *(each.penalty for each in worn)])
    items = [item.model_dump() for item in armor]
    shooter = person(skills={stats.skill: level}, weapons=[weapon.model_dump()], armor_items=items)
    target = person(skills={"defense": defense}, armor_items=items)
    odds = plan(shooter, "weapon-attack", target, weapon=weapon.key, distance_m=metres, burst=burst).odds()
    thresholds = [13 + rating, 25 + rating, 50 + rating]
    assert (by_wound(odds), odds.success) == icepool_odds.wounds(
        level, stats.accuracy + band - penalty, [(defense, -penalty)], multiplier, thresholds
    )


@given(st.integers(1, 8), st.integers(1, 9), st.sampled_from([("attack", 4), ("hindrance", 5)]))
def test_sciences_equal_icepools(level, target_level, kind):
    odds = plan(morph(level=level), f"standard-psi-atom-{kind[0]}", bot(level=target_level)).odds()
    assert odds.success == icepool_odds.reaches(level + 1, kind[1], 2 + target_level)


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (3, 1), (2, 5)])
def test_a_battle_is_as_near_icepools_as_its_depth_allows(ours, theirs):
    odds = plan(FOX | {"level": ours}, "battle-of-wits", bot(level=theirs)).odds()
    theirs_points = icepool_odds.points(theirs + 3, 6, 14)
    assert abs(odds.success - (icepool_odds.points(ours + 3, 6, 14) > theirs_points).probability(True)) < Fraction(
        1, 10**12
    )


ARMED = person(skills={"small-arms": 3, "melee": 2}, weapons=[{"id": "light-smg"}, {"id": "katana"}], AGI=1)
LUCKY = ADEPT | {"traits": [*ADEPT["traits"], {"id": "lucky"}, {"id": "motion-sickness", "rating": 2}]}
SCENES = [
    scene(LUCKY, "close-attack", person(traits=["thin-skinned"]), lucky="reroll"),
    scene(LUCKY, "close-attack", person(traits=["thick-skinned"]), lucky="flip", motion_sickness=True),
    scene(LUCKY, "mental-stun", person(), lucky="reroll-second", motion_sickness=True),
    scene(LUCKY, "skill-roll", person(traits=[{"id": "deaf", "points": -2}]), skill="stealth", lucky="reroll"),
    scene(ARMED, "weapon.light-smg", person(armor_items=[{"id": "chain-mail"}]), distance_m=30, burst=2),
    scene(ARMED, "weapon.katana", person(armor_items=[{"id": "leather"}])),
    *(scene(ADEPT, action, *targets) | {"options": options} for action, targets, options, dice, _ in WORKED if dice),
    *(scene(FOX, id, bot(level=4)) for id in (*FOX["sciences"], "battle-of-wits")),
    scene(ADEPT, "skill-roll", person(skills={"stealth": 2}), skill="notice", threshold=4),
    scene(ADEPT, "attribute-roll", person(WIL=1), attribute="INF"),
    scene(ADEPT, "first-aid", person(state={"deep_wounds": 1})),
    scene(FOX, "attribute-check", difficulty=3, modifier=-1),
    scene(FOX, "blast-nexus-2", bot(), modifier=-3),
    scene(FOX, "blast-nexus-2", bot(), modifier=-3, rules={"bonuses_change": "dice"}),
    scene(ADEPT, "empathic-projection", person(), person(WIL=1), effect="strong", rules={"several_minds": True}),
    scene(ADEPT, "telekinesis.move", person(kind="vehicle", size=8, driver=person(skills={"pilot": 2}, AGI=3))),
]


@pytest.mark.parametrize("data", SCENES, ids=lambda data: data["action"])
@pytest.mark.slow
def test_odds_sum_to_one_and_agree_with_sampled_rolls(data):
    staged = SceneFile.read(data).stage()
    made, samples, dice = staged.action.plan(staged), 1000, RandomDice(Random(7))
    odds, results = made.odds(), [made.resolve(dice) for _ in range(samples)]

    def near(count, chance):
        return abs(count - samples * chance) <= 4.5 * float(samples * chance * (1 - chance)) ** 0.5 + (0 < chance < 1)

    assert all(sum(part.chance for part in spread.slices) == 1 for spread in odds.spreads)
    assert near(sum(result.outcome == "success" for result in results), odds.success)
    assert near(sum(bool(result.fumble) for result in results), odds.fumble or 0)
    if staged.actor.game == "silhouette" and staged.action.tactics(staged.actor):
        visible = Counter(result.verdicts[0].wound for result in results if result.verdicts)
        assert all(near(visible[wound], by_wound(odds)[n]) for n, wound in ((1, "flesh"), (2, "deep")))


def test_only_the_certain_shows_as_0_or_100():
    chances = [
        0,
        Fraction(1, 10**30),
        Fraction(1, 1000),
        Fraction(5, 9),
        Fraction(999, 1000),
        1 - Fraction(1, 10**30),
        1,
    ]
    assert list(map(percent, chances)) == ["0%", "<0.1%", "0.1%", "55.6%", "99.9%", ">99.9%", "100%"]


def test_free_roll():
    assert resolve(person(), "free-roll", dice=[4, 5, 17], formula="2D6 + 3 − d20")["total"] == -5


@pytest.mark.parametrize(
    ("formula", "limit"),
    [
        ("999999999d6", "100 dice"),
        ("1d99999999", "1,000 sides"),
        ("d6" + "+d6" * 50, "100 characters"),
        ("((d6))", "such as 2d6"),
        ("d6+9999999", "1,000,000"),
    ],
)
def test_a_huge_free_roll_is_refused_with_its_limit(formula, limit):
    with pytest.raises(RulesError, match=limit):
        resolve(person(), "free-roll", formula=formula)


@given(st.text("0123456789dD+-− ٣", max_size=20))
def test_any_formula_gives_a_total_or_one_of_our_errors(formula):
    try:
        roll = FreeRoll.parse(formula)
    except RulesError:
        return
    (line,) = roll.resolve(RandomDice(Random(1))).lines
    assert line.value == sum(term.value for term in line.terms)


def test_the_best_attack_allows_for_armor_and_a_neutral_mind():
    game = GAMES["silhouette"]
    both = sheet(person(skills={"telepathy": (2, "mental-stun"), "psychokinesis": (3, "telekinesis")}, CRE=1, WIL=1))
    armored, neutral = sheet(person(armor=200)), sheet(person(traits=["neutral-mind"]))
    assert [attacks(game, both, target, game.rules_type())[0].action.id for target in (armored, neutral)] == [
        "mental-stun",
        "telekinesis.strike",
    ]


def test_a_forecast_agrees_with_a_duel_worked_by_hand():
    """Both have 1 hp, and whoever strikes first in a round is a toss-up."""
    rules = GAMES["psi-morphs"].rules_type()
    ours, theirs = sheet(morph(level=2, max_hp=1, ref="a")), sheet(morph(level=4, max_hp=1, ref="b"))
    # Level 2 has 5 dice against 2 + 2 with Psi Energy, or 2 against 2 + 0 with Spec Ops. Level 4 has 7 against 2 + 1.
    p = max(icepool_odds.reaches(5, 4, 4), icepool_odds.reaches(2, 4, 2))
    q = icepool_odds.reaches(7, 4, 3)
    exact = p * (1 - q / 2) / (1 - (1 - p) * (1 - q))
    tally = forecast([ours], [theirs], rules, 1500, 600, seed=3)
    assert tally.fights == 1500
    assert tally.win_range[0] < exact < tally.win_range[1]


def test_a_forecast_never_claims_certainty():
    assert Tally(fights=100, wins=100).win_range[0] == pytest.approx(0.963, abs=0.001)
