"""A bad value is explained in a player's words, with where it is."""

import pytest

from rules.errors import RulesError
from rules.games import read_sheet
from tests.sheets import person


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"armor": 10_000}, "armor: The most allowed is 9999."),
        ({"armor": -1}, "armor: The least allowed is 0."),
        ({"armor": "thick"}, "armor: Enter a whole number."),
        ({"name": "x" * 61}, "name: This can have at most 60 characters."),
        ({"name": 7}, "name: This must be text."),
        ({"skills": 3}, "skills: This must be a list."),
        ({"skills": [3]}, "skills, number 1: This must be a group of named values."),
        ({"skills": [{"id": "notice", "level": 1.5}]}, "skills, number 1, level: Enter a whole number."),
        ({"armour": 3}, "armour: Psiweb knows nothing by this name."),
    ],
)
def test_a_bad_value_in_a_file_is_explained(change, expected):
    with pytest.raises(RulesError) as refusal:
        read_sheet(person() | change)
    assert str(refusal.value) == expected
