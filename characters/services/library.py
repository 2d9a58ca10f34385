"""Writing to a library of custom sciences and disciplines."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer
from characters.library import inventions_for
from characters.models import Ability, Character, Invention
from characters.seen import ChangedElsewhere
from rules.errors import Refused
from rules.options import parse_options
from rules.psimorphs.parts import PARTS, assemble

MAX_LIBRARY = 300


def _holders(invention: Invention) -> QuerySet[Character]:
    return Character.objects.filter(
        campaign=invention.campaign_id, owner=invention.owner_id, abilities__ability_id=invention.definition["id"]
    )


def _lock(viewer: Viewer | None, invention: Invention) -> Invention:
    """The entry as it now stands, deleted or not, if this person may change it."""
    if viewer:
        locked(viewer)
    invention = Invention.with_deleted.select_for_update().get(pk=invention.pk)
    if viewer and not viewer.is_gm and not viewer.is_seat(invention.seat_id):
        raise Refused("Only its author and the GM can change this.")
    return invention


def check_library_room(viewer: Viewer | None, owner_id: int | None) -> None:
    if inventions_for(viewer, owner_id).count() >= MAX_LIBRARY:
        raise Refused(f"A library holds at most {MAX_LIBRARY} entries.")


def _definition(family: str, id: str, typed: Mapping[str, Any]) -> dict[str, Any]:
    return assemble(family, id, parse_options(PARTS[family], typed)).model_dump(mode="json")


def _announce(viewer: Viewer | None) -> None:
    if viewer:
        announce(viewer.campaign.pk, "table")


@transaction.atomic
def invention_create(
    *, viewer: Viewer | None, owner_id: int | None, family: str, typed: Mapping[str, Any], shared: bool
) -> None:
    viewer = locked(viewer) if viewer else None
    check_library_room(viewer, owner_id)
    place = {"campaign": viewer.campaign, "seat": viewer.member} if viewer else {"owner_id": owner_id}
    definition = _definition(family, f"custom-{uuid4().hex[:12]}", typed)
    Invention.objects.create(family=family, definition=definition, shared=shared, **place)
    _announce(viewer)


@transaction.atomic
def invention_update(
    *, viewer: Viewer | None, invention: Invention, typed: Mapping[str, Any], shared: bool, version_seen: str | None
) -> None:
    """The change reaches every character here who has it. An entry that was deleted meanwhile comes back."""
    invention = _lock(viewer, invention)
    holders = list(_holders(invention).select_for_update(no_key=True, of=["self"]))
    if viewer and not viewer.is_gm and any(holder.ready or not viewer.is_seat(holder.seat_id) for holder in holders):
        raise Refused("This is in use at the table, so only the GM can change it.")
    definition = _definition(invention.family, invention.definition["id"], typed)
    changes_something = (definition, shared) != (invention.definition, invention.shared)
    if changes_something and version_seen not in (None, invention.version):
        raise ChangedElsewhere("Not saved: this was changed elsewhere. Save again to replace that with yours.")
    invention.definition, invention.shared, invention.deleted_at = definition, shared, None
    invention.save()
    held = Ability.objects.filter(character__in=holders, family=invention.family, ability_id=definition["id"])
    held.update(definition=definition)
    _announce(viewer)


@transaction.atomic
def invention_delete(*, viewer: Viewer | None, invention: Invention) -> None:
    """Characters who have it keep it."""
    invention = _lock(viewer, invention)
    invention.deleted_at = timezone.now()
    invention.save()


@transaction.atomic
def invention_restore(*, viewer: Viewer | None, invention: Invention) -> None:
    invention = _lock(viewer, invention)
    if invention.deleted_at:
        check_library_room(viewer, invention.owner_id)
        invention.deleted_at = None
        invention.save()
