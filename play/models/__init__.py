from play.models.effects import ConditionChange, ConditionVerb, EffectStatus, StatusChange, StoredEffect
from play.models.encounters import Encounter, Participant
from play.models.entries import (
    BULK,
    FOLLOW_UPS,
    LEAVE_PLAY,
    RESULT,
    ROLLS,
    Audience,
    Entry,
    EntryQuerySet,
    Kind,
)
from play.models.pending import Pending, PendingRoller

__all__ = [
    "BULK",
    "FOLLOW_UPS",
    "LEAVE_PLAY",
    "RESULT",
    "ROLLS",
    "Audience",
    "ConditionChange",
    "ConditionVerb",
    "EffectStatus",
    "Encounter",
    "Entry",
    "EntryQuerySet",
    "Kind",
    "Participant",
    "Pending",
    "PendingRoller",
    "StatusChange",
    "StoredEffect",
]
