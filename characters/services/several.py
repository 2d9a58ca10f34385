"""One change to several of a roster's characters. All are changed, or none."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.models import MAX_TAGS, Character
from characters.services.managing import character_restore, character_update
from characters.services.notifications import announce_change, characters_leaving_play
from rules.errors import Refused


def _selected(viewer: Viewer, ids: Iterable[UUID], *, deleted_too: bool = False) -> list[CharacterAccess]:
    viewer, wanted = locked(viewer), set(ids)
    if not wanted:
        raise Refused("Select some characters first.")
    characters = viewer.campaign.characters.all() if deleted_too else viewer.campaign.characters.existing()
    found = list(characters.filter(pk__in=wanted))
    if len(found) < len(wanted):
        raise Refused("Nothing was changed, as one of those characters has been deleted. Select them again.")
    return [CharacterAccess(character, viewer) for character in found]


def _set(viewer: Viewer, ids: Iterable[UUID], column: str, value_for: Callable[[Character], object]) -> None:
    for access in _selected(viewer, ids):
        value = value_for(access.character)
        if value != getattr(access.character, column):
            character_update(access=access, seen=None, **{column: value})


def _put_away(viewer: Viewer, ids: Iterable[UUID], **values: object) -> None:
    viewer = locked(viewer)
    characters = [access.character for access in _selected(viewer, ids)]
    leaving = [character for character in characters if not character.archived]
    characters_leaving_play.send(Character, characters=leaving, viewer=viewer)
    Character.objects.filter(pk__in=[character.pk for character in characters]).update(**values)
    for character in characters:
        announce_change(character)


@transaction.atomic
def characters_set_visibility(*, viewer: Viewer, ids: Iterable[UUID], visibility: str) -> None:
    _set(viewer, ids, "visibility", lambda character: visibility)


@transaction.atomic
def characters_tag(*, viewer: Viewer, ids: Iterable[UUID], tags: Sequence[str]) -> None:
    def with_tags(character: Character) -> list[str]:
        every_tag = list(dict.fromkeys([*character.tags, *tags]))
        if len(every_tag) > MAX_TAGS:
            raise Refused(f"Nothing was tagged, as {character} would have more than {MAX_TAGS} tags.")
        return every_tag

    _set(viewer, ids, "tags", with_tags)


@transaction.atomic
def characters_untag(*, viewer: Viewer, ids: Iterable[UUID], tags: Sequence[str]) -> None:
    _set(viewer, ids, "tags", lambda character: [tag for tag in character.tags if tag not in tags])


@transaction.atomic
def characters_archive(*, viewer: Viewer, ids: Iterable[UUID]) -> None:
    _put_away(viewer, ids, archived=True)


@transaction.atomic
def characters_delete(*, viewer: Viewer, ids: Iterable[UUID]) -> datetime:
    """Returns their one time of deletion, by which they can be found to be restored together."""
    now = timezone.now()
    _put_away(viewer, ids, deleted_at=now)
    return now


@transaction.atomic
def characters_restore(*, viewer: Viewer, ids: Iterable[UUID]) -> None:
    """The deleted go back to where they were, and the archived go back into play."""
    for access in _selected(viewer, ids, deleted_too=True):
        if access.character.deleted_at:
            character_restore(access=access)
        elif access.character.archived:
            character_update(access=access, archived=False)
