"""The library of custom sciences and disciplines."""

import json
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.models import Character, Invention
from characters.storage import load, store
from rules.errors import Refused
from rules.options import parse_options
from rules.psimorphs.parts import PARTS, assemble
from rules.sheets import parts, path

MAX_LIBRARY = 300


def library(viewer: Viewer | None, owner_id: int | None) -> QuerySet[Invention]:
    if viewer is None:
        return Invention.objects.filter(owner=owner_id, campaign=None)
    shelf = viewer.campaign.inventions.all()
    return shelf if viewer.is_gm else shelf.filter(shared=True)


def field_value(access: CharacterAccess, field: str, typed: str) -> str:
    """A ticked custom ability takes its definition from the library, never from the request."""
    group, *rest = parts(field)
    family = group.removeprefix("custom_")
    if family == group or not typed:
        return typed
    shelf = library(access.viewer, access.character.owner_id)
    if invention := shelf.filter(family=family, definition__id="/".join(rest)).first():
        return json.dumps(invention.definition, separators=(",", ":"))
    raise Refused("That is no longer in the library.")


def _holders(invention: Invention) -> list[Character]:
    here = Character.objects.filter(campaign=invention.campaign_id, owner=invention.owner_id)
    return list(
        here.filter(abilities__ability_id=invention.definition["id"]).select_for_update(no_key=True, of=["self"])
    )


def _may_change(viewer: Viewer | None, invention: Invention, holders: list[Character]) -> None:
    if viewer and not viewer.is_gm:
        if not viewer.is_seat(invention.seat_id):
            raise Refused("Only its author and the GM can change this.")
        if any(holder.ready or not viewer.is_seat(holder.seat_id) for holder in holders):
            raise Refused("This is in use at the table, so only the GM can change it.")


@transaction.atomic
def invention_save(
    *,
    viewer: Viewer | None,
    owner_id: int | None,
    family: str,
    typed: Mapping[str, Any],
    shared: bool,
    invention: Invention | None,
) -> None:
    """A change reaches every character here who has it."""
    viewer = locked(viewer) if viewer else None
    if invention is None:
        if library(viewer, owner_id).count() >= MAX_LIBRARY:
            raise Refused(f"A library holds at most {MAX_LIBRARY} entries.")
        place = {"campaign": viewer.campaign, "seat": viewer.member} if viewer else {"owner_id": owner_id}
        invention = Invention(family=family, definition={"id": f"custom-{uuid4().hex[:12]}"}, **place)
    holders = _holders(invention)
    _may_change(viewer, invention, holders)
    ability = assemble(family, invention.definition["id"], parse_options(PARTS[family], typed))
    invention.definition, invention.shared = ability.model_dump(mode="json"), shared
    invention.save()
    sheets = load(holders)
    for holder in holders:
        old = sheets[holder.ref]
        store(holder, holder.game.edit(old, {path(f"custom_{family}", ability.id): ability.model_dump_json()}))
    if viewer:
        announce(viewer.campaign.pk, "table")


@transaction.atomic
def invention_delete(*, viewer: Viewer | None, invention: Invention) -> None:
    """Characters who have it keep it."""
    _may_change(viewer, invention, [])
    invention.delete()
