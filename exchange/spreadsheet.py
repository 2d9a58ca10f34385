"""Reading a roster from CSV, xlsx or pasted cells, one character a row. It needs no Django."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from rules.columns import Column
from rules.errors import RulesError
from rules.games import GAMES, AnyGame
from rules.sheets import Fields
from rules.values import slug, unknown

MAX_BYTES, MAX_UNPACKED = 2 << 20, 30 << 20
MAX_CHARACTERS, MAX_ROWS, MAX_COLUMNS = 500, 5000, 200
Rows = list[list[str]]


@dataclass
class Roster:
    sheets: list[Any] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _cells(rows: Iterable[Sequence[Any]]) -> Rows:
    table = [["" if cell is None else str(cell).strip() for cell in row] for row in islice(rows, MAX_ROWS + 1)]
    if len(table) > MAX_ROWS and any(table[-1]):
        raise RulesError(f"That has more than {MAX_ROWS:,} rows. The limit is {MAX_CHARACTERS} characters.")
    return table


def _workbook(content: bytes) -> list[Rows]:
    try:
        if sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED:
            raise RulesError(f"That workbook unpacks to more than {MAX_UNPACKED >> 20} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [_cells(tab.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True)) for tab in book.worksheets[:10]]
    except (BadZipFile, KeyError, ValueError, SyntaxError, OSError, TypeError):
        raise RulesError("That is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV.") from None


def _texts(text: str) -> list[Rows]:
    """The text as each separator would have it."""
    try:
        return [
            _cells(csv.reader(io.StringIO(text, newline=None), delimiter=mark, skipinitialspace=True))
            for mark in ",;\t|"
        ]
    except csv.Error as error:
        raise RulesError(f"That cannot be read as CSV: {error}.") from None


def _header_at(rows: Rows) -> int | None:
    """The widest of the first rows that has a `name` cell, so that a title above it does no harm."""
    named = [n for n, row in enumerate(rows[:50]) if "name" in map(slug, row)]
    return max(named, key=lambda n: sum(map(bool, rows[n])), default=None)


def _is_stat(cells: list[str]) -> bool:
    return any(cells) and all(re.fullmatch(r"[-+−]?\d{0,2}", cell) for cell in cells)


def _columns(game: AnyGame, headings: list[str], number: int, body: Rows, roster: Roster) -> dict[int, Column]:
    """An unknown column that looks like a misspelt one or a stat is an error. Any other is left out, with a note."""
    columns: dict[int, Column] = {}
    for n, heading in enumerate(headings):
        column, place = game.layout.column(heading[:200]), f"Row {number}, column {get_column_letter(n + 1)}"
        if heading and not column:
            misspelt = get_close_matches(slug(heading[:60]), game.layout.headings, cutoff=0.75)
            if misspelt or _is_stat([row[n] for row in body if n < len(row)]):
                fault = unknown("column", heading, game.layout.headings)
                roster.errors.append(f"{place}: {fault}. Rename or remove it.")
            else:
                roster.notes.append(f"The column “{heading[:60]}” is not one of Psiweb's, and is left out.")
        elif column and column.id in [other.id for other in columns.values()]:
            roster.errors.append(f"{place}: “{heading}” repeats an earlier column.")
        elif column:
            columns[n] = column
    return columns


def _character(
    game: AnyGame, row: list[str], headings: list[str], columns: dict[int, Column], number: int, roster: Roster
) -> None:
    def fault(n: int, message: object) -> None:
        heading = f" ({headings[n]})" if n < len(headings) and headings[n] else ""
        roster.errors.append(f"Row {number}, column {get_column_letter(n + 1)}{heading}: {message}")

    faults, changes = len(roster.errors), dict[int, Fields]()
    for n, cell in enumerate(row):
        if cell and (n >= len(headings) or not headings[n]):
            fault(n, f"“{cell[:30]}” has no heading above it.")
        elif cell and n in columns:
            try:
                changes[n] = columns[n].read(cell)
            except RulesError as error:
                fault(n, error)
    given = {path: value for change in changes.values() for path, value in change.items()}
    name_at = next(n for n, column in columns.items() if column.id == "name")
    if "name" not in given:
        fault(name_at, "Give the character a name.")
    elif slug(given["name"]) in ("total", "totals", "sum", "subtotal", "grand-total"):
        fault(name_at, "This looks like a row of totals. Remove it, or give the character another name.")
    sheet = game.blank("?", game.rules_type(), given["kind"] if given.get("kind") in game.kinds else "")
    for n in sorted(changes, key=lambda n: columns[n].last):
        try:
            sheet = game.edit(sheet, changes[n])
            if columns[n].last and not set(changes[n]) <= set(game.fields(sheet)):
                raise RulesError("It needs a level in its skill.")
        except RulesError as error:
            fault(n, error)
    if len(roster.errors) == faults:
        roster.sheets.append(sheet)


def _roster(tables: list[Rows], game: AnyGame | None) -> Roster:
    found = [(rows, at) for rows in tables if (at := _header_at(rows)) is not None]
    if not found:
        raise RulesError("No header row was found. One of the first rows needs a cell that says “name”.")
    rows, at = max(found, key=lambda table: sum(map(bool, table[0][table[1]])))
    if any(any(row[MAX_COLUMNS:]) for row in rows):
        raise RulesError(f"That has more than {MAX_COLUMNS} columns.")
    headings, roster = rows[at][:MAX_COLUMNS], Roster()
    game = game or max(GAMES.values(), key=lambda game: sum(bool(game.layout.column(h[:200])) for h in headings))
    body = [
        (number, row) for number, row in enumerate(rows[at + 1 :], at + 2) if any(map(slug, row)) and row != rows[at]
    ]
    if not 0 < len(body) <= MAX_CHARACTERS:
        raise RulesError(f"That has {len(body):,} characters under its header. It takes from 1 to {MAX_CHARACTERS}.")
    columns = _columns(game, headings, at + 1, [row for _, row in body], roster)
    for number, row in body:
        _character(game, row, headings, columns, number, roster)
    return roster


def read_pasted(text: str, game: AnyGame) -> Roster:
    return _roster(_texts(text), game)


def read_roster(content: bytes, game: AnyGame | None = None) -> Roster:
    """With no game given, the headings say which it is."""
    if len(content) > MAX_BYTES:
        raise RulesError(f"A spreadsheet can be at most {MAX_BYTES >> 20} MB.")
    if content.startswith(b"PK\x03\x04"):
        return _roster(_workbook(content), game)
    text = from_bytes(content, threshold=1.0, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise RulesError("That is not text. Save it as xlsx or as CSV in UTF-8.")
    return _roster(_texts(str(text)), game)


def is_json(name: str, content: bytes) -> bool:
    """By its name, or failing that by how it starts."""
    suffix = name.lower().rpartition(".")[2]
    if suffix in ("json", "csv", "tsv", "xlsx"):
        return suffix == "json"
    return content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in (b"{", b"[")
