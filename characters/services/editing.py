"""Changing a sheet in the builder."""

from django.db import transaction

from characters.access import CharacterAccess
from characters.services.notifications import announce_change
from characters.storage import store
from rules.errors import Refused
from rules.sheets import ON, Fields, Sheet
from rules.values import NAME_LENGTH


def save_sheet(access: CharacterAccess, sheet: Sheet) -> CharacterAccess:
    """Stores the sheet of a locked character, and returns the character as it now is."""
    store(access.character, sheet)
    announce_change(access.character)
    return CharacterAccess(access.character, access.viewer)


def _in_words(value: str) -> str:
    if not value:
        return "nothing"
    if value == ON:
        return "yes"
    return "something else" if len(value) > NAME_LENGTH else f"“{value}”"


@transaction.atomic
def sheet_change(*, access: CharacterAccess, changes: Fields, was: str | None) -> CharacterAccess:
    """The first of `changes` is the field that the user set. `was` is what their page showed, or None if it is new."""
    access = access.locked()
    game = access.character.game
    path, value = next(iter(changes.items()))
    for changed_path in changes:
        if reason := access.why_locked(changed_path):
            raise Refused(reason)
    stored = game.fields(access.sheet).get(path, "")
    if was is None and stored:
        raise Refused("That is already on the sheet.")
    if was is not None and stored not in (was.replace("\r\n", "\n"), value):
        raise Refused(f"Not saved: this was changed elsewhere, to {_in_words(stored)}.")
    edited = game.edit(access.sheet, changes)
    if not access.is_gm and edited == game.as_npc(edited) and access.sheet != game.as_npc(access.sheet):
        raise Refused("Only a GM can do without a budget.")
    if value.strip() not in ("", "0") and path not in game.fields(edited):
        raise Refused("What this belongs to is not on the sheet. Add that first.")
    return save_sheet(access, edited)
