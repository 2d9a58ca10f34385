"""Reading a table's lines as characters, with an error for each cell that is at fault."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from exchange.spreadsheets.cells import Cell
from exchange.spreadsheets.rosters import Roster, RosterCharacter, are_for_secrets_alone, sheet_from
from exchange.spreadsheets.tables import Line, Table
from rules.columns import Column, RosterLayout, is_none, is_number_or_none
from rules.errors import RulesError
from rules.games import AnyGame
from rules.sheets import Fields, HouseRules, Sheet
from rules.values import slug, unknown

MAX_CHARACTERS = 500
MAX_VALUES = 10_000  # names, attributes, skills, powers and so on, on all the sheets together
MAX_ERRORS, MAX_UNKNOWN_HEADINGS = 50, 200
_TOTALS = ("total", "totals", "sum", "subtotal", "grand-total")
_ROW_NUMBER_HEADINGS = ("", "no", "nr", "id", "number", "index")  # "#" has an empty slug


class TooManyErrors(Exception):
    pass


@dataclass(frozen=True)
class _Reading:
    """What one cell says of its character."""

    cell: Cell
    heading: str
    column: Column
    fields: Fields


def _joined(readings: list[_Reading]) -> Fields:
    return {path: value for reading in readings for path, value in reading.fields.items()}


class RosterReader:
    def __init__(self, game: AnyGame, rules: HouseRules, layout: RosterLayout, notes: list[str]) -> None:
        self.game, self.rules, self.layout = game, rules, layout
        self.roster = Roster(notes=list(notes))
        self.tab_title = ""  # of the tab being read, if the workbook has several
        self.unknown_headings = self.characters_seen = self.values_seen = 0

    def _in_tab(self, message: str) -> str:
        if self.tab_title:
            return f"Tab “{self.tab_title}”, {message}"
        return message[0].upper() + message[1:]

    def note(self, message: str) -> None:
        if self._in_tab(message) not in self.roster.notes:
            self.roster.notes.append(self._in_tab(message))

    def error(self, place: str, message: object) -> None:
        if len(self.roster.errors) == MAX_ERRORS:
            raise TooManyErrors
        self.roster.errors.append(self._in_tab(f"{place}: {message}"))

    def cell_error(self, cell: Cell, heading: str, message: object) -> None:
        self.error(f"{cell.place} ({heading[:60]})", message)

    def _leave_out_or_refuse(self, heading: Cell, cells: list[Cell]) -> None:
        """An unknown column that looks like a misspelt one or a stat is an error. Any other gets a note."""
        layout, name = self.layout, heading.text[:60]
        self.unknown_headings += 1
        if self.unknown_headings > MAX_UNKNOWN_HEADINGS:
            raise RulesError(f"That has more than {MAX_UNKNOWN_HEADINGS} columns that are not Psiweb's.")
        is_stat = cells and all(re.fullmatch(r"[-+−–]?\d{0,2}(/\d)?", cell.text) for cell in cells)
        if slug(name) in layout.derived:
            self.note(f"the column “{name}” is left out, as Psiweb works it out from the others.")
        elif slug(name) not in _ROW_NUMBER_HEADINGS and (
            is_stat or get_close_matches(slug(name), layout.headings, cutoff=0.75)
        ):
            self.error(heading.place, f"{unknown('column', name, layout.headings)}. Rename or remove it.")
        else:
            self.note(f"the column “{name}” is not one of Psiweb's, and is left out.")

    def _columns(self, table: Table) -> dict[int, Column]:
        columns: dict[int, Column] = {}
        # Beside a column that says just "name", one such as "Character" or "Enemy" is something else.
        has_plain_name = any(slug(cell.text[:60]) == "name" for cell in table.header.cells.values())
        for position, heading in table.header.cells.items():
            column = self.layout.column(heading.text)
            if column and column.id == "name" and has_plain_name and slug(heading.text) != "name":
                self.note(f"the column “{heading.text}” is left out, as another has the names.")
            elif column is None:
                cells = [line.cells[position] for line in table.lines if position in line.cells]
                self._leave_out_or_refuse(heading, cells)
            elif any(column.id == other.id for other in columns.values()):
                self.error(heading.place, f"“{heading.text}” repeats an earlier column.")
            else:
                columns[position] = column
        return columns

    def _readings(self, line: Line, table: Table, columns: dict[int, Column]) -> list[_Reading]:
        readings, given, header = [], Fields(), table.header
        for position, cell in line.cells.items():
            if position not in header.cells:
                self.error(
                    cell.place, f"“{cell.text[:30]}” has no heading {'beside' if table.by_columns else 'above'} it."
                )
            elif column := columns.get(position):
                heading = header.cells[position].text
                try:
                    fields = _read_cell(cell, column)
                    if any(given.get(path, value) != value for path, value in fields.items()):
                        raise RulesError("An earlier column gives this another value.")
                except RulesError as error:
                    self.cell_error(cell, heading, error)
                else:
                    given |= fields
                    readings.append(_Reading(cell, heading, column, fields))
        return sorted(readings, key=lambda reading: reading.column.builds_on_others)

    def _fault_in(self, readings: list[_Reading]) -> RulesError | None:
        try:
            sheet_from(self.game, _joined(readings), self.rules)
        except RulesError as error:
            return error
        return None

    def _sheet(self, readings: list[_Reading]) -> Sheet:
        """The sheet from the cells that it can hold. Each other cell is found by bisection, and gets an error."""
        kept = list(readings)
        while True:
            try:
                sheet = sheet_from(self.game, _joined(kept), self.rules)
                break
            except RulesError:
                at = bisect_left(range(len(kept)), True, key=lambda n: self._fault_in(kept[: n + 1]) is not None)
                self.cell_error(kept[at].cell, kept[at].heading, self._fault_in(kept[: at + 1]))
                del kept[at]
        dependent = [reading for reading in kept if reading.column.builds_on_others and reading.fields]
        on_sheet = self.game.fields(sheet) if dependent else {}
        for reading in dependent:
            if not reading.fields.keys() <= on_sheet.keys():
                self.cell_error(reading.cell, reading.heading, "It needs a level in its skill.")
        return sheet

    def _read_character(self, line: Line, table: Table, columns: dict[int, Column], name_at: int) -> None:
        self.characters_seen += 1
        if self.characters_seen > MAX_CHARACTERS:
            raise RulesError(f"That has too many characters. One import takes from 1 to {MAX_CHARACTERS}.")
        errors_before = len(self.roster.errors)
        readings = self._readings(line, table, columns)
        fields = _joined(readings)
        self.values_seen += len(fields)
        if self.values_seen > MAX_VALUES:
            raise RulesError(f"That has more than {MAX_VALUES:,} stats, skills and powers. Import it in parts.")
        name_heading = table.header.cells[name_at]
        if name_at not in line.cells:
            self.cell_error(table.empty_cell(line, name_at), name_heading.text, "Give the character a name.")
        elif slug(line.cells[name_at].text[:60]) in _TOTALS:
            message = "This looks like a row of totals. Remove it, or give the character another name."
            self.cell_error(line.cells[name_at], name_heading.text, message)
        sheet = self._sheet(readings)
        if len(self.roster.errors) == errors_before:
            is_only_named = are_for_secrets_alone(fields) or are_for_secrets_alone(c.id for c in columns.values())
            self.roster.characters.append(RosterCharacter(fields, sheet, is_only_named))

    def read_table(self, table: Table) -> list[Line]:
        """Returns the lines that it took for section titles."""
        columns = self._columns(table)
        name_at = next(position for position, column in columns.items() if column.id == "name")
        titles = []
        has_stats = has_stat_columns(columns.values())
        is_list_of_names = all(len(line.cells) == 1 for line in table.lines)
        for line in table.lines:
            # Without stats to lack, only capitals set a title apart from a character.
            if not is_list_of_names and _stands_alone(line, name_at) and (has_stats or line.first.text.isupper()):
                titles.append(line)
            else:
                self._read_character(line, table, columns, name_at)
        return titles


def _read_cell(cell: Cell, column: Column) -> Fields:
    if cell.fault:
        raise RulesError(cell.fault)
    if column.is_text:
        return column.read(cell.text)
    if cell.is_date:
        raise RulesError(
            f"The spreadsheet has made this a date, {cell.text}. Format the cell as text, and type it again."
        )
    return {} if is_none(cell.text) else column.read(cell.text)


def _stands_alone(line: Line, name_at: int) -> bool:
    """One cell of text with nothing beside it, no further along than the names."""
    cell = line.first
    return len(line.cells) == 1 and min(line.cells) <= name_at and not (cell.fault or is_number_or_none(cell.text))


def has_stat_columns(columns: Iterable[Column | None]) -> bool:
    return any(column and not column.is_text for column in columns)
