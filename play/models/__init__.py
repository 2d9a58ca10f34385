from play.models.dossiers import DossierNote, HandoutPicture
from play.models.effects import ConditionChange, ConditionVerb, EffectStatus, StatusChange, StoredEffect
from play.models.encounters import Encounter, Participant
from play.models.entries import (
    BULK,
    FOLLOW_UPS,
    LEAVE_PLAY,
    MIND_LINK,
    RESULT,
    ROLLS,
    STAGE_SCENE,
    Audience,
    Entry,
    EntryQuerySet,
    Kind,
)
from play.models.journal import JournalNote, Recap, Sitting
from play.models.pending import Pending, PendingRoller
from play.models.scenes import CastMember, Cover, Light, Place, PreparedScene

__all__ = [
    "BULK",
    "FOLLOW_UPS",
    "LEAVE_PLAY",
    "MIND_LINK",
    "RESULT",
    "ROLLS",
    "STAGE_SCENE",
    "Audience",
    "CastMember",
    "ConditionChange",
    "ConditionVerb",
    "Cover",
    "DossierNote",
    "EffectStatus",
    "Encounter",
    "Entry",
    "EntryQuerySet",
    "HandoutPicture",
    "JournalNote",
    "Kind",
    "Light",
    "Participant",
    "Pending",
    "PendingRoller",
    "Place",
    "PreparedScene",
    "Recap",
    "Sitting",
    "StatusChange",
    "StoredEffect",
]
