"""The last step of the other services: writing a character that they have locked, and telling open screens."""

from typing import Any

from characters.access import CharacterAccess
from characters.models import Character
from characters.review import brought_from_elsewhere
from characters.services.notifications import announce_change
from characters.storage import store
from rules.sheets import Sheet


def save_columns(character: Character, **values: Any) -> None:
    for name, value in values.items():
        setattr(character, name, value)
    character.save(update_fields=list(values))
    announce_change(character)


def save_sheet(access: CharacterAccess, sheet: Sheet) -> CharacterAccess:
    """Returns the character as it now is."""
    character = access.character
    store(character, sheet)
    if character.seasoned and not brought_from_elsewhere(character.game, sheet, access.rules):
        save_columns(character, seasoned=False)
    announce_change(character)
    return CharacterAccess(character, access.viewer)
