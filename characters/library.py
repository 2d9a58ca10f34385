"""Reading a library of custom sciences and disciplines."""

import json

from django.db.models import QuerySet

from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.models import Invention
from rules.errors import Refused
from rules.sheets import parts


def inventions_for(viewer: Viewer | None, owner_id: int | None, *, with_deleted: bool = False) -> QuerySet[Invention]:
    """What this person sees of a table's library, or with no viewer, their own."""
    rows = Invention.with_deleted.all() if with_deleted else Invention.objects.all()
    if viewer is None:
        return rows.filter(owner=owner_id, campaign=None)
    rows = rows.filter(campaign=viewer.campaign)
    return rows if viewer.is_gm else rows.filter(shared=True)


def library_definition(access: CharacterAccess, field: str) -> str | None:
    """The value for the field of a custom ability, if the library has that ability."""
    group, *rest = parts(field)
    if not group.startswith("custom_"):
        return None
    entries = inventions_for(access.viewer, access.character.owner_id)
    invention = entries.filter(family=group.removeprefix("custom_"), definition__id="/".join(rest)).first()
    return json.dumps(invention.definition, separators=(",", ":")) if invention else None


def field_value(access: CharacterAccess, field: str, typed: str) -> str:
    """A ticked custom ability takes its definition from the library, never from the request."""
    if not (typed and field.startswith("custom_")):
        return typed
    if definition := library_definition(access, field):
        return definition
    raise Refused("That is not in the library. If it was on this sheet, Undo brings it back.")
