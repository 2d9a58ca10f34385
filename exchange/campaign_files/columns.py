"""The fields of each record that are copied as they are, to and from the column of the same name.

To put a new column of that kind in the file, add it to its record, with a default for the files that lack it.
"""

from typing import Any

from exchange.campaign_files.log_records import EffectRecord, EntryRecord, PendingRecord
from exchange.campaign_files.records import (
    CampaignHeader,
    CharacterRecord,
    ConditionRecord,
    DossierNoteRecord,
    InventionRecord,
    MemberRecord,
    PreparedSceneRecord,
    SceneCastMember,
    ScenePlace,
)
from rules.values import Value


def _fields_but(record_type: type[Value], *others: str) -> tuple[str, ...]:
    return tuple(name for name in record_type.model_fields if name not in ("record", *others))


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
