"""Finding the tables among a tab's cells: their headers, and which way they run."""

from collections import defaultdict
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from exchange.spreadsheets.cells import Cell, Tab
from rules.columns import RosterLayout, is_name_heading, is_number_or_none

_LINE_DRAWING = " -–—=_`~*+|:"


@dataclass
class Line:
    """A row, or a column where characters run across the tab. Its cells are keyed by their position along it."""

    label: str
    cells: dict[int, Cell]

    @property
    def first(self) -> Cell:
        return self.cells[min(self.cells)]


@dataclass
class Table:
    header: Line
    by_columns: bool
    lines: list[Line] = field(default_factory=list)

    def empty_cell(self, line: Line, position: int) -> Cell:
        return Cell(position, line.first.column, "") if self.by_columns else Cell(line.first.row, position, "")


@dataclass
class Tables:
    tables: list[Table]
    before_header: list[Line]
    score: int = 0  # of the best header: the headings that are known, less those that are not


def _lines(tab: Tab, *, by_columns: bool) -> list[Line]:
    """Without the lines that are only drawn, such as a row of dashes."""
    grouped = defaultdict[int, dict[int, Cell]](dict)
    for cell in sorted(tab.cells):
        if by_columns:
            grouped[cell.column][cell.row] = cell
        else:
            grouped[cell.row][cell.column] = cell
    return [
        Line(f"column {get_column_letter(number)}" if by_columns else f"row {number}", cells)
        for number, cells in sorted(grouped.items())
        if any(cell.text.strip(_LINE_DRAWING) for cell in cells.values())
    ]


def _known_headings(line: Line, layout: RosterLayout) -> int:
    """How many of the line's cells are headings, or 0 if none of them heads the names."""
    if not any(is_name_heading(cell.text) for cell in line.cells.values()):
        return 0
    return sum(layout.column(cell.text) is not None for cell in line.cells.values())


def _tables(lines: list[Line], layout: RosterLayout, *, by_columns: bool) -> Tables:
    known = [_known_headings(line, layout) for line in lines]
    # A title can say "Name" too, so that heading alone makes a header only where there is no better one.
    needed = 2 if by_columns or max(known, default=0) > 1 else 1
    found, scores = Tables([], []), []
    for line, count in zip(lines, known, strict=True):
        is_header = count >= needed
        if is_header and found.tables:
            repeats = _texts(line) == _texts(found.tables[-1].header)
            is_header = repeats or (count > 1 and not any(map(is_number_or_none, _texts(line))))
        if is_header:
            if found.tables and not found.tables[-1].lines:  # it was the upper row of a header of two
                found.before_header.append(found.tables.pop().header)
            found.tables.append(Table(line, by_columns))
            scores.append(count - (len(line.cells) - count))
        elif found.tables:
            found.tables[-1].lines.append(line)
        else:
            found.before_header.append(line)
    found.score = max(scores, default=0)
    return found


def _texts(line: Line) -> list[str]:
    return [cell.text for cell in line.cells.values()]


def find_tables(tab: Tab, layout: RosterLayout) -> Tables:
    """Each header starts a table. Characters run down the tab, unless a column makes a better header than any row."""
    down = _tables(_lines(tab, by_columns=False), layout, by_columns=False)
    across = _tables(_lines(tab, by_columns=True), layout, by_columns=True)
    if any(table.lines for table in across.tables) and (not down.tables or across.score > down.score):
        return across
    return down
