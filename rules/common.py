"""Actions that are the same in both games: the free roll and the GM's waiver."""

import re
from dataclasses import dataclass
from typing import Any

from rules.actions import Action, Scene, Step, Unopposed
from rules.conditions import WAIVER, Condition, Effect
from rules.dice import Dice
from rules.errors import RulesError
from rules.options import Text
from rules.results import Die, Line, Result, Term, total

MAX_DICE, MAX_SIDES, MAX_NUMBER = 100, 1000, 1_000_000
_PART = r"(?:([0-9]*)d([0-9]+)|([0-9]+))"


@dataclass(frozen=True)
class FreeRoll(Unopposed):
    text: str
    pools: tuple[tuple[int, int, int], ...]  # sign, count, sides
    bonus: int
    by: str = ""

    @classmethod
    def parse(cls, text: str, by: str = "") -> "FreeRoll":
        tidy = re.sub(r"\s*([+-])\s*", r"\1", text.lower().replace("−", "-"))
        if not re.fullmatch(rf"[+-]?{_PART}(?:[+-]{_PART})*", tidy) or "d" not in tidy:
            raise RulesError("Write dice and numbers joined by + or −, such as 2d6+3.", "formula")
        pools, bonus = [], 0
        for sign, count, sides, number in re.findall(rf"([+-]?){_PART}", tidy):
            if number:
                bonus += int(sign + number)
            else:
                pools.append((int(sign + "1"), int(count or 1), int(sides)))
        if min(count for _, count, _ in pools) < 1 or sum(count for _, count, _ in pools) > MAX_DICE:
            raise RulesError(f"Roll from 1 to {MAX_DICE} dice.", "formula")
        if not all(2 <= sides <= MAX_SIDES for *_, sides in pools):
            raise RulesError(f"A die has from 2 to {MAX_SIDES:,} sides.", "formula")
        if abs(bonus) > MAX_NUMBER:
            raise RulesError(f"Add or take at most {MAX_NUMBER:,}.", "formula")
        return cls(tidy, tuple(pools), bonus, by)

    def preview(self) -> tuple[Line, ...]:
        return ()

    def odds(self) -> None:
        return None

    def resolve(self, dice: Dice) -> Result:
        terms, thrown = [], []
        for sign, count, sides in self.pools:
            faces = dice.throw(count, sides, self.by)
            thrown += [Die(face, sides) for face in faces]
            terms.append(Term(f"{count}d{sides}", sign * sum(faces)))
        if self.bonus:
            terms.append(Term("modifier", self.bonus))
        line = Line(
            self.text,
            total(terms),
            terms=tuple(terms),
            dice=tuple(thrown),
            reveals_stats_of=(self.by,),
            key="total",
            headline=True,
        )
        return Result(lines=(line,))


def _wave_through(scene: Scene[Any, Any]) -> Step:
    waiver = Condition(kind=WAIVER, label="May break a limit once")
    return Step([Effect(scene.actor.ref, "may break a limit once", start=(waiver,))])


FREE_ROLL: Action[Any, Any] = Action(
    "free-roll",
    "Free roll",
    "Rolls",
    "Any dice, added up, with no rule behind them.",
    lambda scene: FreeRoll.parse(scene["formula"], scene.actor.ref),
    lambda sheet, rules: [Text("formula", "Dice", default="2d6", help="Such as 2d6+3.")],
)
WAVE_THROUGH: Action[Any, Any] = Action(
    "wave-through",
    "Wave through a breach",
    "GM",
    "Lets this character's next action go ahead although it breaks a limit.",
    _wave_through,
    gm=True,
    rolls=False,
)
