"""Between rows and the engine's frozen sheets."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from characters.models import Character, StoredCondition
from characters.psimorphs import rows as psi_morphs_rows
from characters.silhouette import rows as silhouette_rows
from rules import conditions as engine
from rules.actions import S
from rules.games import GAMES
from rules.places import POSITION
from rules.sheets import Sheet

_ROWS = {"silhouette": silhouette_rows, "psi-morphs": psi_morphs_rows}
_COLUMNS = ("name", "kind", "notes", "private_notes")
TALLIES = sorted(kind for game in GAMES.values() for kind in game.tallies)
CONDITION_COLUMNS = ("kind", "label", "key", "amount", "seconds", "source", "aim", "secret")


def _sheets_without_conditions(characters: Iterable[Character]) -> dict[UUID, Sheet]:
    by_game = defaultdict(list)
    for character in characters:
        by_game[character.game_id].append(character)
    sheets = {}
    for game_id, group in by_game.items():
        stats = _ROWS[game_id].read([character.pk for character in group])
        for character in group:
            columns = {name: getattr(character, name) for name in _COLUMNS}
            sheets[character.pk] = character.game.sheet_type.read(
                columns | stats[character.pk] | {"ref": character.ref}
            )
    return sheets


_LIVE = StoredCondition.objects.live().values_list("character", "id", "anchor", *CONDITION_COLUMNS)


def live_conditions(ids: Iterable[UUID], *, itemised: bool = False) -> defaultdict[UUID, list[engine.Condition]]:
    """Tallies, such as XP awards, come as one unlabelled condition that holds their sum, unless they are `itemised`."""
    rows: list[tuple[UUID, dict[str, Any]]] = []
    tallies: dict[tuple[Any, ...], dict[str, Any]] = {}
    for character_id, id, anchor, *values in _LIVE.filter(character__in=list(ids)):
        row = dict(zip(CONDITION_COLUMNS, values, strict=True), id=id, upheld=anchor is not None)
        if row["kind"] in TALLIES and not itemised:
            row["label"] = ""
            first = tallies.setdefault((character_id, row["kind"], row["key"]), row)
            if first is not row:
                first["amount"] += row["amount"]
                continue
        rows.append((character_id, row))
    held = defaultdict[UUID, list[engine.Condition]](list)
    for character_id, row in rows:
        held[character_id].append(engine.Condition.model_construct(**row))
    return held


def load(characters: Iterable[Character]) -> dict[str, Sheet]:
    """Sheets by ref, with their conditions and drivers, in the same few queries however many there are."""
    asked = {character.pk: character for character in characters}
    drivers = {character.driver_id for character in asked.values() if character.driver_id} - set(asked)
    everyone = asked | (Character.objects.in_bulk(drivers) if drivers else {})
    held = live_conditions(everyone)
    sheets = {
        pk: sheet.with_conditions(tuple(held[pk]))
        for pk, sheet in _sheets_without_conditions(everyone.values()).items()
    }
    loaded = {}
    for pk, character in asked.items():
        driver = everyone.get(character.driver_id) if character.driver_id else None
        loaded[character.ref] = (
            sheets[pk].but(driver=sheets[driver.pk]) if driver and not driver.deleted_at else sheets[pk]
        )
    return loaded


def load_one(character: Character) -> Sheet:
    return load([character])[character.ref]


def load_to_take_away(character: Character) -> Sheet:
    """The sheet for a file or a copy: with each XP award, under its table's style, and tied to that table no more."""
    sheet = _sheets_without_conditions([character])[character.pk]
    sheet = sheet.with_conditions(tuple(live_conditions([character.pk], itemised=True)[character.pk]))
    if character.campaign:
        sheet = character.game.under_rules(sheet, character.campaign.rules)
    return without_table_state(sheet)


def _copy_columns(sheet: Sheet, character: Character) -> None:
    for name in _COLUMNS:
        setattr(character, name, getattr(sheet, name))


def store_new(pairs: Sequence[tuple[Character, Sheet]]) -> None:
    """Inserts unsaved characters with their sheets, but no conditions, in a few queries however many there are."""
    by_game = defaultdict(list)
    for character, sheet in pairs:
        _copy_columns(sheet, character)
        by_game[character.game_id].append((character, sheet))
    Character.objects.bulk_create(character for character, _ in pairs)
    for game_id, group in by_game.items():
        _ROWS[game_id].insert(group)


def store(character: Character, sheet: Sheet) -> None:
    """Writes all of the sheet but its conditions."""
    _copy_columns(sheet, character)
    character.save(update_fields=_COLUMNS)
    _ROWS[character.game_id].update(character, sheet)


def condition_row(character_id: UUID | str, condition: engine.Condition, **more: Any) -> StoredCondition:
    return StoredCondition(
        character_id=character_id, **{name: getattr(condition, name) for name in CONDITION_COLUMNS} | more
    )


def without_table_state(sheet: S) -> S:
    """The sheet less what ties it to one table: its driver, encounter and place, and all that concerns others."""
    kept = tuple(
        condition.but(source="", id=0)
        for condition in sheet.conditions
        if not (condition.upheld or condition.aim or condition.kind in (engine.ENCOUNTER, engine.ACTED, POSITION))
    )
    return sheet.with_conditions(kept).but(ref="", driver=None)


def without_secrets(sheet: S) -> S:
    return sheet.with_conditions(tuple(c for c in sheet.conditions if not c.secret)).but(private_notes="")
