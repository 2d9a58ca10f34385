"""A pool of d10s in which every 10 scores and is rolled again, and its exact odds."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

from rules.dice import Dice
from rules.results import Die, Line, Term, total

SIDES = 10


@dataclass(frozen=True)
class Pool:
    label: str
    by: str
    dice: tuple[Term, ...]
    scores_on: int
    why: str
    bonuses: tuple[Term, ...] = ()

    @property
    def size(self) -> int:
        return max(0, total(self.dice))

    def points(self, scored: int) -> int:
        return max(0, scored + total(self.bonuses))

    def line(self, key: str = "") -> Line:
        note = f"Each scores on {self.scores_on}+ ({self.why})"
        return Line("Dice", self.size, "d10", self.dice, note, reveals_stats_of=(self.by,), key=key)

    def throw(self, dice: Dice, key: str = "") -> tuple[int, Line]:
        faces = again = dice.throw(self.size, SIDES, self.by)
        while again := dice.throw(again.count(SIDES), SIDES, self.by):
            faces = faces + again
        scored = sum(face >= self.scores_on for face in faces)
        shown = tuple(Die(face, SIDES, face >= self.scores_on) for face in faces)
        terms = (Term(f"dice showing {self.scores_on}+", scored), *self.bonuses)
        note = "Each 10 was rolled again" if SIDES in faces else ""
        points = self.points(scored)
        return points, Line(
            self.label, points, "", terms, note, shown, reveals_stats_of=(self.by,), key=key, headline=True
        )

    def weights(self, below: int) -> tuple[list[int], int]:
        """The ways to score exactly 0, 1, … `below` − 1, and their common denominator.

        Each die ends on a face other than 10, which scores or not, after some run of 10s. So the score is a binomial
        for the last faces plus a negative binomial for the 10s.
        """
        n, last, below = self.size, _last_faces(self), max(0, below)
        tens = [(comb(n + t - 1, t) if n else t == 0) * SIDES ** (below - t) for t in range(below)]
        ways = [sum(last[k] * tens[score - k] for k in range(min(n, score) + 1)) for score in range(below)]
        return ways, SIDES ** (n + below)

    def chance_of(self, points: int) -> Fraction:
        """Of at least this many success points."""
        ways, whole = self.weights(points - total(self.bonuses) if points > 0 else 0)
        return Fraction(whole - sum(ways), whole)


@cache
def _tens_at_least(dice: int, count: int) -> Fraction:
    """The chance that this many dice throw at least `count` 10s between them."""
    if count <= 0 or not dice:
        return Fraction(count <= 0)
    fewer = count - 1
    return _tens_at_least(dice, fewer) - Fraction(comb(dice + fewer - 1, fewer) * 9**dice, SIDES ** (dice + fewer))


def chance_to_beat(ours: Pool, theirs: Pool) -> Fraction:
    """The chance that one pool outscores another, with no limit on either's 10s.

    Pair a die from each side. While both throw 10s they cancel, and since dice have no memory, one that outlasts the
    other is a point ahead and as good as new. Out of 11, both stop together in 9 ways and each stops alone in 1. So
    dice drop out until only one side has any, whose 10s then stand against the lead so far.
    """
    n, m = ours.size, theirs.size
    reach: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction, {(n, m): Fraction(1)})
    for i in range(n, 0, -1):
        for j in range(m, 0, -1):
            share = reach.pop((i, j), Fraction(0)) / 11
            reach[i - 1, j - 1] += 9 * share
            reach[i - 1, j] += share
            reach[i, j - 1] += share
    leads: defaultdict[int, int] = defaultdict(int)
    for a, a_ways in enumerate(_last_faces(ours)):
        for b, b_ways in enumerate(_last_faces(theirs)):
            leads[a - b] += a_ways * b_ways
    chance = Fraction(0)
    for (i, j), reached in reach.items():
        for lead_in_last_faces, ways in leads.items():
            lead = lead_in_last_faces + (m - j) - (n - i)
            wins = _tens_at_least(i, 1 - lead) if i else 1 - _tens_at_least(j, lead)
            chance += reached * ways * wins
    return chance / int(9 ** (n + m))


def _last_faces(pool: Pool) -> list[int]:
    """The ways, out of 9 for each die, that 0, 1, 2… of the faces that end a run of 10s score."""
    n, hit, miss = pool.size, SIDES - pool.scores_on, pool.scores_on - 1
    return [comb(n, k) * hit**k * miss ** (n - k) for k in range(n + 1)]
