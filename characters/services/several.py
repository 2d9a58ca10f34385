"""One change to several of a roster's characters. All are changed, or none."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer
from characters.models import MAX_TAGS, Character
from characters.services.managing import undelete
from characters.services.notifications import characters_leaving_play
from rules.errors import Refused


def _selected(viewer: Viewer, ids: Iterable[UUID], *, deleted_too: bool = False) -> list[Character]:
    """Takes the campaign's lock."""
    campaign, wanted = locked(viewer).campaign, set(ids)
    if not wanted:
        raise Refused("Select some characters first.")
    characters = campaign.characters.all() if deleted_too else campaign.characters.existing()
    found = list(characters.filter(pk__in=wanted))
    if len(found) < len(wanted):
        raise Refused("Nothing was changed, as one of those characters has been deleted. Select them again.")
    return found


def _update(characters: Iterable[Character], **values: object) -> None:
    Character.objects.filter(pk__in=[character.pk for character in characters]).update(**values)


def _retag(viewer: Viewer, ids: Iterable[UUID], tags_for: Callable[[Character], list[str]]) -> None:
    by_new_tags = defaultdict(list)
    for character in _selected(viewer, ids):
        by_new_tags[tuple(tags_for(character))].append(character)
    for tags, characters in by_new_tags.items():
        _update(characters, tags=list(tags))
    announce(viewer.campaign.pk, "table")


def _put_away(viewer: Viewer, ids: Iterable[UUID], **values: object) -> None:
    viewer = locked(viewer)
    characters = _selected(viewer, ids)
    leaving = [character for character in characters if not character.archived]
    characters_leaving_play.send(Character, characters=leaving, viewer=viewer)
    _update(characters, **values)
    announce(viewer.campaign.pk, "table")


@transaction.atomic
def characters_set_visibility(*, viewer: Viewer, ids: Iterable[UUID], visibility: str) -> None:
    _update(_selected(viewer, ids), visibility=visibility)
    announce(viewer.campaign.pk, "table")


@transaction.atomic
def characters_tag(*, viewer: Viewer, ids: Iterable[UUID], tags: Sequence[str]) -> None:
    def with_tags(character: Character) -> list[str]:
        every_tag = list(dict.fromkeys([*character.tags, *tags]))
        if len(every_tag) > MAX_TAGS:
            raise Refused(f"Nothing was tagged, as {character} would have more than {MAX_TAGS} tags.")
        return every_tag

    _retag(viewer, ids, with_tags)


@transaction.atomic
def characters_untag(*, viewer: Viewer, ids: Iterable[UUID], tags: Sequence[str]) -> None:
    _retag(viewer, ids, lambda character: [tag for tag in character.tags if tag not in tags])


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
    characters = _selected(viewer, ids, deleted_too=True)
    _update([character for character in characters if not character.deleted_at], archived=False)
    undelete(viewer.campaign, [character for character in characters if character.deleted_at])
    announce(viewer.campaign.pk, "table")
