"""Reading a roster from CSV, xlsx or pasted cells. It needs no Django.

Every filled cell ends up on a sheet, in an error, or in a note that says what was left out.
"""

from collections.abc import Iterable, Sequence

from exchange.spreadsheets.cells import Spreadsheet, listed
from exchange.spreadsheets.roster_reader import (
    MAX_CHARACTERS,
    MAX_ERRORS,
    RosterReader,
    TooManyErrors,
    has_stat_columns,
)
from exchange.spreadsheets.rosters import Roster, with_secrets_joined
from exchange.spreadsheets.tables import Line, Table, find_tables
from exchange.spreadsheets.text import read_csv, read_text
from exchange.spreadsheets.xlsx import read_xlsx
from rules.columns import Column
from rules.errors import RulesError
from rules.games import GAMES, AnyGame
from rules.secret_columns import is_secret
from rules.sheets import HouseRules
from rules.values import Value

MAX_BYTES = 2 << 20


def _quoted(line: Line) -> str:
    return f"{line.label} (“{line.first.text[:40]}”)"


def _header_columns(tables: list[Table], game: AnyGame) -> list[Column | None]:
    """None stands for a heading that the game does not have."""
    return [game.layout.column(cell.text) for table in tables for cell in table.header.cells.values()]


def _has_secrets(columns: Iterable[Column | None]) -> bool:
    return any(column and is_secret(column.id) for column in columns)


def _read_roster(spreadsheet: Spreadsheet, game: AnyGame, rules: HouseRules | None, library: Sequence[Value]) -> Roster:
    reader = RosterReader(game, rules or game.rules_type(), game.layout_with(library), spreadsheet.notes)
    tabs = [(tab, find_tables(tab, game.layout)) for tab in spreadsheet.tabs if tab.cells]
    if not any(found.tables for _, found in tabs):
        missing = "No header row was found. It needs a cell that says “name”."
        raise RulesError(" ".join([missing, *spreadsheet.notes]))
    some_tab_has_stats = any(has_stat_columns(_header_columns(found.tables, game)) for _, found in tabs)
    rosters = []
    for tab, found in tabs:
        columns = _header_columns(found.tables, game)
        if not found.tables:
            reader.note(f"the tab “{tab.title}” has no header that says “name”, and is left out.")
        elif some_tab_has_stats and None in columns and not (has_stat_columns(columns) or _has_secrets(columns)):
            reader.note(f"the tab “{tab.title}” has no column of a character's stats, and is left out.")
        else:
            rosters.append((tab, found))
    try:
        for tab, found in rosters:
            reader.tab_title = tab.title if len(tabs) > 1 else ""
            if found.tables[0].by_columns:
                reader.note("each column is read as one character.")
            if found.before_header:
                reader.note(f"left out, as it comes before the header: {listed([*map(_quoted, found.before_header)])}.")
            if titles := [title for table in found.tables for title in reader.read_table(table)]:
                reader.note(
                    f"taken for section titles, and left out: {listed([*map(_quoted, titles)], MAX_CHARACTERS)}. "
                    "To import one as a character, give it a number or a dash in any column."
                )
    except TooManyErrors:
        reader.roster.errors.append(f"Reading stopped after these {MAX_ERRORS} errors.")
    roster = reader.roster
    if not (roster.characters or roster.errors):
        raise RulesError(" ".join(["That has no characters under its header.", *roster.notes]))
    roster.characters = with_secrets_joined(roster.characters)
    return roster


def _is_heading(text: str) -> bool:
    return any(game.layout.column(text) for game in GAMES.values())


def _likeliest_game(spreadsheet: Spreadsheet) -> AnyGame:
    def headings_known(game: AnyGame) -> int:
        tables = [table for tab in spreadsheet.tabs for table in find_tables(tab, game.layout).tables]
        return sum(column is not None for column in _header_columns(tables, game))

    return max(GAMES.values(), key=headings_known)


def read_pasted(text: str, game: AnyGame, rules: HouseRules | None = None, library: Sequence[Value] = ()) -> Roster:
    return _read_roster(read_text(text, "\t,;|", _is_heading), game, rules, library)


def read_roster(
    content: bytes, game: AnyGame | None = None, rules: HouseRules | None = None, library: Sequence[Value] = ()
) -> Roster:
    """With no game given, the headings say which it is."""
    if not content:
        raise RulesError("That file is empty.")
    if len(content) > MAX_BYTES:
        raise RulesError(f"A spreadsheet can be at most {MAX_BYTES >> 20} MB.")
    spreadsheet = read_xlsx(content) if content.startswith(b"PK\x03\x04") else read_csv(content, _is_heading)
    return _read_roster(spreadsheet, game or _likeliest_game(spreadsheet), rules, library)


def is_json(name: str, content: bytes) -> bool:
    """By its name, or failing that by how it starts."""
    suffix = name.lower().rpartition(".")[2]
    if suffix in ("json", "csv", "tsv", "xlsx"):
        return suffix == "json"
    return content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in (b"{", b"[")
