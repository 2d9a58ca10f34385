"""Between rows and the engine's frozen sheets."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.db.models import prefetch_related_objects

from accounts.rows import fetch, update
from characters.models import Character, Condition
from characters.psimorphs.rows import ROWS as PSI_MORPHS
from characters.silhouette.rows import ROWS as SILHOUETTE
from rules import conditions as engine

_ROWS = {"silhouette": SILHOUETTE, "psi-morphs": PSI_MORPHS}
_COLUMNS = ("name", "kind", "notes", "private_notes")
CONDITION_COLUMNS = ("kind", "label", "key", "amount", "seconds", "source", "aim", "secret")
_LIVE = f"""
    SELECT c.character_id, c.id, c.anchor_id, c.{", c.".join(CONDITION_COLUMNS)}
    FROM characters_condition c LEFT JOIN characters_condition a ON a.id = c.anchor_id
    WHERE c.character_id = ANY(%s) AND c.stops = 0 AND (c.seconds IS NULL OR c.seconds > 0)
        AND (a.id IS NULL OR a.stops = 0 AND (a.seconds IS NULL OR a.seconds > 0))
    ORDER BY c.landed_at, c.id
"""


@lru_cache(maxsize=20_000)
def _remembered(stamp: UUID) -> list[Any]:
    """Room for the sheet with this stamp. A stamp is random, so one from a rolled-back change never comes again."""
    return []


def _bare_sheets(characters: list[Character]) -> dict[UUID, Any]:
    slots = {character.pk: _remembered(character.stamp) for character in characters}
    for game_id, rows in _ROWS.items():
        # Copies, so that what is prefetched does not outlive this read.
        missing = [copy(c) for c in characters if c.game_id == game_id and not slots[c.pk]]
        prefetch_related_objects(missing, *rows.related)
        for character in missing:
            data = {name: getattr(character, name) for name in _COLUMNS} | rows.read(character)
            slots[character.pk].append(character.game.sheet_type.read(data | {"ref": character.ref}))
    return {pk: slot[0] for pk, slot in slots.items()}


def live_conditions(ids: Iterable[UUID]) -> defaultdict[UUID, list[engine.Condition]]:
    """Those that nothing has stopped, whose time has not run out, and whose anchor is likewise live."""
    held = defaultdict[UUID, list[engine.Condition]](list)
    for owner, id, anchor, *values in fetch(_LIVE, list(ids)):
        columns = dict(zip(CONDITION_COLUMNS, values, strict=True))
        held[owner].append(engine.Condition.model_construct(id=id, upheld=anchor is not None, **columns))
    return held


def load(characters: Iterable[Character]) -> dict[str, Any]:
    """Sheets by ref, with their conditions and drivers, in the same few queries however many there are."""
    asked = {character.pk: character for character in characters}
    drivers = {character.driver_id for character in asked.values() if character.driver_id} - set(asked)
    everyone = asked | (Character.objects.in_bulk(drivers) if drivers else {})
    held = live_conditions(everyone)
    sheets = {pk: sheet.under(tuple(held[pk])) for pk, sheet in _bare_sheets(list(everyone.values())).items()}
    loaded = {}
    for pk, character in asked.items():
        driver = everyone.get(character.driver_id) if character.driver_id else None
        loaded[character.ref] = (
            sheets[pk].but(driver=sheets[driver.pk]) if driver and not driver.deleted_at else sheets[pk]
        )
    return loaded


def load_one(character: Character) -> Any:
    return load([character])[character.ref]


def store(character: Character, sheet: Any, old: Any = None) -> None:
    """Writes all but the conditions. Without the `old` sheet, the character is new."""
    values = {name: getattr(sheet, name) for name in _COLUMNS} | {"stamp": uuid4()}
    for name, value in values.items():
        setattr(character, name, value)
    if old is None:
        character.save(force_insert=True)
    else:
        update(Character, character.pk, **values)
    _ROWS[character.game_id].write(character, sheet, old)
    _remembered(character.stamp).append(sheet.under(()).but(ref=character.ref, driver=None))


def condition_row(character_id: UUID | str, condition: engine.Condition, **more: Any) -> Condition:
    return Condition(character_id=character_id, **{name: getattr(condition, name) for name in CONDITION_COLUMNS} | more)


def portable(sheet: Any) -> Any:
    """The sheet less what ties it to one table: its driver, its encounter, and what others do to it or it to them."""
    kept = tuple(
        condition.but(source="", id=0)
        for condition in sheet.conditions
        if not (condition.upheld or condition.aim or condition.kind in (engine.ENCOUNTER, engine.ACTED))
    )
    return sheet.under(kept).but(ref="", driver=None)


def without_secrets(sheet: Any) -> Any:
    return sheet.under(tuple(c for c in sheet.conditions if not c.secret)).but(private_notes="")
