from characters.models.character import MAX_TAGS, TAG_LENGTH, Character, CharacterQuerySet, Portrait, Removal, Side
from characters.models.conditions import ConditionQuerySet, StoredCondition
from characters.models.library import Invention
from characters.models.psimorphs import Ability, Family, MorphStats
from characters.models.secrets import Secret
from characters.models.silhouette import ItemKind, Purchase, SilhouetteStats, Skill, Specialization, StoredItem, Trait

__all__ = [
    "MAX_TAGS",
    "TAG_LENGTH",
    "Ability",
    "Character",
    "CharacterQuerySet",
    "ConditionQuerySet",
    "Family",
    "Invention",
    "ItemKind",
    "MorphStats",
    "Portrait",
    "Purchase",
    "Removal",
    "Secret",
    "Side",
    "SilhouetteStats",
    "Skill",
    "Specialization",
    "StoredCondition",
    "StoredItem",
    "Trait",
]
