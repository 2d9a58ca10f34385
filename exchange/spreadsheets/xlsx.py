"""The cells of an xlsx workbook.

This runs openpyxl's reader a stage at a time, as neither mode of `load_workbook` will do. Read-only mode trusts the
size that a tab claims to have, and tells neither merged cells nor formulas that have no value. The ordinary mode builds
every cell of a merged range, however large.
"""

import io
import re
import warnings
import zlib
from datetime import date, time, timedelta
from itertools import product
from typing import IO, Any
from xml.etree.ElementTree import Element
from zipfile import BadZipFile, ZipFile

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import COL_TAG, FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from exchange.spreadsheets.cells import MAX_COLUMNS, Cell, Spreadsheet, Tab, listed
from rules.columns import is_number_or_none
from rules.errors import RulesError

MAX_UNPACKED, MAX_TABS = 10 << 20, 50
# Parsing time goes by the tag. A cell's tags count 1 each, and those that openpyxl makes objects of count more.
MAX_TAGS, _WEIGHT_OF_OTHER_TAGS = 70_000, 5
_MERGED_RANGE_TAG = f"{{{SHEET_MAIN_NS}}}mergeCell"
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*/>')  # Google Sheets writes 26,000 of these to a tab
_CELL_TAG = re.compile(rb"<(?:\w+:)?(?:row|c|v|f)[ >/]")
# What zipfile, the XML parser and openpyxl raise for a damaged file.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    SyntaxError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
)


class _MeteredArchive(ZipFile):
    """Counts each part as it is opened, and refuses the one that would take too long to parse."""

    unpacked = tags = 0

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        with super().open(name) as part:
            xml = part.read(MAX_UNPACKED + 1)
        self.unpacked += len(xml)
        if self.unpacked > MAX_UNPACKED:
            raise RulesError(f"That workbook unpacks to more than {MAX_UNPACKED >> 20} MB. Import it in parts.")
        xml = _EMPTY_CELL.sub(b"", xml)
        tags = xml.count(b"<") - xml.count(b"</")
        self.tags += max(tags, xml.count(b"=") // 4)
        if self.tags <= MAX_TAGS:
            self.tags += (_WEIGHT_OF_OTHER_TAGS - 1) * (tags - len(_CELL_TAG.findall(xml)))
        if self.tags > MAX_TAGS:
            raise RulesError(
                "That workbook has too many cells or too much formatting. Save the roster's tab as CSV, or paste it."
            )
        return io.BytesIO(xml)


def _has_no_stored_value(element: Element) -> bool:
    """A formula whose result is empty text does have one, and is marked as text."""
    if element.find(FORMULA_TAG) is None or element.findtext(VALUE_TAG):
        return False
    return element.get("t") != "str" or element.find(VALUE_TAG) is None


def _cell(element: Element, parsed: dict[str, Any]) -> Cell:
    row, column, value = parsed["row"], parsed["column"], parsed["value"]
    if _has_no_stored_value(element):
        fault = "This formula has no stored value. Open the workbook in a spreadsheet program and save it again."
        return Cell(row, column, f"={element.findtext(FORMULA_TAG)}", fault)
    if parsed["data_type"] == "e" and value:
        return Cell(row, column, value, f"This formula ends in the error {value}.")
    if isinstance(value, date | time | timedelta):
        return Cell(row, column, str(value).removesuffix(" 00:00:00"), is_date=True)
    if value is None:
        return Cell(row, column, "")
    return Cell(row, column, unescape(str(value)).replace("\r\n", "\n").replace("\r", "\n").strip())


def _fill_merged_ranges(spreadsheet: Spreadsheet, tab: Tab, ranges: list[str]) -> None:
    """A merged cell counts for each row that it covers. Only a number also counts for each column: text is a title."""
    filled = {(cell.row, cell.column): cell for cell in tab.cells}
    last_row = max((cell.row for cell in tab.cells), default=0)
    for reference in ranges:
        left, top, right, bottom = (bound or 0 for bound in range_boundaries(reference))
        if first := filled.get((top, left)):
            columns = range(left, right + 1) if is_number_or_none(first.text) else [left]
            for row, column in product(range(top, min(bottom, last_row) + 1), columns):
                if (row, column) == (top, left):
                    continue
                # LibreOffice can keep what a merge covered. Nobody sees it, so the merged value takes its place.
                spreadsheet.add(tab, first._replace(row=row, column=column))
    tab.cells = list({(cell.row, cell.column): cell for cell in tab.cells}.values())


def _read_tab(spreadsheet: Spreadsheet, title: str, source: IO[bytes], parser: WorkSheetParser) -> Tab:
    tab, merged_ranges, hidden_rows, hidden_columns = Tab(title), [], set(), set[int]()
    for _, element in iterparse(source):
        is_hidden = element.get("hidden") in ("1", "true")
        if element.tag == ROW_TAG:
            row, parsed_cells = parser.parse_row(element)
            for cell in map(_cell, element, parsed_cells):
                if cell.text:
                    spreadsheet.add(tab, cell)
            if is_hidden:
                hidden_rows.add(row)
            element.clear()
        elif element.tag == COL_TAG and is_hidden:
            first, last = max(1, int(element.attrib["min"])), min(MAX_COLUMNS, int(element.attrib["max"]))
            hidden_columns.update(range(first, last + 1))
        elif element.tag == _MERGED_RANGE_TAG:
            merged_ranges.append(element.attrib["ref"])
    _fill_merged_ranges(spreadsheet, tab, merged_ranges)
    hidden = [
        *(f"row {row}" for row in sorted(hidden_rows & {cell.row for cell in tab.cells})),
        *(f"column {get_column_letter(n)}" for n in sorted(hidden_columns & {cell.column for cell in tab.cells})),
    ]
    if hidden:
        spreadsheet.notes.append(f"Hidden in the tab “{title}”, and read like the rest: {listed(hidden)}.")
    return tab


def _read_workbook(content: bytes) -> Spreadsheet:
    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    reader.archive = archive = _MeteredArchive(io.BytesIO(content))
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    book: Any = reader.wb
    apply_stylesheet(archive, book)  # only a cell's style tells a date from a number
    if len(reader.parser.sheets) > MAX_TABS:
        raise RulesError(f"That workbook has more than {MAX_TABS} tabs.")
    spreadsheet = Spreadsheet()
    for sheet, part in reader.parser.find_sheets():
        title = sheet.name[:60]
        if sheet.state in ("hidden", "veryHidden"):
            spreadsheet.notes.append(f"The tab “{title}” is hidden, and is left out.")
        else:
            source = archive.open(part.target)
            parser = WorkSheetParser(
                source, reader.shared_strings, data_only=True, epoch=book.epoch, date_formats=book._date_formats
            )
            spreadsheet.tabs.append(_read_tab(spreadsheet, title, source, parser))
    if any("comment" in name.lower() for name in archive.namelist()):
        spreadsheet.notes.append("Comments on cells are left out. To keep one, put it in a column headed “notes”.")
    return spreadsheet


def read_xlsx(content: bytes) -> Spreadsheet:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read_workbook(content)
    except _DAMAGE:
        raise RulesError("That is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV.") from None
