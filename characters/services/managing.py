"""What is about a character and not on its sheet: who sees it, who plays it, and whether it is in play."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign
from characters.access import CharacterAccess
from characters.models import Character
from characters.names import restored_names
from characters.seen import ChangedElsewhere
from characters.services.adding import check_room, names_at_table
from characters.services.notifications import announce_change, characters_leaving_play
from characters.services.saving import save_columns

PRIVATE_NOTES_HEADING = "Private notes from before it changed hands:\n"


def move_private_notes_to_gm(character: Character) -> None:
    """A character's next player must not read what the last one wrote, nor bring back what they removed."""
    character.removals.all().delete()
    if character.private_notes:
        moved = PRIVATE_NOTES_HEADING + character.private_notes
        gm_notes = f"{character.gm_notes}\n\n{moved}" if character.gm_notes else moved
        save_columns(character, private_notes="", gm_notes=gm_notes)


def _as_text(value: Any) -> Any:
    """Browsers send line breaks as CR LF."""
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value


@transaction.atomic
def character_update(*, access: CharacterAccess, seen: Mapping[str, Any] | None = None, **values: Any) -> None:
    """`seen` holds, for some of the values, what the form showed. If one has changed since, nothing is saved."""
    access = access.locked()
    character = access.character
    for name, shown in (seen or {}).items():
        if _as_text(getattr(character, name)) not in (_as_text(shown), _as_text(values[name])):
            raise ChangedElsewhere("Not saved: this was changed elsewhere.", name)
    in_play = not (character.archived or character.deleted_at)
    if access.viewer and in_play and (values.get("archived") or values.get("deleted_at")):
        characters_leaving_play.send(Character, characters=[character], viewer=access.viewer)
    changes_hands = "seat" in values and values["seat"] != character.seat
    if changes_hands:
        values = {"chosen_side": "", "in_scene": character.in_scene or None} | values
    if "driver" in values and character.driver:
        announce_change(character.driver)  # who may drive it no more
    save_columns(character, **values)
    if changes_hands:
        move_private_notes_to_gm(character)


def character_delete(*, access: CharacterAccess) -> None:
    character_update(access=access, deleted_at=timezone.now())


def undelete(campaign: Campaign, characters: Sequence[Character]) -> None:
    """Under the campaign's lock. One of the GM's characters gets a number if its name has been taken meanwhile."""
    if not characters:
        return
    check_room(campaign, len(characters))
    npcs = [character for character in characters if character.seat_id is None]
    taken = [*names_at_table(campaign), *(character.name for character in characters if character.seat_id)]
    renamed = []
    for npc, name in zip(npcs, restored_names([npc.name for npc in npcs], taken), strict=True):
        if name != npc.name:
            npc.name = name
            renamed.append(npc)
    Character.objects.bulk_update(renamed, ["name"])
    Character.objects.filter(pk__in=[character.pk for character in characters]).update(deleted_at=None)


@transaction.atomic
def character_restore(*, access: CharacterAccess) -> Character:
    character = access.locked().character
    if character.deleted_at and character.campaign:
        undelete(character.campaign, [character])
    save_columns(character, deleted_at=None)
    return character
