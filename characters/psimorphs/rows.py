"""A Psi Morphs sheet as rows."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from characters.child_rows import refuse_repeats, sync_children
from characters.models import Ability, Character, Family, MorphStats
from rules.psimorphs.rankings import RANKINGS
from rules.psimorphs.sheet import Sheet

_STATS = {"level", "max_hp", "pools", "science_names", "descriptions", *RANKINGS}


def read(ids: Sequence[UUID]) -> dict[UUID, dict[str, Any]]:
    """Each character's part of its sheet, in the character format."""
    sheets = {
        stats.character_id: {name: getattr(stats, name) for name in _STATS}
        for stats in MorphStats.objects.filter(character__in=ids)
    }
    for ability in Ability.objects.filter(character__in=ids):
        key = f"custom_{ability.family}" if ability.definition else ability.family
        sheets[ability.character_id].setdefault(key, []).append(ability.definition or ability.ability_id)
    return sheets


def _stats(character: Character, sheet: Sheet) -> MorphStats:
    return MorphStats(character=character, **sheet.model_dump(mode="json", include=_STATS))


def _abilities(character: Character, sheet: Sheet) -> list[Ability]:
    abilities = []
    for family in Family.values:
        for id in getattr(sheet, family):
            abilities.append(Ability(character=character, family=family, ability_id=id))
        for custom in getattr(sheet, f"custom_{family}"):
            definition = custom.model_dump(mode="json")
            abilities.append(Ability(character=character, family=family, ability_id=custom.id, definition=definition))
    refuse_repeats(sheet.name, "science or discipline", [(row.family, row.ability_id) for row in abilities])
    return abilities


def insert(pairs: Sequence[tuple[Character, Sheet]]) -> None:
    MorphStats.objects.bulk_create(_stats(character, sheet) for character, sheet in pairs)
    Ability.objects.bulk_create(row for character, sheet in pairs for row in _abilities(character, sheet))


def update(character: Character, sheet: Sheet) -> None:
    _stats(character, sheet).save()
    sync_children(character.abilities.all(), _abilities(character, sheet), identity=("family", "ability_id"))
