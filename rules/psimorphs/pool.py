"""A pool of d10s in which every 10 scores and is rolled again, and its exact odds."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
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
    why_it_scores_so: str
    bonuses: tuple[Term, ...] = ()

    @property
    def size(self) -> int:
        return max(0, total(self.dice))

    def points(self, scored: int) -> int:
        return max(0, scored + total(self.bonuses))

    def average(self) -> Fraction:
        """A die is thrown 10/9 times on average. Scores that a penalty would take below 0 count as 0."""
        bonus = total(self.bonuses)
        ways, whole = self.weights(-bonus)
        made_up = Fraction(sum((-bonus - score) * n for score, n in enumerate(ways)), whole)
        return Fraction(self.size * (SIDES + 1 - self.scores_on), SIDES - 1) + bonus + made_up

    def line(self, key: str = "") -> Line:
        note = f"Each scores on {self.scores_on}+ ({self.why_it_scores_so})"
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

        One die's score has the generating function (miss + hit·x) / (10 − x), where `hit` and `miss` count the faces
        below 10 that score and that do not. Differentiating its nth power gives each score from the two before it.
        """
        dice, below = self.size, max(0, below)
        hit, miss = SIDES - self.scores_on, self.scores_on - 1
        ways, before, current = [], 0, miss**dice * SIDES**below
        for score in range(below):
            ways.append(current)
            from_current = (dice * (SIDES * hit + miss) - (SIDES * hit - miss) * score) * current
            from_before = hit * (score - 1) * before
            before, current = current, (from_current + from_before) // (SIDES * miss * (score + 1))
        return ways, SIDES ** (dice + below)

    def chance_of(self, points: int) -> Fraction:
        """Of at least this many success points."""
        ways, whole = self.weights(points - total(self.bonuses) if points > 0 else 0)
        return Fraction(whole - sum(ways), whole)


@lru_cache(maxsize=256)
def _tens_at_least(dice: int, most: int) -> list[int]:
    """The ways, out of 10 ** (dice + most), that the dice throw at least 0, 1, … `most` 10s between them."""
    ways = [SIDES ** (dice + most)]
    exactly = 9**dice * SIDES**most
    for tens in range(most):
        ways.append(ways[-1] - exactly)
        exactly = exactly * (dice + tens) // (SIDES * (tens + 1))
    return ways


def _dice_left_after_pairing(ours: int, theirs: int) -> dict[tuple[int, int], int]:
    """The ways, out of 11 ** (ours + theirs), to be left with so many dice on each side when one side has none."""
    ways: defaultdict[tuple[int, int], int] = defaultdict(int, {(ours, theirs): 11 ** (ours + theirs)})
    for our_dice in range(ours, 0, -1):
        for their_dice in range(theirs, 0, -1):
            share = ways.pop((our_dice, their_dice), 0) // 11
            ways[our_dice - 1, their_dice - 1] += 9 * share
            ways[our_dice - 1, their_dice] += share
            ways[our_dice, their_dice - 1] += share
    return ways


def chance_to_beat(ours: Pool, theirs: Pool) -> Fraction:
    """The chance that one pool outscores another, with no limit on either's 10s.

    A die's score is its run of 10s, and 1 more if its last face scores. Pair a die from each side. While both throw
    10s they cancel, and since dice have no memory, one that outlasts the other is a point ahead and as good as new.
    Out of 11, both stop together in 9 ways and each stops alone in 1. So dice drop out until only one side has any,
    whose 10s then stand against the lead so far.
    """
    all_dice = ours.size + theirs.size
    leads_in_last_faces: defaultdict[int, int] = defaultdict(int)
    their_last_faces = _last_faces(theirs)
    for our_score, our_ways in enumerate(_last_faces(ours)):
        for their_score, their_ways in enumerate(their_last_faces):
            leads_in_last_faces[our_score - their_score] += our_ways * their_ways
    most_tens = all_dice + 1  # enough to overturn any lead
    wins = 0
    for (our_dice, their_dice), pairing_ways in _dice_left_after_pairing(ours.size, theirs.size).items():
        left = our_dice + their_dice
        at_least = _tens_at_least(left, most_tens)
        lead_from_pairing = (theirs.size - their_dice) - (ours.size - our_dice)
        winning = 0
        for lead_in_last_faces, ways in leads_in_last_faces.items():
            lead = lead_in_last_faces + lead_from_pairing
            if our_dice:
                winning += ways * at_least[max(0, 1 - lead)]
            else:
                winning += ways * (at_least[0] - at_least[max(0, lead)])
        wins += pairing_ways * winning * SIDES ** (all_dice - left)
    return Fraction(wins, (9 * 11 * SIDES) ** all_dice * SIDES**most_tens)


def _last_faces(pool: Pool) -> list[int]:
    """The ways, out of 9 for each die, that 0, 1, 2… of the faces that end a run of 10s score."""
    n, hit, miss = pool.size, SIDES - pool.scores_on, pool.scores_on - 1
    return [comb(n, k) * hit**k * miss ** (n - k) for k in range(n + 1)]
