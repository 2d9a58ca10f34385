"""The exact odds of an attempt, counted in whole numbers of ways."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.results import Odds, Slice, Spread, Tone
from rules.silhouette.resolving.contests import Attempt, Contest, Save, judge_contest
from rules.silhouette.resolving.electricity import Shock
from rules.silhouette.resolving.harm import DAMAGE_DICE, GRADES, Harm, grade_of, worse_grade
from rules.silhouette.resolving.rolls import Roll, Threshold

_ENDINGS: dict[str, tuple[str, Tone]] = {
    "missed": ("Threshold missed", "miss"),
    "matched": ("Draw with the threshold", "draw"),
    "immune": ("Immune", "miss"),
    "failure": ("Failure", "miss"),
    "draw": ("Draw", "draw"),
    "saved": ("Shaken off", "draw"),
    "success": ("Success", "hit"),
    **GRADES,
}
# How much of a fight each grade wins, in fifths, since an average person goes down at −5.
_FIFTHS_WON = {"flesh": 1, "deep": 2, "unconscious": 5, "death": 5, "light": 1, "heavy": 2, "overkill": 5}
_ALWAYS_ONE = [(1, False, 1)]  # the totals of dice that are not thrown
Chances = dict[str, Fraction]  # by ending


@dataclass(frozen=True)
class _Misses:
    """For each of the actor's totals, in how many ways it fails against one target."""

    ways: Sequence[int]
    out_of: int


@dataclass(frozen=True, eq=False)
class _Duel:
    """One roll against one defence, whatever a hit then does."""

    other_endings: Mapping[str, Fraction]  # all but success
    ways_by_margin: Mapping[int, int]  # of a success
    out_of: int
    misses: _Misses

    @property
    def chance_to_hit(self) -> Fraction:
        return Fraction(sum(self.ways_by_margin.values()), self.out_of)


@lru_cache(maxsize=1024)
def _duel(roll: Roll, against: Roll | Threshold | None, also_against: Threshold | None, immune: bool) -> _Duel:
    """Most of the choices that a form compares change only the threshold or the harm, and share this."""
    if isinstance(against, Roll):
        defences, all_defences = [(total, ways) for total, _, ways in against.totals()], against.denominator
    else:
        defences, all_defences = [(against.value if against else 0, 1)], 1
    endings: Counter[str] = Counter()
    margins: Counter[int] = Counter()
    misses = []
    for attack, _, attack_ways in roll.totals():
        missed = 0
        for defence, defence_ways in defences:
            outcome, margin = judge_contest(attack, defence, against, also_against)
            if outcome == "success" and not immune:
                margins[margin] += attack_ways * defence_ways
            else:
                endings["immune" if immune else outcome] += attack_ways * defence_ways
                missed += defence_ways
        misses.append(missed)
    out_of = roll.denominator * all_defences
    chances = {ending: Fraction(ways, out_of) for ending, ways in endings.items()}
    return _Duel(chances, margins, out_of, _Misses(misses, all_defences))


def chance_to_hit(
    roll: Roll, against: Roll | Threshold | None, also_against: Threshold | None, immune: bool
) -> Fraction:
    return _duel(roll, against, also_against, immune).chance_to_hit


@lru_cache(maxsize=1024)
def _grades(duel: _Duel, harm: Harm, ladder: Sequence[tuple[int, str]], screen: int) -> Chances:
    dice = DAMAGE_DICE.totals() if harm.has_intensity else _ALWAYS_ONE
    grades: Counter[str] = Counter()
    for margin, margin_ways in duel.ways_by_margin.items():
        for die, _, die_ways in dice:
            grades[grade_of(ladder, harm.damage(margin, die, screen))] += margin_ways * die_ways
    out_of = duel.out_of * sum(ways for *_, ways in dice)
    return {grade: Fraction(ways, out_of) for grade, ways in grades.items()}


def _shock_grades(duel: _Duel, shock: Shock, contest: Contest) -> Chances:
    """A hit that is a blow as well ends in the worse of its two wounds."""
    harm, target = contest.harm, contest.target
    tests = shock.health_test.totals() if shock.health_test else _ALWAYS_ONE
    grades: Counter[str] = Counter()
    for margin, margin_ways in duel.ways_by_margin.items():
        blow = harm.grade(target, harm.damage(margin, 1, harm.screen(target))) if harm else None
        for health_total, _, test_ways in tests:
            grade = shock.grade(margin, health_total)
            grades[worse_grade(blow, grade) if blow else grade] += margin_ways * test_ways
    out_of = duel.out_of * sum(ways for *_, ways in tests)
    return {grade: Fraction(ways, out_of) for grade, ways in grades.items()}


def _chance_to_fail(save: Save) -> Fraction:
    failing = sum(ways for total, _, ways in save.roll.totals() if save.threshold.judge(total) != "success")
    return Fraction(failing, save.roll.denominator)


def _contest(contest: Contest, roll: Roll) -> tuple[Chances, _Misses]:
    duel = _duel(roll, contest.against, contest.also_against, contest.immune)
    chances, misses = dict(duel.other_endings), duel.misses
    if contest.shock:
        chances |= _shock_grades(duel, contest.shock, contest)
    elif harm := contest.harm:
        ladder, screen = tuple(harm.ladder(contest.target)), harm.screen(contest.target)
        chances |= _grades(duel, Harm(harm.kind, harm.power), ladder, screen)
    elif save := contest.save:
        fails = _chance_to_fail(save)
        chances["saved" if save.cancels_hit else "success"] = duel.chance_to_hit * (1 - fails)
        chances[save.ending_if_failed] = duel.chance_to_hit * fails
        if save.cancels_hit:
            saves, passed = fails.denominator, fails.denominator - fails.numerator
            ways = [missed * saves + (misses.out_of - missed) * passed for missed in misses.ways]
            misses = _Misses(ways, misses.out_of * saves)
    else:
        chances["success"] = duel.chance_to_hit
    return chances, misses


def _chance_that_all_miss(roll: Roll, targets: Sequence[_Misses]) -> Fraction:
    """The targets meet the same total, so their misses are independent only for each total in turn."""
    ways = sum(
        total_ways * prod(misses.ways[index] for misses in targets)
        for index, (*_, total_ways) in enumerate(roll.totals())
    )
    return Fraction(ways, roll.denominator * prod(misses.out_of for misses in targets))


def _unopposed(attempt: Attempt, roll: Roll) -> Chances:
    boosts = attempt.boost.totals() if attempt.boost else _ALWAYS_ONE
    endings: Counter[str] = Counter()
    for total, fumble, total_ways in roll.totals():
        for boost, _, boost_ways in boosts:
            endings[attempt.unopposed_outcome(total, fumble, boost) or "success"] += total_ways * boost_ways
    return {ending: Fraction(ways, endings.total()) for ending, ways in endings.items()}


def _totals(roll: Roll) -> Spread:
    ways: Counter[int] = Counter()
    for total, _, total_ways in roll.totals():
        ways[total] += total_ways
    slices = (Slice(f"Total {total}", Fraction(ways[total], roll.denominator), "hit") for total in sorted(ways))
    return Spread(None, tuple(slices))


def odds_of(attempt: Attempt) -> Odds:
    first, last = attempt.roll, attempt.second_roll or attempt.roll
    stopped: Counter[str] = Counter()
    fumbles = passes_without_fumble = 0
    for total, fumble, ways in first.totals():
        outcome = attempt.threshold.judge(total) if attempt.threshold else "success"
        if outcome != "success":
            stopped["matched" if outcome == "draw" else "missed"] += ways
        if fumble:
            fumbles += ways
        elif outcome == "success":
            passes_without_fumble += ways
    early_endings = {ending: Fraction(ways, first.denominator) for ending, ways in stopped.items()}
    passed = Fraction(first.denominator - stopped.total(), first.denominator)
    fumbled = Fraction(fumbles, first.denominator)
    if attempt.second_roll:
        second_fumbles = sum(ways for _, fumble, ways in last.totals() if fumble)
        fumbled += Fraction(passes_without_fumble * second_fumbles, first.denominator * last.denominator)
    threshold = passed if attempt.threshold and attempt.second_roll else None

    def spread(target: str | None, once_passed: Chances) -> Spread:
        chances = early_endings | {ending: passed * chance for ending, chance in once_passed.items()}
        slices = (Slice(label, chances[id], tone) for id, (label, tone) in _ENDINGS.items() if chances.get(id))
        return Spread(target, tuple(slices))

    if attempt.contests:
        chances, misses = zip(*(_contest(contest, last) for contest in attempt.contests), strict=True)
        spreads = tuple(spread(c.target.ref, each) for c, each in zip(attempt.contests, chances, strict=True))
        fifths = sum(chance * _FIFTHS_WON[ending] for ending, chance in chances[0].items() if ending in _FIFTHS_WON)
        return Odds(
            passed * (1 - _chance_that_all_miss(last, misses)), spreads, fumbled, threshold, passed * fifths / 5
        )
    if not attempt.threshold and not attempt.judge:
        return Odds(None, (_totals(first),), fumbled)
    endings = _unopposed(attempt, last)
    return Odds(passed * endings.get("success", 0), (spread(None, endings),), fumbled, threshold)
