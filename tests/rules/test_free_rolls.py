"""Free rolls take dice as people type or paste them."""

# ruff: noqa: RUF001 (other keyboards' characters are the subject here)

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common import FreeRoll
from rules.dice import GivenDice, RandomDice
from rules.errors import RulesError


def rolled(formula, *faces):
    dice = GivenDice(faces)
    (line,) = FreeRoll.parse(formula).resolve(dice).lines
    dice.finish()
    return line


@pytest.mark.parametrize(
    ("formula", "faces", "total", "label"),
    [
        ("2d6+3", (4, 5), 12, "2d6+3"),
        ("/r 2d6+3", (4, 5), 12, "2d6+3"),
        ("/ROLL 2 D 6 – 3", (4, 5), 6, "2d6-3"),
        ("!r d20", (17,), 17, "d20"),
        ("/rd20", (17,), 17, "d20"),
        ("/roll dice: d20", (17,), 17, "d20"),
        ("`[[d20]]`", (17,), 17, "d20"),
        ("d%", (100,), 100, "d%"),
        ("4d6kh3", (1, 6, 3, 3), 12, "4d6kh3"),
        ("4d6 k3", (1, 6, 3, 3), 12, "4d6k3"),
        ("4d6d1", (1, 6, 3, 3), 12, "4d6d1"),
        ("4d6dh1", (1, 6, 3, 3), 7, "4d6dh1"),
        ("2d20kl+1", (15, 4), 5, "2d20kl+1"),
        ("2d6!", (6, 2, 6, 1), 15, "2d6!"),
        ("3d6!kh2", (6, 2, 1, 5), 11, "3d6!kh2"),
        ("3d6kh2! - d4", (6, 2, 1, 5, 3), 8, "3d6kh2!-d4"),
        ("2d6+3 Fire damage", (4, 5), 12, "Fire damage (2d6+3)"),
        ("2d6 kill Unit-7 and R2D2", (4, 5), 9, "kill Unit-7 and R2D2 (2d6)"),
        ("d20+1 damage", (4,), 5, "damage (d20+1)"),
        ("/r 2d6 # +1 d6 Sword", (4, 5), 9, "+1 d6 Sword (2d6)"),
        ("2d6 ! Luck", (6, 5), 11, "Luck (2d6)"),
        ("2d6[Fire] + d4 [cold]", (4, 5, 1), 10, "Fire, cold (2d6+d4)"),
        ("２ｄ６＋３　攻撃", (4, 5), 12, "攻撃 (2d6+3)"),
        ("\u200f٢d٦+١٠", (4, 5), 19, "2d6+10"),
        ("२d६ İpek ２", (4, 5), 9, "İpek ２ (2d6)"),
    ],
)
def test_dice_are_read_as_typed(formula, faces, total, label):
    line = rolled(formula, *faces)
    assert (line.value, line.label) == (total, label)


def test_dropped_dice_are_shown_and_not_counted():
    assert [(die.face, die.counts) for die in rolled("3d6kh2", 4, 1, 4).dice] == [(4, True), (1, False), (4, True)]


@pytest.mark.parametrize(
    "rest",
    ["*2", " × 2", " x2", " 3", " 2d8", " d4", "r1", " r1", "!!", ">4", " adv", " + STR", " fire + 1d4", "²", ".5"],
)
def test_what_cannot_be_rolled_is_named_and_never_taken_for_a_label(rest):
    with pytest.raises(RulesError, match="cannot roll “") as refusal:
        FreeRoll.parse(f"2d6{rest}")
    assert rest.strip()[-1] in str(refusal.value).partition("”")[0]


@pytest.mark.parametrize(
    ("formula", "error"),
    [
        ("2d6kh3", "no more than you roll"),
        ("2d6kh0", "at least one"),
        ("2d6dl2", "fewer than you roll"),
        ("d1!", "from 2 to 1,000 sides"),
        ("60d6!+41d6", "from 1 to 100 dice"),
        ("/gmroll 2d6", "Write dice"),
        ("/r", "Write dice"),
    ],
)
def test_senseless_dice_are_refused_with_the_reason(formula, error):
    with pytest.raises(RulesError, match=error):
        FreeRoll.parse(formula)


def test_endless_explosions_stop_and_say_so():
    line = rolled("d6! + d6!", *[6] * 302)
    assert (line.value, line.note) == (302 * 6, "Dice stop exploding after 300 more")


PIECES = [*"0123456789dd%!+-#[] ٣３", "kh", "kl", "dl", "/r ", "d6", "2d", "fire"]


@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from(["", "4d6"]))
def test_any_text_gives_a_bounded_roll_or_one_of_our_errors(text, start):
    with suppress(RulesError):
        (line,) = FreeRoll.parse(start + text).resolve(RandomDice(Random(1))).lines
        assert 1 <= len(line.dice) <= 400


@given(
    st.integers(1, 20),
    st.integers(2, 20),
    st.sampled_from(["kh", "kl"]),
    st.booleans(),
    st.integers(-50, 50),
    st.sampled_from(["0123456789", "٠١٢٣٤٥٦٧٨٩", "０１２３４５６７８９", "๐๑๒๓๔๕๖๗๘๙"]),
    st.data(),
)
def test_the_total_is_the_kept_faces_and_the_bonus(count, sides, pick, explodes, bonus, digits, data):
    keep = data.draw(st.integers(1, count))
    formula = f"/r {count}d{sides}{'!' if explodes else ''}{pick}{keep} {bonus:+d} for luck"
    roll = FreeRoll.parse(formula.translate(str.maketrans("0123456789", digits)))
    (line,) = roll.resolve(RandomDice(Random(count * sides))).lines
    faces = sorted(die.face for die in line.dice)
    assert len(faces) == count + (faces.count(sides) if explodes else 0)
    assert line.value == sum(faces[-keep:] if pick == "kh" else faces[:keep]) + bonus
