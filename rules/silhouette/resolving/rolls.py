"""Reading Silhouette dice, and building a character's rolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import comb

from rules.conditions import ACTED
from rules.custom_conditions import EVERY_ROLL, custom_terms
from rules.dice import Dice
from rules.results import Die, Line, Outcome, Term, by_margin, nonzero, total
from rules.silhouette import body
from rules.silhouette.gear.protection import armor_penalty
from rules.silhouette.house import Rules
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import SKILLS
from rules.silhouette.trait_modifiers import ANY_ROLL, Subject, unasked_terms
from rules.values import counted

QUAKE, EXTRA_ACTIONS = "quake", "extra-actions"
EXTRA_ACTIONS_LABEL = "extra actions"
ATTRIBUTE_DICE = 2


def _value(top: int, sixes: int, fives: int, style: str) -> int:
    extra_sixes = max(0, sixes - 1) if style != "gritty" else 0
    extra_fives = max(0, fives - 1) if style == "cinematic" else 0
    return top + extra_sixes + extra_fives


def dice_value(faces: list[int], level: int, style: str) -> int:
    """What the dice come to. A 1 is a fumble, skilled or not."""
    return _value(max(faces), faces.count(6), faces.count(5), style) if level else min(faces)


@cache
def ways(level: int, style: str) -> dict[int, int]:
    """In how many ways the dice come to each value."""
    if not level:
        return dict(Counter(dice_value([a, b], 0, style) for a in range(1, 7) for b in range(1, 7)))
    counts = Counter({top: top**level - (top - 1) ** level for top in range(1, 5)})
    for sixes in range(level + 1):
        for fives in range(0 if sixes else 1, level - sixes + 1):
            arrangements = comb(level, sixes) * comb(level - sixes, fives) * 4 ** (level - sixes - fives)
            counts[_value(6 if sixes else 5, sixes, fives, style)] += arrangements
    return dict(counts)


@dataclass(frozen=True, slots=True)
class Thrown:
    total: int
    fumble: bool
    line: Line
    used_luck: bool = False


@dataclass(frozen=True)
class Roll:
    label: str
    by: str | None
    level: int
    style: str
    terms: tuple[Term, ...] = ()
    note: str = ""
    reveals_stats_of: tuple[str, ...] = ()
    psionic: bool = False
    can_fumble: bool = True
    stops_at_zero: bool = True
    rerolls_fumble: bool = False  # once, by Lucky
    is_flipped: bool = False  # Lucky has turned one of its terms

    @property
    def count(self) -> int:
        return self.level or 2

    @property
    def denominator(self) -> int:
        throws = 2 if self.rerolls_fumble else 1
        return int(6 ** (self.count * throws))

    def _ways(self) -> dict[int, int]:
        once = ways(self.level, self.style)
        if not self.rerolls_fumble:
            return once
        every_way, fumbles = sum(once.values()), once[1]
        return {value: n * (fumbles if value == 1 else every_way + fumbles) for value, n in once.items()}

    def plus(self, *terms: Term) -> "Roll":
        return replace(self, terms=self.terms + added) if (added := nonzero(*terms)) else self

    def _floored(self, value: int) -> int:
        return max(0, value) if self.stops_at_zero else value

    def totals(self) -> list[tuple[int, bool, int]]:
        """Each total, whether it is a fumble, and its ways out of `denominator`."""
        bonus = total(self.terms)
        return [(self._floored(value + bonus), value == 1, n) for value, n in self._ways().items()]

    def average(self) -> Fraction:
        dice = sum(value * n for value, n in self._ways().items())
        return Fraction(dice, self.denominator) + total(self.terms)

    def preview(self) -> Line:
        dice = counted(self.level, "die", "dice") if self.level else "unskilled, the lower of 2 dice"
        return Line(f"{self.label}: {dice}", terms=self.terms, note=self.note, reveals_stats_of=self.reveals_stats_of)

    def throw(self, dice: Dice, key: str = "") -> Thrown:
        faces, rerolled = dice.throw(self.count, 6, self.by), ""
        if self.rerolls_fumble and dice_value(faces, self.level, self.style) == 1:
            rerolled = f"Lucky: a fumble of {' '.join(map(str, faces))} was rolled again"
            faces = dice.throw(self.count, 6, self.by)
        value = dice_value(faces, self.level, self.style)
        kept = max(faces) if self.level else value
        adding = {6} if self.style != "gritty" else set()
        if self.style == "cinematic" and faces.count(5) > 1:
            adding.add(5)
        shown = tuple(
            Die(face, 6, n == faces.index(kept) or bool(self.level and face in adding)) for n, face in enumerate(faces)
        )
        terms: tuple[Term, ...] = (Term("highest die" if self.level else "lower die (unskilled)", kept),)
        terms += nonzero(Term("further high dice", value - kept)) + self.terms
        fumble, result = value == 1 and self.can_fumble, self._floored(total(terms))
        floored = "A total is never below 0" if result != total(terms) else ""
        note = ". ".join(filter(None, [self.note, rerolled, floored]))
        line = Line(self.label, result, "", terms, note, shown, fumble, self.reveals_stats_of, key, headline=True)
        return Thrown(result, fumble, line, used_luck=self.is_flipped or bool(rerolled))


@dataclass(frozen=True)
class Threshold:
    value: int
    label: str = "Threshold"
    terms: tuple[Term, ...] = ()
    note: str = ""
    match_passes: bool = False
    reveals_stats_of: tuple[str, ...] = ()

    def judge(self, result: int) -> Outcome:
        return "success" if result == self.value and self.match_passes else by_margin(result - self.value)

    def average(self) -> Fraction:
        return Fraction(self.value)

    def line(self, key: str = "") -> Line:
        needs = f"(needs {self.value if self.match_passes else self.value + 1}+)"
        return Line(
            self.label,
            self.value,
            needs,
            self.terms,
            self.note,
            reveals_stats_of=self.reveals_stats_of,
            key=key,
            headline=True,
        )


@dataclass(frozen=True)
class PowerDefence(Roll):
    """A power's roll in place of Defense. If the power does not go off, the defence is 0."""

    fumble_fails: bool = False
    first_roll: Roll | None = None  # must pass the threshold for this one to be thrown
    threshold: Threshold | None = None

    def _first_roll_ways(self) -> tuple[int, int]:
        """Those in which it passes, and all of them."""
        if not (self.first_roll and self.threshold):
            return 1, 1
        passing = sum(n for value, _, n in self.first_roll.totals() if self.threshold.judge(value) == "success")
        return passing, self.first_roll.denominator

    @property
    def denominator(self) -> int:
        return super().denominator * self._first_roll_ways()[1]

    def totals(self) -> list[tuple[int, bool, int]]:
        passing, every_way = self._first_roll_ways()
        totals = [(0, False, (every_way - passing) * super().denominator)]
        for value, fumble, n in super().totals():
            totals.append((0 if fumble and self.fumble_fails else value, fumble, n * passing))
        return totals

    def average(self) -> Fraction:
        return Fraction(sum(value * n for value, _, n in self.totals()), self.denominator)

    def throw(self, dice: Dice, key: str = "") -> Thrown:
        thrown = super().throw(dice, key)
        if not (thrown.fumble and self.fumble_fails):
            return thrown
        return replace(thrown, total=0, line=replace(thrown.line, value=0, terms=(), note="A fumble goes nowhere"))


def fixed_threshold(
    rules: Rules, value: int, label: str = "Threshold", reveals_stats_of: tuple[str, ...] = ()
) -> Threshold:
    return Threshold(value, label, match_passes=rules.draws_succeed, reveals_stats_of=reveals_stats_of)


def extra_actions(sheet: Sheet, *, acting: bool) -> int:
    """As many as were declared this round, or as many as have been taken after the first, if that is more."""
    actions = len(sheet.having(ACTED)) + (1 if acting else 0)
    return max(0, sheet.sum_of(EXTRA_ACTIONS), actions - 1)


def roll_of(
    sheet: Sheet, rules: Rules, label: str, level: int, *terms: Term, acting: bool = False, subject: Subject = ANY_ROLL
) -> Roll:
    """A character's roll, with the penalties that they carry."""
    penalties = nonzero(body.wound_penalty(sheet), Term(EXTRA_ACTIONS_LABEL, -extra_actions(sheet, acting=acting)))
    penalties += custom_terms(sheet, EVERY_ROLL)
    terms += unasked_terms(sheet, subject)
    return Roll(label, sheet.ref, level, rules.style, terms + penalties, reveals_stats_of=(sheet.ref,))


def skill_roll(
    sheet: Sheet,
    rules: Rules,
    label: str,
    level: int,
    attribute: str,
    *terms: Term,
    acting: bool = False,
    skill: str = "",
) -> Roll:
    """`skill` is its id, if it is from the catalogue."""
    terms = (Term(attribute, sheet.rating(attribute)), *terms)
    roll = roll_of(sheet, rules, label, level, *terms, acting=acting, subject=Subject(skill, attribute))
    if skill == "defense":
        roll = roll.plus(armor_penalty(sheet, rules))
    shaking = max([0, *(quake.amount for quake in sheet.having(QUAKE))])
    return roll.plus(Term("quake", -shaking)) if attribute == "AGI" else roll


def listed_roll(sheet: Sheet, rules: Rules, id: str, *, acting: bool = False) -> Roll:
    """A skill from the catalogue, with its usual attribute."""
    return skill_roll(sheet, rules, SKILLS[id].name, sheet.level(id), SKILLS[id].attribute, acting=acting, skill=id)


def attribute_roll(sheet: Sheet, rules: Rules, attribute: str) -> Roll:
    rating = body.health(sheet) if attribute == "HEA" else sheet.rating(attribute)
    subject = Subject(attribute=attribute)
    return roll_of(sheet, rules, f"{attribute} test", ATTRIBUTE_DICE, Term(attribute, rating), subject=subject)


def best_on_average(rolls: Sequence[Roll]) -> Roll:
    """The roll with the highest average, or the first of those that are equal."""
    return max(rolls, key=Roll.average) if len(rolls) > 1 else rolls[0]
