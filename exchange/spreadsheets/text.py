"""The cells of a CSV file, or of text pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable

from bs4 import UnicodeDammit

from exchange.spreadsheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_MANY_CELLS,
    TOO_MANY_ROWS,
    Cell,
    Spreadsheet,
    Tab,
    listed,
)
from rules.errors import RulesError

_MAX_QUOTE_MARKS = 2 * 500 * MAX_COLUMNS  # some programs quote every cell, the empty ones too
_SAMPLE_LINES, _SAMPLE_LINE_LENGTH = 60, 500


def _likeliest_separator(text: str, separators: str, is_heading: Callable[[str], bool]) -> str:
    """The one that cuts the most headings out of the first lines. Of equals, the first."""
    lines = [line[:_SAMPLE_LINE_LENGTH] for line in text.lstrip().split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]

    def headings_found(separator: str) -> int:
        pieces = {piece.strip(' "') for line in lines if separator in line for piece in line.split(separator)}
        return sum(map(is_heading, pieces))

    return max(separators, key=headings_found)


def _swallows_rows(quoted: str, separator: str) -> bool:
    """Whether text between two quote marks is really several rows, as between `"Never again` and a later `6"`."""
    _, _, later_lines = quoted.partition("\n")
    if separator == "\t":
        return separator in later_lines
    # Prose has commas too, but its lines do not begin as rows do: with a name, and a small number between two marks.
    mark = re.escape(separator)
    return bool(re.search(rf"^[^{mark}\n:]++{mark}++[+-]?\d{{1,2}}{mark}", later_lines, re.MULTILINE))


def _with_stray_quotes_escaped(text: str, separator: str) -> tuple[str, list[str]]:
    """Returns the text as valid CSV, and the cells that were mended.

    Spreadsheets put a cell that merely starts with a quote mark on the clipboard as it is. A CSV reader would take the
    mark for the start of a quoted cell, which then runs on over the rows below.
    """
    mark = re.escape(separator)
    starts_with_quote = re.compile(rf'(?<![^{mark}\n]) *+"[^{mark}\n]*')
    quoted_cell = re.compile(rf' *+("(?:[^"]++|"")*+") *+(?![^{mark}\n])')
    pieces, strays, position = [], [], 0
    while cell := starts_with_quote.search(text, position):
        pieces.append(text[position : cell.start()])
        quoted = quoted_cell.match(text, cell.start())
        if quoted and not _swallows_rows(quoted[1], separator):
            pieces.append(quoted[1])
            position = quoted.end()
        else:
            strays.append(cell[0].strip())
            pieces.append('"' + strays[-1].replace('"', '""') + '"')
            position = cell.end()
    return "".join([*pieces, text[position:]]), strays


def read_text(text: str, separators: str, is_heading: Callable[[str], bool]) -> Spreadsheet:
    if text.count('"') > _MAX_QUOTE_MARKS:
        raise RulesError(TOO_MANY_CELLS)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    separator = _likeliest_separator(text, separators, is_heading)
    text, strays = _with_stray_quotes_escaped(text.rstrip(f"{separator} \n"), separator)
    tab = Tab()
    spreadsheet = Spreadsheet([tab])
    if strays:
        cells = listed([f"‘{stray[:30]}’" for stray in strays])
        spreadsheet.notes.append(f"A quote mark that does not enclose its cell is kept as text: {cells}.")
    try:
        for row, texts in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
            if row > MAX_ROWS:
                raise RulesError(TOO_MANY_ROWS)
            for column, cell_text in enumerate(texts, 1):
                if cell_text and not cell_text.isspace():
                    spreadsheet.add(tab, Cell(row, column, cell_text.strip()))
    except csv.Error as error:
        raise RulesError(f"That cannot be read as CSV: {error}.") from None
    return spreadsheet


def read_csv(content: bytes, is_heading: Callable[[str], bool]) -> Spreadsheet:
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or "\0" in text:
        raise RulesError("That is not text that Psiweb can read. Save it as xlsx, or as CSV in UTF-8.")
    spreadsheet = read_text(text, ",;\t|", is_heading)
    if not (decoded.original_encoding or "").startswith("utf"):
        spreadsheet.notes.append(
            f"The file is read as {decoded.original_encoding}. If its letters look wrong, save it as CSV in UTF-8."
        )
    return spreadsheet
