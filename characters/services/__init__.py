"""Every write to a character, each in one transaction."""

from characters.services.adding import (
    MAX_ROSTER,
    character_bring,
    character_create,
    character_duplicate,
    character_seat,
    characters_create,
    names_at_table,
    npcs_add,
)
from characters.services.approval import character_make_ready, character_reopen, problem_waive
from characters.services.editing import sheet_change
from characters.services.experience import purchase_make, purchase_refund
from characters.services.managing import character_delete, character_restore, character_update
from characters.services.notifications import character_leaving_play

__all__ = [
    "MAX_ROSTER",
    "character_bring",
    "character_create",
    "character_delete",
    "character_duplicate",
    "character_leaving_play",
    "character_make_ready",
    "character_reopen",
    "character_restore",
    "character_seat",
    "character_update",
    "characters_create",
    "names_at_table",
    "npcs_add",
    "problem_waive",
    "purchase_make",
    "purchase_refund",
    "sheet_change",
]
