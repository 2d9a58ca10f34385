from typing import Any

from characters.binding import Rows
from characters.models import Ability, Character, Family, MorphStats
from rules.psimorphs.rankings import RANKINGS
from rules.psimorphs.sheet import Sheet

_STATS = {"level", "max_hp", "pools", "descriptions", *RANKINGS}


def _read(character: Character) -> dict[str, Any]:
    data = {name: getattr(character.morph, name) for name in _STATS}
    for row in character.abilities.all():
        data.setdefault(f"custom_{row.family}" if row.definition else row.family, []).append(
            row.definition or row.ability_id
        )
    return data


def _abilities(sheet: Sheet) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    for family in Family.values:
        rows += [{"family": family, "ability_id": id} for id in getattr(sheet, family)]
        for own in getattr(sheet, f"custom_{family}"):
            rows.append({"family": family, "ability_id": own.id, "definition": own.model_dump(mode="json")})
    return rows


def _write(character: Character, sheet: Sheet, old: Sheet | None) -> None:
    MorphStats(character=character, **sheet.model_dump(mode="json", include=_STATS)).save(force_insert=old is None)
    if old is None or _abilities(old) != _abilities(sheet):
        character.abilities.all().delete()
        Ability.objects.bulk_create(Ability(character=character, **row) for row in _abilities(sheet))


ROWS = Rows(("morph", "abilities"), _read, _write)
