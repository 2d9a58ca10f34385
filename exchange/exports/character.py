"""A character as its own file."""

import json

from characters.storage import without_table_state
from rules.games import write_sheet
from rules.sheets import Sheet


def character_text(sheet: Sheet) -> str:
    return json.dumps(write_sheet(without_table_state(sheet)), indent=1, ensure_ascii=False) + "\n"
