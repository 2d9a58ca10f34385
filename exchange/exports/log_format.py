"""An entry as the log's JSON file and the API give it. It needs no Django."""

from typing import Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field

from exchange.campaign_files.field_types import GameId
from rules.results import Outcome
from rules.values import Value


class LogLine(Value):
    label: str
    value: float | None
    unit: str
    working: str
    dice: list[int]
    fumble: bool


class LogTarget(Value):
    name: str
    outcome: Outcome | None


class LogEffect(Value):
    character: str
    text: str
    status: str


class LogEntry(Value):
    """An entry as one person may see it."""

    id: UUID
    kind: str
    time: AwareDatetime
    by: str
    summary: str
    actor: str
    action: str
    own_name: str = Field(default="", description="What the roller's player called the action at the time.")
    own_description: str = ""
    text: str = Field(default="", description="What a message says, or the GM's answer in a `reply` or a `share`.")
    audience: str = Field(default="", description="Who reads a message, in words. Empty if everyone does.")
    question: str = Field(default="", description="Of a roll, a reply or a share, for those who may read it.")
    targets: list[LogTarget]
    outcome: Outcome | None
    fumble: bool
    choices: list[str]
    lines: list[LogLine]
    effects: list[LogEffect]
    marks: list[str]
    undone: bool
    about: UUID | None
    scene: dict[str, Any] | None = Field(default=None, description="Only in a GM's export: the roll, to replay.")


class LogFile(Value):
    format: Literal["psiweb-log"]
    version: Literal[2]
    game: GameId
    campaign: str
    entries: list[LogEntry]
