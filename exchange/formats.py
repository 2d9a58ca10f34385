"""The campaign and log file formats, and the JSON Schemas of every format. It needs no Django.

`python -m exchange.formats FOLDER` writes the schemas.
"""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Base64Bytes, Field, TypeAdapter

from rules.conditions import Condition, Role
from rules.psimorphs.sheet import Sheet as MorphSheet
from rules.results import Outcome, Result
from rules.scenes import SceneFile
from rules.silhouette.sheet import Sheet as SilhouetteSheet
from rules.values import Label, Name, Notes, Value

CAMPAIGN_VERSION = LOG_VERSION = 1
GameId = Literal["silhouette", "psi-morphs"]
Visibility = Literal["hidden", "stage", "open"]
Status = Literal["applied", "waiting", "held", "reversed"]
Ref = UUID | Literal[""]
Number = Annotated[int, Field(ge=0, le=10**9)]


class MemberRecord(Value):
    id: UUID
    name: Name
    is_gm: bool
    has_left: bool
    joined_at: AwareDatetime


class ConditionRecord(Value):
    """A condition, counting or not. Effects name conditions by their place in the campaign's list."""

    character: UUID
    condition: Condition
    seconds: Annotated[int, Field(ge=-(10**12), le=10**9)] | None
    stops: Number
    anchor: Number | None


class CharacterRecord(Value):
    id: UUID
    sheet: dict[str, Any] = Field(description="In the character format, with no state: that is in `conditions`.")
    seat: UUID | None
    driver: UUID | None
    visibility: Visibility
    ready: bool
    seasoned: bool
    archived: bool
    waivers: dict[str, str]
    approved: dict[str, str] | None
    tags: list[Label]
    gm_notes: str
    created_at: AwareDatetime
    deleted_at: AwareDatetime | None
    portrait: Base64Bytes | None


class InventionRecord(Value):
    seat: UUID | None
    shared: bool
    family: Literal["sciences", "disciplines"]
    definition: dict[str, Any]


class EncounterRecord(Value):
    order: list[UUID]
    round: Number
    turn: Ref


class EncounterMove(Value):
    before: EncounterRecord | None
    after: EncounterRecord | None


class Undoing(Value):
    effects: dict[Number, Status] | None = Field(
        default=None, description="By their place among all the log's effects."
    )
    concerns: list[UUID] | None = None
    encounter: EncounterMove | None = None


class EffectRecord(Value):
    target: UUID
    text: str
    role: Role
    upheld: bool
    status: Status
    started: list[Number]
    stopped: list[Number]
    aged: list[Number]
    seconds: Number


class CastRecord(Value):
    name: Name
    visibility: Visibility
    seat: UUID | None


class EntryRecord(Value):
    kind: Literal["roll", "answer", "call", "step", "turn", "note", "evening", "accept", "ruling", "reveal", "undo"]
    author: UUID
    author_name: Name
    created_at: AwareDatetime
    about: Number | None = Field(description="The place in the log of the earlier entry that this is about.")
    audience: Literal["public", "private", "blind"]
    title: Notes
    action: str
    actor: Ref
    targets: list[UUID]
    cast: dict[UUID, CastRecord]
    choices: list[str]
    result: Result
    by_hand: bool
    request: dict[str, Any] | None
    scene: dict[str, Any] | None = Field(description="In the scene format.")
    undoing: Undoing
    undone: bool
    overruled: bool
    revealed: bool
    effects: list[EffectRecord]


class PendingRecord(Value):
    author: UUID
    call: Number | None
    title: str
    request: dict[str, Any]
    waiting: dict[UUID, tuple[Number, Number] | None]
    faces: dict[UUID, list[Number]]


class CampaignFile(Value):
    """Its ids hold only within the file."""

    format: Literal["psiweb-campaign"]
    version: Literal[1]
    game: GameId
    name: Name
    house_rules: dict[str, Any]
    harm: Literal["players-accept", "at-once", "all-wait"]
    defenders_roll: bool
    physical_dice: bool
    gm: UUID = Field(description="The seat that whoever imports the file takes.")
    members: list[MemberRecord]
    characters: list[CharacterRecord]
    conditions: list[ConditionRecord]
    inventions: list[InventionRecord]
    encounter: EncounterRecord | None
    entries: list[EntryRecord]
    pending: list[PendingRecord]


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
    version: Literal[1]
    game: GameId
    campaign: str
    entries: list[LogEntry]


def schemas() -> dict[str, dict[str, Any]]:
    kinds: dict[str, Any] = {
        "character": SilhouetteSheet | MorphSheet,
        "scene": SceneFile,
        "campaign": CampaignFile,
        "log": LogFile,
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {f"{name}-1.json": dialect | TypeAdapter(kind).json_schema() for name, kind in kinds.items()}


if __name__ == "__main__":
    for name, schema in schemas().items():
        Path(sys.argv[1], name).write_text(json.dumps(schema, indent=1, ensure_ascii=False) + "\n")
