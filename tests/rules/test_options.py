"""Reading what people type into an action's options."""

import pytest

from rules.errors import RulesError
from rules.options import Number

DISTANCE = Number("distance_m", "Distance", 0, 10_000, whole=False)


@pytest.mark.parametrize(("typed", "metres"), [("2,5", 2.5), ("2.5", 2.5), (" 12,25 ", 12.25)])
def test_a_decimal_comma_is_a_decimal_point(typed, metres):
    assert DISTANCE.parse(typed) == metres


@pytest.mark.parametrize("typed", ["1,000", "1,2,3"])
def test_a_comma_that_may_mean_something_else_is_refused(typed):
    with pytest.raises(RulesError, match="enter a number"):
        DISTANCE.parse(typed)
