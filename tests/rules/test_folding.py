"""How searches and name comparisons read text."""

# ruff: noqa: RUF001 (look-alike characters are the subject here)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.values import folded


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("José", "jose"),
        ("Jose\u0301", "JOSÉ"),
        ("Straße", "STRASSE"),
        ("İpek Işık", "ipek isik"),
        ("Łukasz Sørensen", "lukasz sorensen"),
        ("Nguyễn Đức", "nguyen duc"),
        ("Ærø", "aero"),
        ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
        ("Пётр", "ПЕТР"),
        ("Ｕｎｉｔ　７", "unit 7"),
        ("ﬁre", "fire"),
        ("ｶﾞﾝ", "ガン"),
        ("O’Neil", "o'neil"),
        ("O´Neil", "o`neil"),
        ("“Ace”", '"ace"'),
        ("«Ace»", "'ace'"),
        ("Jean–Luc", "jean-luc"),
        ("Jean\u2011Luc", "jean—luc"),
        ("−2", "-2"),
        (" Da\u200bve\u00a0 Ray ", "dave ray"),
    ],
)
def test_two_spellings_of_one_text_fold_alike(written, typed):
    assert folded(written) == folded(typed)


@pytest.mark.parametrize(("one", "other"), [("かき", "かぎ"), ("कुल", "कल"), ("Ann", "Anna"), ("Unit 1", "Unit1")])
def test_different_words_stay_different(one, other):
    assert folded(one) != folded(other)


def test_part_of_a_korean_syllable_does_not_match_it():
    assert folded("하") not in folded("한")


@given(st.text())
@pytest.mark.slow
def test_folding_twice_changes_nothing(text):
    assert folded(folded(text)) == folded(text)
