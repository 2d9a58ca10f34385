"""The records of a campaign file that hold its log, and the rolls that wait."""

from operator import not_
from typing import Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field

from exchange.campaign_files.field_types import Number, Side, Visibility
from rules.conditions import Role
from rules.defences import Defence, Threat
from rules.handouts import Handout
from rules.results import Result
from rules.silhouette.gear.carrying import ItemChange
from rules.staging import StageChange
from rules.turn_order import TurnOrder
from rules.values import Label, Name, Notes, Phrase, Value

EffectStatus = Literal["applied", "waiting", "held", "reversed"]


class CastMember(Value):
    name: Name
    visibility: Visibility
    seat: UUID | None
    side: Side | None = Field(default=None, exclude_if=not_)
    portrait: str = Field(default="", pattern="^[0-9a-f]{0,32}$", exclude_if=not_)  # its stamp at the time


class EncounterChange(Value):
    before: TurnOrder | None
    after: TurnOrder | None


class EntryFieldChange(Value):
    character: UUID
    field: Phrase
    before: Notes
    after: Notes


class EffectRecord(Value):
    target: UUID
    text: str
    role: Role
    upheld: bool
    status: EffectStatus
    started: list[Number] = Field(description="The places of conditions, as in `stopped` and `aged`.")
    stopped: list[Number]
    aged: list[Number]
    seconds: Number


class ReplacedEffect(Value):
    effect: Number
    status_before: EffectStatus


class EntryRecord(Value):
    record: Literal["entry"]
    kind: Literal[
        "roll",
        "answer",
        "call",
        "step",
        "turn",
        "gear",
        "note",
        "evening",
        "reply",
        "share",
        "accept",
        "ruling",
        "reveal",
        "undo",
    ]
    author: UUID
    author_name: Name
    created_at: AwareDatetime
    about: Number | None = Field(description="The place of the earlier entry that this is about.")
    audience: Literal["public", "private", "blind"]
    readers: list[UUID] = Field(default=[], description="The members who read a private message, its author first.")
    reader_names: list[Name] = Field(default=[], description="Their names at the time.")
    title: Notes
    own_name: Label = Field(default="", description="What the roller's player called the action at the time.")
    own_description: Phrase = ""
    action: str
    actor: UUID | Literal[""]
    targets: list[UUID]
    cast: dict[UUID, CastMember]
    choices: list[str]
    result: Result
    question: Notes = Field(default="", description="Of a roll, or as a share copied it.")
    wants_reply: bool = Field(default=False, description="The roll has a question, or sets out to learn something.")
    dismissed: bool = Field(default=False, description="A GM chose to leave it unanswered.")
    handout: Handout | None = Field(default=None, description="If this message is one.")
    by_hand: bool
    request: dict[str, Any] | None
    scene: dict[str, Any] | None = Field(description="In the scene format.")
    concerns: UUID | None = Field(description="The character whose harm an accept or an overrule is about.")
    field_changes: list[EntryFieldChange] = Field(default=[], description="What a level up or a pick did to sheets.")
    encounter_change: EncounterChange | None
    item_changes: list[ItemChange] = Field(default=[], max_length=2, description="What it did to anyone's gear.")
    stage_change: StageChange | None = Field(default=None, description="What it did to the scene and who is in it.")
    undone: bool
    overruled: bool
    revealed: bool
    effects: list[EffectRecord]
    replaced_effects: list[ReplacedEffect] = Field(description="Earlier effects that come back if this is undone.")


class PendingRecord(Value):
    """A call, or an attack, that waits for someone to roll."""

    record: Literal["pending"]
    author: UUID
    call: Number | None
    dropped_by: Number | None = Field(default=None, description="The place of the entry that dropped it, if one has.")
    title: str
    request: dict[str, Any]
    waiting: dict[UUID, tuple[Number, Number] | None] = Field(description="For a defender: how many dice, and sides.")
    faces: dict[UUID, list[Number]]
    threats: dict[UUID, Threat] = Field(default={}, description="What each defender is up against.")
    defences: dict[UUID, Defence] = Field(default={}, description="What those who have answered chose.")
