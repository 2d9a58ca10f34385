"""A Silhouette sheet as rows."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import F, Q

from characters.child_rows import refuse_repeats, sync_children
from characters.models import Character, Purchase, SilhouetteStats, Skill, Specialization, StoredItem, Trait
from characters.silhouette import item_rows
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES

_STATS = ("style", "budget", "emergency_dice", "armor", "size", "protections", "boosters")
_SKILL = ("name", "field", "level", "complexity")
_TRAIT = ("name", "points", "rating", "skills", "note", "number")
_PURCHASE = ("label", "xp", "cp", "sp", "before", "after", "refunded")


_SKILL_ROWS = (
    Skill.objects.values("character", "skill_id", "attribute", *_SKILL, row=F("id"))
    .annotate(
        held=ArrayAgg("specializations__name", filter=Q(specializations__isnull=False), order_by="specializations__id")
    )
    .order_by("row")
)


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
    for skill in _SKILL_ROWS.filter(character__in=ids):
        sheets[skill["character"]]["skills"].append(
            {name: skill[name] for name in _SKILL}
            | {"id": skill["skill_id"], "attribute": skill["attribute"] or None, "specializations": skill["held"] or []}
        )
    for trait in Trait.objects.filter(character__in=ids):
        sheets[trait.character_id]["traits"].append(
            {name: getattr(trait, name) for name in _TRAIT} | {"id": trait.trait_id}
        )
    for purchase in Purchase.objects.filter(character__in=ids):
        sheets[purchase.character_id]["purchases"].append({name: getattr(purchase, name) for name in _PURCHASE})
    for character_id, kind, item in item_rows.read(ids):
        sheets[character_id].setdefault(kind, []).append(item)
    return sheets


def _stats(character: Character, sheet: Sheet) -> SilhouetteStats:
    ratings = {name: sheet.rating(name) for name in ATTRIBUTES}
    return SilhouetteStats(character=character, **sheet.model_dump(mode="json", include=set(_STATS)), **ratings)


def _skills(character: Character, sheet: Sheet) -> list[Skill]:
    refuse_repeats(sheet.name, "skill", [skill.key for skill in sheet.skills])
    return [
        Skill(
            character_id=character.pk,
            skill_id=skill.id,
            attribute=skill.attribute or "",
            **{name: getattr(skill, name) for name in _SKILL},
        )
        for skill in sheet.skills
    ]


def _specializations(saved_skills: Sequence[Skill], sheet: Sheet) -> list[Specialization]:
    rows = [
        Specialization(skill_id=row.pk, name=name)
        for row, skill in zip(saved_skills, sheet.skills, strict=True)
        for name in skill.specializations
    ]
    refuse_repeats(sheet.name, "specialization", [(row.skill_id, row.name) for row in rows])
    return rows


def _traits(character: Character, sheet: Sheet) -> list[Trait]:
    refuse_repeats(sheet.name, "perk or flaw", [(trait.key, trait.name) for trait in sheet.traits])
    return [
        Trait(character=character, trait_id=trait.id, **trait.model_dump(mode="json", include=set(_TRAIT)))
        for trait in sheet.traits
    ]


def _purchases(character: Character, sheet: Sheet) -> list[Purchase]:
    return [Purchase(character=character, **purchase.model_dump()) for purchase in sheet.purchases]


def insert(pairs: Sequence[tuple[Character, Sheet]]) -> None:
    SilhouetteStats.objects.bulk_create(_stats(character, sheet) for character, sheet in pairs)
    skills = [(_skills(character, sheet), sheet) for character, sheet in pairs]
    Skill.objects.bulk_create(row for rows, _ in skills for row in rows)
    Specialization.objects.bulk_create(row for rows, sheet in skills for row in _specializations(rows, sheet))
    Trait.objects.bulk_create(row for character, sheet in pairs for row in _traits(character, sheet))
    Purchase.objects.bulk_create(row for character, sheet in pairs for row in _purchases(character, sheet))
    StoredItem.objects.bulk_create(
        row for character, sheet in pairs for row in item_rows.unsaved_rows(character, sheet, {})
    )


def update(character: Character, sheet: Sheet) -> None:
    _stats(character, sheet).save()
    skills = sync_children(character.skills.all(), _skills(character, sheet), identity=("skill_id", "name", "field"))
    sync_children(
        Specialization.objects.filter(skill__character=character),
        _specializations(skills, sheet),
        identity=("skill_id", "name"),
    )
    sync_children(character.traits.all(), _traits(character, sheet), identity=("trait_id", "name", "number"))
    sync_children(character.purchases.all(), _purchases(character, sheet), identity=("label",))
    item_rows.update(character, sheet)
