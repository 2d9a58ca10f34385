"""The names that new characters get."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.names import copy_names, unique_names


@pytest.mark.parametrize(
    ("wanted", "taken", "names"),
    [
        (["Unit 7", "Unit 7", "Unit 8"], [], ["Unit 7", "Unit 7 (2)", "Unit 8"]),
        (["Guard", "Guard", "Guard 2"], [], ["Guard", "Guard 3", "Guard 2"]),
        (["Guard", "Boss"], ["Guard", "Guard 4"], ["Guard 5", "Boss"]),
        (["Unit 7 (2)"], ["Unit 7", "Unit 7 (2)"], ["Unit 7 (3)"]),
        (["x" * 60, "x" * 60], [], ["x" * 60, "x" * 58 + " 2"]),
    ],
)
def test_only_a_row_that_clashes_is_renamed(wanted, taken, names):
    assert unique_names(wanted, taken) == names


@pytest.mark.parametrize(
    ("name", "count", "taken", "names"),
    [
        ("Guard", 1, [], ["Guard"]),
        ("Guard", 2, [], ["Guard 1", "Guard 2"]),
        ("Guard", 2, ["Guard"], ["Guard 2", "Guard 3"]),
        ("Guard 2", 1, ["Guard 1", "Guard 2", "Guard 3"], ["Guard 4"]),
        ("Unit 731", 3, [], ["Unit 731 (1)", "Unit 731 (2)", "Unit 731 (3)"]),
        ("Unit 731", 1, ["Unit 731"], ["Unit 731 (2)"]),
        ("Unit 731 (1)", 1, ["Unit 731 (1)", "Unit 731 (2)"], ["Unit 731 (3)"]),
    ],
)
def test_copies_keep_the_name_that_was_typed(name, count, taken, names):
    assert copy_names(name, count, taken) == names


NAMES = st.lists(st.sampled_from(["A", "A 1", "A 2", "A 2 (2)", "A (2)", "7", "b" * 60, "b" * 59, "b" * 58 + " 2"]))


@given(NAMES, NAMES)
def test_names_are_distinct_and_a_previewed_name_is_the_one_stored(wanted, taken):
    names = unique_names(wanted, taken)
    assert len(set(names) - set(taken)) == len(wanted)
    assert all(len(name) <= 60 for name in names)
    assert all(names[wanted.index(name)] == name for name in wanted if name not in taken)
    assert unique_names(names, taken) == names
