"""The filled cells of a spreadsheet, whichever kind of file held them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from rules.errors import RulesError

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5000, 200, 20_000
MAX_TEXT = 2_100_000  # letters, in all the cells together
TOO_MANY_ROWS = f"That has more than {MAX_ROWS:,} rows. Import it in parts."
TOO_MANY_CELLS = f"That has more than {MAX_CELLS:,} filled cells. Import it in parts."


class Cell(NamedTuple):
    row: int  # rows and columns count from 1
    column: int
    text: str
    fault: str = ""  # why `text` cannot be trusted, such as an error in a formula
    is_date: bool = False

    @property
    def place(self) -> str:
        return f"row {self.row}, column {get_column_letter(self.column)}"


@dataclass
class Tab:
    """One tab of a workbook, or the whole of a CSV file, which has no title."""

    title: str = ""
    cells: list[Cell] = field(default_factory=list)


@dataclass
class Spreadsheet:
    tabs: list[Tab] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cell_count: int = 0
    text_length: int = 0

    def add(self, tab: Tab, cell: Cell) -> None:
        """Every cell comes in here, so that reading stops as soon as a limit is passed."""
        self.cell_count += 1
        self.text_length += len(cell.text)
        if cell.row > MAX_ROWS:
            raise RulesError(TOO_MANY_ROWS)
        if cell.column > MAX_COLUMNS:
            raise RulesError(f"That has more than {MAX_COLUMNS} columns.")
        if self.cell_count > MAX_CELLS:
            raise RulesError(TOO_MANY_CELLS)
        if self.text_length > MAX_TEXT:
            raise RulesError(f"That has more than {MAX_TEXT:,} letters of text. Import it in parts.")
        tab.cells.append(cell)


def listed(items: list[str], most: int = 10) -> str:
    """A list for a note, cut short if it is long."""
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most:,} more"
    return ", ".join(items)
