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
from characters.services.approval import (
    character_approve,
    character_make_ready,
    character_reopen,
    problem_waive,
    waiver_withdraw,
)
from characters.services.editing import Saved, removal_undo, sheet_change
from characters.services.experience import purchase_make, purchase_refund, refuse_debts
from characters.services.library import invention_create, invention_delete, invention_restore, invention_update
from characters.services.managing import character_delete, character_restore, character_update
from characters.services.notifications import characters_leaving_play
from characters.services.portraits import portrait_replace
from characters.services.secrets import secret_set, secrets_prepare
from characters.services.several import (
    characters_archive,
    characters_delete,
    characters_restore,
    characters_set_visibility,
    characters_tag,
    characters_untag,
)

__all__ = [
    "MAX_ROSTER",
    "Saved",
    "character_approve",
    "character_bring",
    "character_create",
    "character_delete",
    "character_duplicate",
    "character_make_ready",
    "character_reopen",
    "character_restore",
    "character_seat",
    "character_update",
    "characters_archive",
    "characters_create",
    "characters_delete",
    "characters_leaving_play",
    "characters_restore",
    "characters_set_visibility",
    "characters_tag",
    "characters_untag",
    "invention_create",
    "invention_delete",
    "invention_restore",
    "invention_update",
    "names_at_table",
    "npcs_add",
    "portrait_replace",
    "problem_waive",
    "purchase_make",
    "purchase_refund",
    "refuse_debts",
    "removal_undo",
    "secret_set",
    "secrets_prepare",
    "sheet_change",
    "waiver_withdraw",
]
