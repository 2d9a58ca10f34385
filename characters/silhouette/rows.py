"""A Silhouette sheet as rows."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Q

from characters.child_rows import sync_children
from characters.models import Character, Purchase, SilhouetteStats, Skill, Specialization, Trait
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES

_STATS = ("style", "budget", "emergency_dice", "armor", "size", "protections", "boosters")
_SKILL = ("name", "field", "level", "complexity")
_TRAIT = ("name", "points", "rating", "skills")
_PURCHASE = ("label", "xp", "cp", "sp", "before", "after", "refunded")


def read(ids: Sequence[UUID]) -> dict[UUID, dict[str, Any]]:
    """Each character's part of its sheet, in the character format."""
    sheets: dict[UUID, dict[str, Any]] = {}
    for stats in SilhouetteStats.objects.filter(character__in=ids):
        sheets[stats.character_id] = {name: getattr(stats, name) for name in _STATS} | {
            "attributes": {name: getattr(stats, name) for name in ATTRIBUTES if getattr(stats, name)},
            "skills": [],
            "traits": [],
            "purchases": [],
        }
    held = ArrayAgg("specializations__name", filter=Q(specializations__isnull=False), order_by="specializations__id")
    for skill in Skill.objects.filter(character__in=ids).annotate(held=held).order_by("id"):
        sheets[skill.character_id]["skills"].append(
            {name: getattr(skill, name) for name in _SKILL}
            | {"id": skill.skill_id, "attribute": skill.attribute or None, "specializations": skill.held or []}
        )
    for trait in Trait.objects.filter(character__in=ids):
        sheets[trait.character_id]["traits"].append(
            {name: getattr(trait, name) for name in _TRAIT} | {"id": trait.trait_id}
        )
    for purchase in Purchase.objects.filter(character__in=ids):
        sheets[purchase.character_id]["purchases"].append({name: getattr(purchase, name) for name in _PURCHASE})
    return sheets


def write(character: Character, sheet: Sheet, *, new: bool) -> None:
    stats = sheet.model_dump(mode="json", include=set(_STATS)) | {name: sheet.rating(name) for name in ATTRIBUTES}
    SilhouetteStats(character=character, **stats).save(force_insert=new)
    skills = sync_children(
        [] if new else character.skills.all(),
        [
            Skill(
                character=character,
                skill_id=skill.id,
                attribute=skill.attribute or "",
                **skill.model_dump(include=set(_SKILL)),
            )
            for skill in sheet.skills
        ],
        identity=("skill_id", "name", "field"),
    )
    sync_children(
        [] if new else Specialization.objects.filter(skill__character=character),
        [
            Specialization(skill=row, name=name)
            for row, skill in zip(skills, sheet.skills, strict=True)
            for name in skill.specializations
        ],
        identity=("skill_id", "name"),
    )
    sync_children(
        [] if new else character.traits.all(),
        [
            Trait(character=character, trait_id=trait.id, **trait.model_dump(mode="json", include=set(_TRAIT)))
            for trait in sheet.traits
        ],
        identity=("trait_id", "name"),
    )
    sync_children(
        [] if new else character.purchases.all(),
        [Purchase(character=character, **purchase.model_dump()) for purchase in sheet.purchases],
        identity=("label",),
    )
