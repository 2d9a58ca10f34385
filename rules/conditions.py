"""What lasts between rolls, and the changes that a roll asks for.

A character's state is nothing but a list of conditions: each wound, each use spent, each power maintained. An effect
starts some, ends some or ages some, so every effect can be reversed without touching what happened since.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.values import Label, Phrase, Value

ROUND, MINUTE, HOUR, DAY = 6, 60, 3600, 86_400
MAX_AMOUNT = 10**7

# Kinds that mean the same in both games.
MAINTAIN = "maintain"
ENCOUNTER = "encounter"
ACTED = "acted"
WAIVER = "waiver"
ABOARD = "aboard"  # aimed at the vehicle that its holder rides in
AIMING = "aiming"  # one for each round of it. Moving ends them
PICK = "pick"  # a choice that a new level has given, and that waits to be made

# As a source, it stands for whoever has the turn when the condition is stored.
CURRENT_TURN = "current-turn"


class Condition(Value):
    id: int = Field(default=0, exclude=True)
    kind: Label
    label: Phrase = Field(default="", description="Shown on the sheet, unless it is empty. For XP, its reason.")
    key: Phrase = ""
    amount: int = Field(default=0, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    seconds: int | None = Field(default=None, ge=1, le=10**9, description="Game time left, if it runs out.")
    source: Label = Field(default="", description="The character on whose turn its time passes.")
    aim: Phrase = Field(default="", description="The other characters that it concerns.")
    upheld: bool = Field(default=False, description="It ends with the power that was maintained by the same roll.")
    secret: bool = Field(default=False, description="Only the character's player and the GM see it.")


# A cost is paid whatever the dice say. A result depends on them. Harm is a result that a player may have to accept.
# A fall is what a character lets go of on going down.
Role = Literal["cost", "result", "harm", "fall"]


@dataclass(frozen=True, slots=True)
class Effect:
    target: str
    text: str  # follows the character's name; empty for book-keeping that nobody needs to read
    role: Role = "result"
    start: tuple[Condition, ...] = ()
    end: tuple[int, ...] = ()
    age: tuple[int, ...] = ()
    seconds: int = 0


def aim_at(refs: Iterable[str]) -> str:
    return " ".join(sorted(refs))


def maintained_on(conditions: Iterable[Condition], action: str, refs: Sequence[str]) -> list[Condition]:
    """The maintained uses of a power that share a target with `refs`, or with no refs, those that have no target."""
    uses = [condition for condition in conditions if (condition.kind, condition.key) == (MAINTAIN, action)]
    if not refs:
        return [use for use in uses if not use.aim]
    return [use for use in uses if any(f" {ref} " in f" {use.aim} " for ref in refs)]


def ending(target: str, text: str, conditions: Iterable[Condition], role: Role = "result") -> list[Effect]:
    """The effect that ends these conditions, or none if there are none."""
    ids = tuple(condition.id for condition in conditions)
    return [Effect(target, text, role, end=ids)] if ids else []


def clearing(target: str, text: str, conditions: Sequence[Condition]) -> list[Effect]:
    """As `ending`, in front of the whole table: it says nothing where all that ends was secret."""
    return ending(target, "" if all(condition.secret for condition in conditions) else text, conditions)


def ageing(target: str, conditions: Iterable[Condition], seconds: int) -> list[Effect]:
    timed = [condition for condition in conditions if condition.seconds is not None]
    over = [c.label for c in timed if c.label and not c.secret and c.seconds is not None and c.seconds <= seconds]
    text = f"is done with {', '.join(over)}" if over else ""
    return [Effect(target, text, age=tuple(c.id for c in timed), seconds=seconds)] if timed else []


def after(conditions: Iterable[Condition], effect: Effect, next_id: int) -> tuple[Condition, ...]:
    """The conditions once an effect has landed, for play that is not stored."""
    kept = []
    for condition in conditions:
        if condition.id in effect.age and condition.seconds is not None:
            if condition.seconds > effect.seconds:
                kept.append(condition.but(seconds=condition.seconds - effect.seconds))
        elif condition.id not in effect.end:
            kept.append(condition)
    return (*kept, *(started.but(id=next_id + n) for n, started in enumerate(effect.start)))
