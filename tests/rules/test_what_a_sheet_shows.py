"""Figures that must agree with the rest of a sheet, or give nothing of it away."""

from fractions import Fraction

import pytest

from rules.conditions import DAY
from rules.games import GAMES
from rules.silhouette import body
from rules.silhouette.house import Rules
from rules.silhouette.sheet import DEEP_WOUND
from rules.silhouette.wounds import treated
from tests.sheets import person, sheet

GAME = GAMES["silhouette"]


def spotting(rating):
    watcher = sheet(person(skills={"notice": 1}, PER=-3)).but(ref="watcher")
    suspect = sheet(person(traits=[{"id": "obvious-psionics", "rating": rating}])).but(ref="suspect")
    action = GAME.action("spot-psionic", watcher, Rules())
    return action.plan(action.stage(watcher, [suspect], {}, Rules()))


@pytest.mark.parametrize(("rating", "faces_that_pass"), [(1, 0), (2, 1), (4, 3), (5, 4), (6, 5), (7, 6), (9, 6)])
def test_obvious_psionics_counts_in_full_and_never_shows_in_the_rollers_own_sum(rating, faces_that_pass):
    """One die − 3 + the Rating must reach 5."""
    plan = spotting(rating)
    assert plan.odds().success == Fraction(faces_that_pass, 6)
    assert plan.roll == spotting(1).roll


def test_a_deep_wound_that_has_mended_to_a_flesh_wound_takes_one_pip():
    mended = treated(DEEP_WOUND, 14 * DAY, 28 * DAY).but(seconds=10 * DAY)
    assert body.status(sheet(person()).with_conditions((mended,))).pips == ("wound", "", "", "", "")
