"""What the sheets of both games have in common, and how a sheet is judged and changed."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self
from urllib.parse import unquote

from pydantic import Field

from rules.conditions import Condition
from rules.values import Label, Name, Notes, Value


class State(Value):
    conditions: tuple[Condition, ...] = Field(default=(), max_length=5000)


class Sheet(Value):
    always_written: ClassVar[tuple[str, ...]] = ()

    format: Literal["psiweb-character"] = "psiweb-character"
    version: Literal[2] = 2
    game: str
    ref: Label = Field(default="", description="What conditions and results call this character.")
    name: Name
    kind: str
    notes: Notes = ""
    private_notes: Notes = ""
    driver: "Sheet | None" = None
    state: State = State()

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.state.conditions

    def having(self, *kinds: str) -> list[Condition]:
        return [condition for condition in self.conditions if condition.kind in kinds]

    def sum_of(self, kind: str, key: str | None = None) -> int:
        return sum(c.amount for c in self.conditions if c.kind == kind and key in (None, c.key))

    def with_conditions(self, conditions: tuple[Condition, ...]) -> Self:
        """This sheet with exactly these conditions."""
        return self.but(state=type(self.state).model_construct(conditions=conditions))


class HouseRules(Value):
    """What a GM may change in a game. Each game has its own."""


@dataclass(frozen=True, slots=True)
class Problem:
    """`id` changes when the fault does, so a waiver for 2 points over budget does not cover 20."""

    id: str
    text: str
    field: str = ""  # the path of the one to change, or as much of it as is known


@dataclass(frozen=True)
class Judgement:
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()  # worth knowing, and legal
    figures: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Status:
    """How a character is doing. `word` and `tone` are what anyone can see; the rest holds the numbers."""

    word: str
    tone: Literal["well", "light", "heavy", "down"]
    detail: str = ""
    pips: tuple[Literal["wound", "stun", ""], ...] = ()  # one for each point of penalty that they can take
    percent_left: int | None = None  # of hit points or armor

    @property
    def outward(self) -> "Status":
        return Status(self.word, self.tone)

    @property
    def down(self) -> bool:
        return self.tone == "down"


# A sheet can be spread out as fields, path → text. A change names one path, and an empty value takes the field away.
Fields = dict[str, str]
ON = "on"


def path(*names: str) -> str:
    return "/".join(name.replace("%", "%25").replace("/", "%2F") for name in names)


def parts(field_path: str) -> list[str]:
    return [unquote(name) for name in field_path.split("/")]
