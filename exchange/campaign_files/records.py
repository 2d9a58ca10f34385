"""The lines of a campaign file. It needs no Django.

Records name members, characters, scenes and their places by id. They name conditions, entries and effects by their
place among all those of the file, counted from 0. A field is named for the column that it fills.
"""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, Base64Bytes, Field

from exchange.campaign_files.field_types import GameId, Number, Side, Visibility
from exchange.campaign_files.log_records import EntryRecord, PendingRecord
from rules.conditions import MAX_AMOUNT
from rules.places import MAX_PLACES
from rules.turn_order import TurnOrder
from rules.values import Label, Name, Notes, Phrase, Value

Metres = Annotated[float, Field(ge=-100_000, le=100_000)]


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


class SittingRecord(Value):
    record: Literal["sitting"]
    heading: Number | None = Field(description="As in a recap.")
    member: UUID = Field(description="Who had the table open while that evening was played.")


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
    "sitting": SittingRecord,
    "end": EndRecord,
}
