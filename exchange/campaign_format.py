"""The lines of a campaign file. It needs no Django.

Records name members, characters, scenes and their places by id. They name conditions, entries and effects by their
place among all those of the file, counted from 0. A field is named for the column that it fills.
"""

from operator import not_
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Base64Bytes, Field

from rules.conditions import MAX_AMOUNT, Role
from rules.defences import Defence, Threat
from rules.handouts import Handout
from rules.places import MAX_PLACES
from rules.results import Result
from rules.silhouette.gear.carrying import ItemChange
from rules.staging import StageChange
from rules.turn_order import TurnOrder
from rules.values import Label, Name, Notes, Phrase, Value

GameId = Literal["silhouette", "psi-morphs"]
Visibility = Literal["hidden", "stage", "open"]
Side = Literal["party", "foe", "neutral"]
Metres = Annotated[float, Field(ge=-100_000, le=100_000)]
EffectStatus = Literal["applied", "waiting", "held", "reversed"]
Number = Annotated[int, Field(ge=0, le=10**9)]


class CampaignHeader(Value):
    """The first line. The ids in a file hold only within that file."""

    format: Literal["psiweb-campaign"]
    version: Literal[2]
    game: GameId
    name: Name
    house_rules: dict[str, Any]
    harm: Literal["players-accept", "at-once", "all-wait"]
    defenders_roll: bool
    physical_dice: bool
    gm: UUID = Field(description="The seat that whoever imports the file takes.")


class MemberRecord(Value):
    record: Literal["member"]
    id: UUID
    name: Name
    is_gm: bool
    has_left: bool
    joined_at: AwareDatetime


class CharacterRecord(Value):
    record: Literal["character"]
    id: UUID
    sheet: dict[str, Any] = Field(description="In the character format, with no state: that is in condition records.")
    seat: UUID | None
    driver: UUID | None
    visibility: Visibility
    chosen_side: Side | Literal[""] = Field(default="", description="If empty, it follows from who plays it.")
    in_scene: bool | None = Field(default=None, description="Null until it has been brought in or sent off.")
    ready: bool
    seasoned: bool
    archived: bool
    waivers: dict[str, str]
    approved: dict[str, str] | None
    tags: list[Label]
    gm_notes: str
    secrets: dict[str, str] = Field(default={}, description="What a GM has prepared, by the id of each layer.")
    notes_left_by: UUID | None = Field(default=None, description="The member whose notes were added to the GM's.")
    created_at: AwareDatetime
    deleted_at: AwareDatetime | None
    portrait: Base64Bytes | None


class InventionRecord(Value):
    record: Literal["invention"]
    seat: UUID | None
    shared: bool
    family: Literal["sciences", "disciplines", "weapons", "armor_items"]
    definition: dict[str, Any]
    deleted_at: AwareDatetime | None = None


class ScenePlace(Value):
    id: UUID
    name: Name
    x_m: Metres
    y_m: Metres
    cover: Literal["none", "light", "heavy"]
    light: Literal["good", "poor", "dim", "faint", "none"]


class SceneCastMember(Value):
    character: UUID
    side: Side
    starts_hidden: bool
    place: UUID | None
    left_out: bool


class PreparedSceneRecord(Value):
    """They come in the GM's order."""

    record: Literal["prepared-scene"]
    id: UUID
    name: Name
    gm_notes: Notes
    read_aloud: Notes
    is_staged: bool
    deleted_at: AwareDatetime | None
    places: list[ScenePlace] = Field(max_length=MAX_PLACES)
    cast: list[SceneCastMember] = Field(max_length=4000)


class ConditionRecord(Value):
    """A condition, whether or not it still applies. They come in the order in which they landed."""

    record: Literal["condition"]
    character: UUID
    kind: Label
    label: Phrase = ""
    key: Phrase = ""
    amount: int = Field(default=0, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    seconds: Annotated[int, Field(ge=-(10**12), le=10**9)] | None
    source: Label = ""
    aim: Phrase = ""
    secret: bool = False
    suppression_count: Number = Field(description="The condition applies only while this is 0.")
    anchor: Number | None = Field(description="The place of the maintained power that upholds it.")


class EncounterRecord(Value):
    record: Literal["encounter"]
    turn_order: TurnOrder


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


class HandoutPictureRecord(Value):
    record: Literal["handout-picture"]
    entry: Number = Field(description="The place of its handout.")
    webp: Base64Bytes


class DossierNoteRecord(Value):
    """A player's own note. The rest of a dossier is in the log."""

    record: Literal["dossier-note"]
    character: UUID
    subject: UUID | Literal[""] = Field(description="A character, who may since have been cleared away, or none.")
    subject_name: Label
    text: Notes
    author: UUID | None = Field(description="The member who last changed it.")


class RecapRecord(Value):
    record: Literal["recap"]
    heading: Number | None = Field(description="The place of its evening's entry. Null before the first evening.")
    draft: Notes
    published: Notes = Field(description="What players can read. Empty if it is not published.")


class JournalNoteRecord(Value):
    record: Literal["journal-note"]
    heading: Number | None = Field(description="As in a recap.")
    author: UUID
    text: Notes


class EndRecord(Value):
    """The last line. A file without it has been cut short."""

    record: Literal["end"]


# In the order in which a file holds them.
RECORD_TYPES: dict[str, type[Value]] = {
    "member": MemberRecord,
    "character": CharacterRecord,
    "invention": InventionRecord,
    "prepared-scene": PreparedSceneRecord,
    "condition": ConditionRecord,
    "encounter": EncounterRecord,
    "entry": EntryRecord,
    "pending": PendingRecord,
    "handout-picture": HandoutPictureRecord,
    "dossier-note": DossierNoteRecord,
    "recap": RecapRecord,
    "journal-note": JournalNoteRecord,
    "end": EndRecord,
}


def _fields_but(record_type: type[Value], *others: str) -> tuple[str, ...]:
    return tuple(name for name in record_type.model_fields if name not in ("record", *others))


# The fields that are copied to and from the column of the same name as they are. To put a new column of that kind in
# the file, add it to its record above, with a default for the files that lack it.
CAMPAIGN_COLUMNS = _fields_but(CampaignHeader, "format", "version", "game", "gm")
MEMBER_COLUMNS = _fields_but(MemberRecord, "id")
CHARACTER_COLUMNS = _fields_but(
    CharacterRecord, "id", "sheet", "seat", "driver", "notes_left_by", "portrait", "secrets"
)
INVENTION_COLUMNS = _fields_but(InventionRecord, "seat")
SCENE_COLUMNS = _fields_but(PreparedSceneRecord, "id", "places", "cast")
PLACE_COLUMNS = _fields_but(ScenePlace, "id")
CAST_COLUMNS = _fields_but(SceneCastMember, "character", "place")
CONDITION_COLUMNS = _fields_but(ConditionRecord, "character", "anchor")
CONDITION_VERBS = ("started", "stopped", "aged")
EFFECT_COLUMNS = _fields_but(EffectRecord, *CONDITION_VERBS)
ENTRY_COLUMNS = _fields_but(EntryRecord, "author", "about", "concerns", "effects", "replaced_effects")
NOTE_COLUMNS = _fields_but(DossierNoteRecord, "character", "author")
PENDING_COLUMNS = _fields_but(PendingRecord, "author", "call", "dropped_by")


def columns_of(row_or_record: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row_or_record, name) for name in names}
