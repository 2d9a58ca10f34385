"""Actions that are the same in both games: the free roll and the GM's waiver."""

from dataclasses import dataclass
from typing import Any

from rules.actions import Action, Scene, Step, Unopposed
from rules.conditions import WAIVER, Condition, Effect
from rules.dice import Dice
from rules.dice_notation import DiceGroup, Formula, read_formula
from rules.options import Text
from rules.results import Die, Line, Result, Term, total

MAX_EXPLOSIONS = 300  # in one roll: three times what 100d2! throws on average


@dataclass(frozen=True)
class FreeRoll(Unopposed):
    formula: Formula
    by: str = ""

    @classmethod
    def parse(cls, text: str, by: str = "") -> "FreeRoll":
        return cls(read_formula(text), by)

    def preview(self) -> tuple[Line, ...]:
        return ()

    def odds(self) -> None:
        return None

    def _throw(self, group: DiceGroup, dice: Dice, explosions_left: int) -> list[int]:
        """An exploding die that shows its highest face adds another die, which may explode in turn."""
        faces = latest = dice.throw(group.count, group.sides, self.by)
        while group.explodes and (again := min(latest.count(group.sides), explosions_left)):
            latest = dice.throw(again, group.sides, self.by)
            faces, explosions_left = faces + latest, explosions_left - again
        return faces

    def resolve(self, dice: Dice) -> Result:
        formula, terms, thrown, explosions_left = self.formula, [], [], MAX_EXPLOSIONS
        for group in formula.groups:
            faces = self._throw(group, dice, explosions_left)
            explosions_left -= len(faces) - group.count
            counted = group.counted(faces)
            thrown += [Die(face, group.sides, n in counted) for n, face in enumerate(faces)]
            terms.append(Term(str(group), group.sign * sum(faces[n] for n in counted)))
        if formula.bonus:
            terms.append(Term("modifier", formula.bonus))
        line = Line(
            f"{formula.label} ({formula.text})" if formula.label else formula.text,
            total(terms),
            terms=tuple(terms),
            note="" if explosions_left else f"Dice stop exploding after {MAX_EXPLOSIONS} more",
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
    "Any dice, added up, with no rule behind them. d% is a d100. kh and kl keep the highest or lowest dice, and dh and "
    "dl drop them. ! makes dice explode: each highest face adds a die. Words after the dice are a label.",
    lambda scene: FreeRoll.parse(scene["formula"], scene.actor.ref),
    lambda sheet, rules: [Text("formula", "Dice", default="2d6", help="Such as 2d6+3, 4d6kh3, 3d6! or d% for luck.")],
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
