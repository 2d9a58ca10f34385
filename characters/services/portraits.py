"""Setting and removing a portrait."""

from uuid import uuid4

from django.db import transaction

from characters.access import CharacterAccess
from characters.models import Portrait, Removal
from characters.removals import remember
from characters.services.saving import save_columns


@transaction.atomic
def portrait_replace(*, access: CharacterAccess, webp: bytes | None) -> None:
    """The one that it had before is kept, for Undo."""
    character = access.locked().character
    if old := Portrait.objects.filter(character=character).first():
        character.removals.filter(portrait__isnull=False).delete()
        remember(Removal(character=character, label="the last portrait", portrait=old.webp))
        old.delete()
    if webp:
        Portrait.objects.create(character=character, webp=webp)
    save_columns(character, portrait_stamp=uuid4() if webp else None)
