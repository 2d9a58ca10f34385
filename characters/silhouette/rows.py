from typing import Any

from accounts.rows import update
from characters.binding import Rows
from characters.models import Character, Purchase, SilhouetteStats, Skill, Specialization, Trait
from rules.silhouette.sheet import Sheet
from rules.silhouette.skills import ATTRIBUTES

_STATS = ("style", "budget", "emergency_dice", "armor", "size", "protections", "boosters")
_PURCHASE = ("label", "xp", "cp", "sp", "before", "after", "refunded")


def _read(character: Character) -> dict[str, Any]:
    stats = character.silhouette
    return {name: getattr(stats, name) for name in _STATS} | {
        "attributes": {name: getattr(stats, name) for name in ATTRIBUTES if getattr(stats, name)},
        "skills": [
            {
                "id": row.skill_id,
                "name": row.name,
                "field": row.field,
                "attribute": row.attribute or None,
                "level": row.level,
                "complexity": row.complexity,
                "specializations": [specialization.name for specialization in row.specializations.all()],
            }
            for row in character.skills.all()
        ],
        "traits": [
            {"id": row.trait_id, "name": row.name, "points": row.points, "rating": row.rating, "skills": row.skills}
            for row in character.traits.all()
        ],
        "purchases": [{name: getattr(row, name) for name in _PURCHASE} for row in character.purchases.all()],
    }


def _stats(sheet: Sheet) -> dict[str, Any]:
    return sheet.model_dump(mode="json", include=set(_STATS)) | {name: sheet.rating(name) for name in ATTRIBUTES}


def _write(character: Character, sheet: Sheet, old: Sheet | None) -> None:
    if old is None:
        SilhouetteStats.objects.create(character=character, **_stats(sheet))
    elif _stats(old) != _stats(sheet):
        update(SilhouetteStats, character.pk, **_stats(sheet))
    for part in ("skills", "traits", "purchases"):
        if old and getattr(old, part) != getattr(sheet, part):
            getattr(character, part).all().delete()
    if not old or old.skills != sheet.skills:
        rows = Skill.objects.bulk_create(
            Skill(
                character=character,
                skill_id=skill.id,
                attribute=skill.attribute or "",
                **skill.model_dump(include={"name", "field", "level", "complexity"}),
            )
            for skill in sheet.skills
        )
        Specialization.objects.bulk_create(
            Specialization(skill=row, name=name)
            for row, skill in zip(rows, sheet.skills, strict=True)
            for name in skill.specializations
        )
    if not old or old.traits != sheet.traits:
        Trait.objects.bulk_create(
            Trait(character=character, trait_id=trait.id, **trait.model_dump(mode="json", exclude={"id"}))
            for trait in sheet.traits
        )
    if not old or old.purchases != sheet.purchases:
        Purchase.objects.bulk_create(Purchase(character=character, **line.model_dump()) for line in sheet.purchases)


ROWS = Rows(("silhouette", "skills__specializations", "traits", "purchases"), _read, _write)
