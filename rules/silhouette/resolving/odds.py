"""The exact odds of a plan, counted in whole numbers of ways."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING

from rules.results import Odds, Slice, Spread, Tone
from rules.silhouette.resolving.harm import DAMAGE_DICE, GRADES, Harm, grade_of
from rules.silhouette.resolving.rolls import Roll, Threshold, judged

if TYPE_CHECKING:
    from rules.silhouette.resolving.plan import Contest, Plan

_ENDS: dict[str, tuple[str, Tone]] = {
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
_WORTH = {"flesh": 1, "deep": 2, "damaged": 2, "unconscious": 5, "death": 5}
Chances = dict[str, Fraction]


@dataclass(frozen=True, eq=False)
class _Duel:
    """One roll against one defence, whatever a hit then does."""

    ends: Mapping[str, Fraction]  # all but success
    margins: Mapping[int, int]  # the ways to succeed by each, out of `ways`
    ways: int
    misses: Sequence[int]  # for each of the actor's totals, the ways that it fails, out of `defences`
    defences: int

    @property
    def hits(self) -> Fraction:
        return Fraction(sum(self.margins.values()), self.ways)


@lru_cache(maxsize=1024)
def _duel(roll: Roll, against: Roll | Threshold | None, immune: bool) -> _Duel:
    """Most of the choices that a form compares change only the threshold or the harm, and share this."""
    if isinstance(against, Roll):
        defences, whole = [(result, n) for result, _, n in against.totals()], against.denominator
    else:
        defences, whole = [(against.value if against else 0, 1)], 1
    ends: Counter[str] = Counter()
    margins: Counter[int] = Counter()
    misses = []
    for attack, _, attack_ways in roll.totals():
        missed = 0
        for defence, n in defences:
            outcome = judged(attack, defence, against, immune)
            if outcome == "success":
                margins[attack - defence] += attack_ways * n
            else:
                ends[outcome] += attack_ways * n
                missed += n
        misses.append(missed)
    both = roll.denominator * whole
    return _Duel({end: Fraction(n, both) for end, n in ends.items()}, margins, both, misses, whole)


@lru_cache(maxsize=1024)
def _grades(met: _Duel, harm: Harm, ladder: Sequence[tuple[int, str]], screen: int) -> Chances:
    dice = DAMAGE_DICE.totals() if harm.kind == "burn" else [(1, False, 1)]
    ways: Counter[str] = Counter()
    for margin, n in met.margins.items():
        for die, _, die_ways in dice:
            ways[grade_of(ladder, harm.damage(margin, die, screen))] += n * die_ways
    out_of = met.ways * sum(n for *_, n in dice)
    return {grade: Fraction(n, out_of) for grade, n in ways.items()}


def _fails_save(contest: "Contest") -> Fraction:
    save = contest.save
    if save is None:
        return Fraction(1)
    failing = sum(n for result, _, n in save.roll.totals() if save.threshold.judge(result) != "success")
    return Fraction(failing, save.roll.denominator)


def _contest(contest: "Contest", roll: Roll) -> tuple[Chances, Sequence[int], int]:
    """How one contest ends; and for each of the actor's totals, the ways that it fails, with their denominator."""
    met = _duel(roll, contest.against, contest.immune)
    chances, misses, whole = dict(met.ends), met.misses, met.defences
    if harm := contest.harm:
        ladder, screen = tuple(harm.ladder(contest.target)), harm.screen(contest.target)
        chances |= _grades(met, Harm(harm.kind, harm.power), ladder, screen)
    elif save := contest.save:
        hit, fails = met.hits, _fails_save(contest)
        chances["saved" if save.decides else "success"] = hit * (1 - fails)
        chances[save.failed] = hit * fails
        if save.decides:
            passes = fails.denominator - fails.numerator
            misses = [missed * fails.denominator + (whole - missed) * passes for missed in misses]
            whole *= fails.denominator
    else:
        chances["success"] = met.hits
    return chances, misses, whole


def _slices(chances: Chances) -> tuple[Slice, ...]:
    return tuple(Slice(label, chances[end], tone) for end, (label, tone) in _ENDS.items() if chances.get(end))


def _totals(roll: Roll) -> Spread:
    ways: Counter[int] = Counter()
    for result, _, n in roll.totals():
        ways[result] += n
    return Spread(None, tuple(Slice(f"Total {t}", Fraction(ways[t], roll.denominator), "hit") for t in sorted(ways)))


def odds_of(plan: "Plan") -> Odds:
    first, last = plan.roll, plan.second or plan.roll
    stopped: Counter[str] = Counter()
    fumbles = clean_passes = 0
    for result, fumble, n in first.totals():
        outcome = plan.gate.judge(result) if plan.gate else "success"
        fumbles += n * fumble
        if outcome == "success":
            clean_passes += n * (not fumble)
        else:
            stopped["matched" if outcome == "draw" else "missed"] += n
    early = {end: Fraction(n, first.denominator) for end, n in stopped.items()}
    passed = Fraction(first.denominator - stopped.total(), first.denominator)
    fumbled = Fraction(fumbles, first.denominator)
    if plan.second:
        again = sum(n for _, fumble, n in last.totals() if fumble)
        fumbled += Fraction(clean_passes * again, first.denominator * last.denominator)
    threshold = passed if plan.gate and plan.second else None

    def spread(target: str | None, chances: Chances) -> Spread:
        return Spread(target, _slices(early | {end: passed * chance for end, chance in chances.items()}))

    if plan.contests:
        contests = [_contest(contest, last) for contest in plan.contests]
        all_miss = sum(n * prod(misses[i] for _, misses, _ in contests) for i, (*_, n) in enumerate(last.totals()))
        success = 1 - Fraction(all_miss, last.denominator * prod(whole for *_, whole in contests))
        spreads = tuple(spread(c.target.ref, ends) for c, (ends, *_) in zip(plan.contests, contests, strict=True))
        harm = passed * sum(chance * _WORTH[end] for end, chance in contests[0][0].items() if end in _WORTH) / 5
        return Odds(passed * success, spreads, fumbled, threshold, harm)
    if not plan.gate and not plan.passes:
        return Odds(None, (_totals(first),), fumbled)
    boosts = plan.boost.totals() if plan.boost else [(1, False, 1)]
    wins = sum(
        n * boost_ways
        for result, fumble, n in last.totals()
        for boost, _, boost_ways in boosts
        if plan.unopposed(result, fumble, boost) == "success"
    )
    success = Fraction(wins, last.denominator * sum(n for *_, n in boosts))
    ends = spread(None, {"success": success, "failure": 1 - success})
    return Odds(passed * success, (ends,), fumbled, threshold)
