"""A roster's secrets as a workbook, for a GM to fill in and import again."""

from io import BytesIO

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from campaigns.models import Campaign
from characters.secrets import secrets_by_ref

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_COLUMN_WIDTH, _TEXT_FORMAT = 30, "@"


def _rows(campaign: Campaign) -> list[list[str]]:
    layers, characters = campaign.game.layers, list(campaign.characters.in_play())
    secrets = secrets_by_ref([character.pk for character in characters])
    rows = [["Name", "Kind", *(layer.name for layer in layers)]]
    for character in characters:
        held = secrets[character.ref]
        rows.append([character.name, character.kind_name, *(held.get(layer.id, "") for layer in layers)])
    return rows


def secrets_workbook(campaign: Campaign) -> bytes:
    """Every cell is text, so that none is taken for a formula, a number or a date, now or once it is typed in."""
    workbook = Workbook()
    tab = workbook.worksheets[0]
    tab.title, tab.freeze_panes = "Secrets", "B2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, texts in enumerate(_rows(campaign), start=1):
        for column, text in enumerate(texts, start=1):
            cell = tab.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", text) or None)
            cell.data_type, cell.number_format, cell.alignment = "s", _TEXT_FORMAT, wrapped
            if row == 1:
                cell.font = Font(bold=True)
                tab.column_dimensions[cell.column_letter].width = _COLUMN_WIDTH
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()
