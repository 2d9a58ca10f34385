"""The range of odds against a closed sheet. The truth is icepool's, or the exact odds against the real sheet."""

import random
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from statistics import mean

import pytest

from rules.dice import GivenDice, RandomDice
from rules.errors import Refused
from rules.games import GAMES
from rules.results import ChanceRange, Result, Verdict, percent_range
from rules.tactics import attacks_on_unknown
from tests import icepool_odds
from tests.rules.scenes import with_conditions
from tests.sheets import bot, every_power, morph, person, sheet

ENERGY, OPS, CELLS = (f"standard-{source}-attack" for source in ("psi-energy", "spec-ops", "psi-cell"))
BOXER = person("Boxer", {"hand-to-hand": 2}, AGI=1)
TELEPATH = every_power(level=3, CRE=2)
QUEEN = bot("Queen", level=4, defenses=["psi-energy", "psi-cell", "psi-atom", "spec-ops"])


@dataclass
class Onlooker:
    """Makes rolls against real sheets, and keeps only what a player's cards would show of them."""

    actor: object
    house_rules: dict = field(default_factory=dict)
    trials: dict = field(default_factory=dict)

    def __post_init__(self):
        self.actor = (sheet(self.actor) if isinstance(self.actor, dict) else self.actor).but(ref="actor")
        self.game = GAMES[self.actor.game]
        self.rules = self.game.rules_type.read(self.house_rules)

    def scenes(self, action, foes, options):
        real = [sheet(foe) if isinstance(foe, dict) else foe for foe in foes]
        real = [foe.but(ref=f"foe {n}") for n, foe in enumerate(real)]
        scene = self.game.action(action, self.actor, self.rules).stage(self.actor, real, options, self.rules)
        return scene, replace(scene, targets=tuple(self.game.stand_in(foe, self.actor) for foe in real))

    def sees(self, dice, action, *foes, **options):
        real, masked = self.scenes(action, foes, options)
        result = real.action.plan(real).resolve(GivenDice(dice) if isinstance(dice, list) else dice)
        lines = tuple(line for line in result.lines if set(line.reveals_stats_of) <= {"actor"})
        verdicts = [Verdict(v.target, "failure" if v.outcome == "immune" else v.outcome) for v in result.verdicts]
        seen = Result(result.outcome, lines, tuple(verdicts))
        for ref, trial in self.game.unknown_foes.trials(masked.action.plan(masked), seen).items():
            self.trials.setdefault(ref, []).append(trial)

    def odds(self, action, *foes, **options):
        _, masked = self.scenes(action, foes, options)
        plan, trials = masked.action.plan(masked), {foe.ref: self.trials.get(foe.ref, []) for foe in masked.targets}
        extremes = self.game.unknown_foes.extremes(masked, plan, trials)
        return extremes.odds(trials) if extremes else plan.odds()

    def range(self, action, *foes, **options):
        return self.odds(action, *foes, **options).bounds

    def truth(self, action, *foes, **options):
        real, _ = self.scenes(action, foes, options)
        return real.action.plan(real).odds().success

    def worked_out(self, ref="foe 0"):
        return self.game.unknown_foes.worked_out(self.trials.get(ref, []), self.rules)


def scoring(points, dice=6):
    return [9] * points + [1] * (dice - points)


def presets_of(game, rules):
    presets = game.presets
    heroes = [game.make("Hero", rules, one, other) for one in presets.concepts for other in presets.backgrounds]
    enemies = [game.make("Enemy", rules, enemy, npc=True) for enemy in presets.enemies]
    drivers = [each for each in enemies if each.kind == "person"]
    driven = [each.but(driver=driver) for each in enemies if each.kind == "vehicle" for driver in drivers]
    return [*heroes, *enemies, *driven]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game_id", "house_rules"),
    [
        ("silhouette", {}),
        ("silhouette", {"style": "cinematic", "draws_succeed": True}),
        ("psi-morphs", {}),
        ("psi-morphs", {"support_meets_defense": True, "standard_difficulty": 3}),
    ],
)
def test_with_no_evidence_the_range_holds_every_presets_chance_against_every_preset(game_id, house_rules):
    game = GAMES[game_id]
    rules = game.rules_type.read(house_rules)
    foes, checked = presets_of(game, rules), set()
    for actor in [*foes, *([sheet(every_power())] if game_id == "silhouette" else [])]:
        onlooker = Onlooker(actor, house_rules)
        for action in (each for each in game.actions(actor, rules) if each.rolls and each.targets[1]):
            for foe in foes:
                with suppress(Refused):
                    truth, (low, high) = onlooker.truth(action.id, foe), onlooker.range(action.id, foe)
                    assert low <= truth <= high, (action.id, foe)
                    checked.add(action.id)
    assert len(checked) > 15


def test_a_range_is_rounded_outward():
    assert percent_range(ChanceRange(Fraction(29, 1000), Fraction(701, 1000))) == "2–71%"
    assert percent_range(ChanceRange(Fraction(23, 1000), Fraction(23, 1000))) == "2.3%"


# Psi Morphs. Fox is of level 3 and throws 6 dice on 4+ for Psi Energy, and a standard science lists 2.


def test_points_and_outcome_bound_the_difficulty_for_that_source_alone():
    fox = Onlooker(morph())
    assert fox.range(ENERGY, QUEEN) == (icepool_odds.reaches(6, 4, 9), icepool_odds.reaches(6, 4, 2))
    other_source = fox.range(OPS, QUEEN)
    fox.sees(scoring(1), ENERGY, QUEEN)
    assert fox.worked_out() == []
    fox.sees(scoring(4), ENERGY, QUEEN)
    assert fox.worked_out() == ["Psi Energy: difficulty 5 or more"]
    fox.sees(scoring(6), ENERGY, QUEEN)
    assert fox.worked_out() == ["Psi Energy: difficulty 5 to 6"]
    assert fox.range(ENERGY, QUEEN) == (icepool_odds.reaches(6, 4, 6), icepool_odds.reaches(6, 4, 5))
    assert fox.range(OPS, QUEEN) == other_source


def test_a_hit_on_several_bounds_each_and_a_miss_bounds_none():
    fox = Onlooker(morph(sciences=["blast-nexus-1"]))
    fox.sees(scoring(5), "blast-nexus-1", bot(), QUEEN)
    assert fox.trials == {}
    fox.sees(scoring(6), "blast-nexus-1", bot(), QUEEN)
    assert fox.worked_out("foe 0") == fox.worked_out("foe 1") == ["Psi Energy: difficulty 6 or less"]


def test_a_roll_that_contradicts_the_rest_starts_afresh():
    fox = Onlooker(morph())
    fox.sees(scoring(3), ENERGY, bot())
    fox.sees(scoring(5), ENERGY, QUEEN)
    assert fox.worked_out() == ["Psi Energy: difficulty 6 or more"]


def test_the_span_follows_the_house_rule_and_gives_way_to_a_foe_beyond_it():
    fox = Onlooker(morph(), {"foe_levels": 0})
    assert fox.range(ENERGY, QUEEN).low == icepool_odds.reaches(6, 4, 5)
    fox.sees(scoring(5), ENERGY, QUEEN)
    low, high = fox.range(ENERGY, QUEEN)
    assert low < Fraction(1, 10**9)
    assert high == icepool_odds.reaches(6, 4, 6)


def test_healing_meets_no_defense_and_so_has_exact_odds():
    odds = Onlooker(morph(sciences=["combat-cells-1"])).odds("combat-cells-1", QUEEN, support=True)
    assert (odds.success, odds.range) == (icepool_odds.reaches(5, 6, 3), None)


def test_attacks_are_in_alphabetical_order_until_something_is_worked_out():
    fox = Onlooker(morph())

    def order():
        stand_in = fox.game.stand_in(sheet(QUEEN).but(ref="foe 0"), fox.actor)
        found = attacks_on_unknown(fox.game, fox.actor, stand_in, fox.rules, fox.trials.get("foe 0", []))
        return [attack.action.title for attack in found]

    assert order() == sorted(order())
    fox.sees(scoring(5), ENERGY, QUEEN)
    fox.sees(scoring(2, dice=3), OPS, QUEEN)
    assert order()[0] == "Standard Spec Ops Attack"
    assert order()[-1].startswith("Standard Psi Energy")


def fights(onlooker, dice, action, foe, lengths, options=lambda: {}):
    """The range at each of these numbers of rolls."""
    ranges = []
    for rolled in range(max(lengths) + 1):
        if rolled in lengths:
            ranges.append(onlooker.range(action, foe))
        onlooker.sees(dice, action, foe, **options())
    return ranges


LENGTHS = (0, 1, 3, 5, 10, 20, 40)


def measured(results):
    """For each length of fight, the share of ranges that hold the truth and their mean width. `-s` shows them."""
    held = [mean(ranges[n].low <= truth <= ranges[n].high for truth, ranges in results) for n in range(len(LENGTHS))]
    widths = [mean(float(ranges[n].high - ranges[n].low) for _, ranges in results) for n in range(len(LENGTHS))]
    print(*(f"\n{n} rolls: holds {h:.1%}, width {w:.1%}" for n, h, w in zip(LENGTHS, held, widths, strict=True)))
    assert widths == sorted(widths, reverse=True)
    return held, widths


@pytest.mark.slow
def test_in_psi_morphs_the_range_only_narrows_and_always_holds_the_truth():
    results, sources = [], ["psi-energy", "psi-cell", "psi-atom", "spec-ops"]
    for seed in range(200):
        rng = random.Random(seed)
        level, defenses = rng.randint(0, 7), rng.sample(sources, 4)
        added = (level, -(-3 * level // 4), -(-level // 2), 0)[defenses.index("psi-energy")]
        foe, dice = sheet(bot(level=level, defenses=defenses)), RandomDice(rng)
        ranges = fights(Onlooker(morph()), dice, ENERGY, foe, LENGTHS, lambda rng=rng: {"modifier": rng.randint(-1, 1)})
        assert all(old.low <= new.low and new.high <= old.high for old, new in pairwise(ranges))
        results.append((icepool_odds.reaches(6, 4, 2 + added), ranges))
    held, widths = measured(results)
    assert min(held) == 1
    assert widths[-1] < widths[0] / 10


# Silhouette


def beats(level, bonus, defence_level, defence_bonus):
    attack, defence = icepool_odds.total(level, bonus), icepool_odds.total(defence_level, defence_bonus)
    return (attack > defence).probability(True)


@pytest.mark.slow
def test_in_silhouette_the_range_of_a_blow_narrows_and_holds_the_truth_nine_times_in_ten():
    results = []
    for seed in range(200):
        rng = random.Random(seed)
        level, agility, wounds = rng.randint(0, 4), rng.randint(-2, 3), rng.randint(0, 2)
        foe = sheet(person("Foe", {"defense": level}, AGI=agility, state={"flesh_wounds": wounds}))

        def options(rng=rng):
            return {"cover": rng.choice(["none", "light", "heavy"]), "surprise": rng.randint(0, 1)}

        ranges = fights(Onlooker(BOXER), RandomDice(rng), "close-attack", foe, LENGTHS, options)
        results.append((beats(2, 1, level, agility - wounds), ranges))
    held, widths = measured(results)
    assert held[0] == 1
    assert min(held) >= 0.9
    assert widths[-1] < widths[0] / 3


@pytest.mark.slow
def test_so_does_the_range_of_telepathy_against_minds_that_may_be_neutral():
    results = []
    for seed in range(200):
        rng = random.Random(seed)
        will, is_neutral = rng.randint(-2, 3), rng.random() < 0.15
        foe = sheet(person("Foe", traits=["neutral-mind"] * is_neutral, WIL=will))
        onlooker = Onlooker(TELEPATH)
        ranges = fights(onlooker, RandomDice(rng), "mental-stun", foe, LENGTHS)
        # Three dice, with CRE 2 and 1 for the specialization. A Basic effect at sight comes to 5.
        results.append((0 if is_neutral else icepool_odds.beats(3, 3, 5) * beats(3, 3, 2, will), ranges))
    held, widths = measured(results)
    assert held[0] == 1
    assert min(held) >= 0.9
    assert widths[-1] < widths[0] / 3


def test_the_threshold_is_certain_and_no_wound_is_forecast():
    odds = Onlooker(TELEPATH).odds("mental-stun", person())
    assert (odds.success, odds.harm, odds.threshold) == (None, 0, icepool_odds.beats(3, 3, 5))
    assert odds.range == (0, odds.threshold * beats(3, 3, 0, -2))
    assert [part.tone for part in odds.spreads[0].slices] == ["miss", "unknown"]


def test_one_success_rules_out_immunity_and_many_failures_make_it_likely():
    null, telepath = person(traits=["neutral-mind"]), Onlooker(TELEPATH)
    for _ in range(12):
        telepath.sees([6, 6, 6, 6, 6, 6, 1, 1], "mental-stun", null)
    assert telepath.range("mental-stun", null) == (0, 0)
    assert telepath.worked_out() == ["Probably immune to Telepathy"]
    telepath.sees([6, 6, 6, 6, 6, 6, 1, 1], "mental-stun", person())
    assert telepath.range("mental-stun", null).low == icepool_odds.beats(3, 3, 5) * beats(3, 3, 4, 3)
    assert telepath.worked_out() == ["Not immune to Telepathy"]


def test_a_hit_on_the_wounded_or_the_surprised_says_less():
    """A total of 3 beats a 1 with at most +1, or with +3 if 2 comes off it."""
    fresh, hurt, surprised = (Onlooker(BOXER) for _ in range(3))
    fresh.sees([2, 2, 1, 1], "close-attack", person())
    hurt.sees([2, 2, 1, 1], "close-attack", person(state={"deep_wounds": 1}))
    surprised.sees([2, 2, 1, 1], "close-attack", person(), surprise=2)
    assert hurt.range("close-attack", person()) == surprised.range("close-attack", person())
    assert fresh.range("close-attack", person()).low > hurt.range("close-attack", person()).low


def test_a_size_is_bounded_exactly_even_beyond_the_span():
    boxer, door = Onlooker(BOXER), person("Door", kind="object", size=3)
    boxer.sees([2, 2], "close-attack", door)
    assert boxer.worked_out() == ["Size: 3"]
    assert boxer.range("close-attack", door) == (icepool_odds.beats(2, 1, 3),) * 2
    small = Onlooker(BOXER, {"foes": {"size": 1}})
    small.sees([2, 2], "close-attack", door)
    assert small.range("close-attack", door) == boxer.range("close-attack", door)


OUT = {"kind": "unconscious"}


@pytest.mark.parametrize(
    ("action", "foe"),
    [
        ("first-aid", with_conditions(person(), OUT, {"kind": "wound", "amount": 2})),
        ("mental-stun", with_conditions(person(WIL=-2), OUT, *[{"kind": "wound", "amount": 1}] * 3)),
        ("biokinesis.harm", with_conditions(person(FIT=3, PSY=3, WIL=3), OUT)),
        ("close-attack", with_conditions(person(FIT=3, PSY=3, WIL=3, AGI=3), *[{"kind": "stun", "amount": 1}] * 5)),
        ("cryokinesis.freeze", person(protections=["cold"])),
        ("empathic-projection", person(skills={"telepathy": 4}, WIL=3, CRE=3)),
        ("spot-psionic", person(traits=[{"id": "obvious-psionics", "rating": 6}])),
        ("telekinesis.move", person(kind="vehicle", size=10, driver=person())),
        ("close-attack", person(kind="vehicle", driver=person(AGI=-2, state={"deep_wounds": 2}))),
        ("electrokinesis.dampen", person(kind="vehicle", size=10)),
    ],
)
def test_the_range_holds_where_the_sheet_matters_in_some_other_way(action, foe):
    adept = Onlooker(every_power())
    low, high = adept.range(action, foe)
    assert low <= adept.truth(action, foe) <= high
    assert low < high
