"""What is about a character and not on its sheet: who sees it, who plays it, and whether it is in play."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.access import CharacterAccess
from characters.models import Character
from characters.services.notifications import announce_change, character_leaving_play


def save_columns(character: Character, **values: Any) -> None:
    for name, value in values.items():
        setattr(character, name, value)
    character.save(update_fields=list(values))
    announce_change(character)


def private_notes_moved_to_gm(private_notes: str, gm_notes: str) -> dict[str, str]:
    """The columns' new values. A character's next player must not read what the last one wrote."""
    return {"private_notes": "", "gm_notes": "\n\n".join(filter(None, [gm_notes, private_notes]))}


@transaction.atomic
def character_update(*, access: CharacterAccess, **values: Any) -> None:
    access = access.locked()
    character = access.character
    in_play = not (character.archived or character.deleted_at)
    if access.viewer and in_play and (values.get("archived") or values.get("deleted_at")):
        character_leaving_play.send(Character, character=character, viewer=access.viewer)
    if "seat" in values and values["seat"] != character.seat:
        values |= private_notes_moved_to_gm(character.private_notes, values.get("gm_notes", character.gm_notes))
    save_columns(character, **values)


def character_delete(*, access: CharacterAccess) -> None:
    character_update(access=access, deleted_at=timezone.now())


def character_restore(*, access: CharacterAccess) -> None:
    character_update(access=access, deleted_at=None)
