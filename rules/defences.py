"""What a player may set against an attack on their character, and what they chose."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from pydantic import Field

from rules.results import Result, Term
from rules.values import Value

MAX_EMERGENCY_DICE = 5


class Threat(Value):
    """As much of an attack as bears on the defence. It holds nothing of the attacker."""

    kind: Literal["force", "mind", "contest"]
    resisted_with: str = Field(default="", max_length=100, description="In a contest, the skill or the attribute.")
    thrown: bool = False
    by_health: bool = False
    surprise: int = Field(default=0, ge=0, le=99)
    modifiers: tuple[Term, ...] = Field(default=(), max_length=10)
    evasion: tuple[Term, ...] = Field(default=(), max_length=10, description="Cover and pace. No help to Health.")


class Defence(Value):
    """A defender's choice."""

    using: str = Field(default="", max_length=100, description="Empty for what the character would do unasked.")
    emergency_dice: int = Field(default=0, ge=0, le=MAX_EMERGENCY_DICE)
    lucky: Literal["", "reroll", "flip"] = ""


@dataclass(frozen=True)
class DefenceOffer:
    defence: Defence
    name: str
    dice: tuple[int, int]  # how many are thrown first, and their sides
    summary: str  # such as "3 dice +1"
    average: Fraction
    cost: str = ""


@dataclass(frozen=True)
class DefenderAnswer:
    defence: Defence
    faces: Sequence[int]  # empty unless they threw physical dice


def with_known_throws(result: Result, defenders: Collection[str]) -> Result:
    """Marks the dice of those who were asked to defend, which they see even if the rest of the roll is secret."""
    own = {(ref,) for ref in defenders}
    lines = (
        replace(line, thrown_knowingly=True) if line.dice and line.reveals_stats_of in own else line
        for line in result.lines
    )
    return replace(result, lines=tuple(lines))
