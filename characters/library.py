"""Reading a library of custom sciences and disciplines."""

import json
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Member
from campaigns.visibility import Sight, Viewer
from characters.access import CharacterAccess
from characters.models import Ability, Family, Invention
from rules.errors import Refused
from rules.psimorphs.sciences import Discipline, Science
from rules.sheets import parts
from rules.values import folded


def _read_ability(family: str, definition: object) -> Science | Discipline:
    return Science.read(definition) if family == Family.SCIENCE else Discipline.read(definition)


def inventions_for(viewer: Viewer | None, owner_id: int | None, *, with_deleted: bool = False) -> QuerySet[Invention]:
    """What this person sees of a table's library, or with no viewer, their own."""
    rows = Invention.with_deleted.all() if with_deleted else Invention.objects.all()
    if viewer is None:
        return rows.filter(owner=owner_id, campaign=None)
    rows = rows.filter(campaign=viewer.campaign)
    return rows if viewer.is_gm else rows.filter(shared=True)


def custom_abilities_known_to(viewer: Viewer) -> list[Science | Discipline]:
    """Those on the sheets that they may read, and those in the library. Where two share an id, their own counts."""
    held = Ability.objects.filter(character__in=viewer.campaign.characters.in_play(), definition__isnull=False)
    rows = held.values_list("family", "definition", "character__visibility", "character__seat")
    readable: list[tuple[Sight, str, Any]]
    readable = [(viewer.sight(visibility, seat), family, definition) for family, definition, visibility, seat in rows]
    readable += [(Sight.SHEET, each.family, each.definition) for each in inventions_for(viewer, None)]
    readable.sort(key=itemgetter(0))
    by_id = {definition["id"]: (family, definition) for sight, family, definition in readable if sight >= Sight.SHEET}
    return sorted((_read_ability(*each) for each in by_id.values()), key=lambda ability: folded(ability.name))


@dataclass(frozen=True)
class InventionInReview:
    ability: Science | Discipline
    author: Member | None
    in_library: bool
    on_sheet: bool


def inventions_in_review(access: CharacterAccess) -> list[InventionInReview]:
    """What is custom on a sheet, and then whatever else its player has put in the library."""
    character = access.character
    library = inventions_for(access.viewer, character.owner_id).select_related("seat")
    by_id = {invention.definition["id"]: invention for invention in library}
    listed = []
    for row in character.abilities.filter(definition__isnull=False):
        invention = by_id.pop(row.ability_id, None)
        author = invention.seat if invention else None
        ability = _read_ability(row.family, row.definition)
        listed.append(InventionInReview(ability, author, in_library=invention is not None, on_sheet=True))
    for invention in by_id.values():
        if invention.seat and invention.seat == character.seat and not invention.seat.is_gm:
            listed.append(InventionInReview(invention.ability, invention.seat, in_library=True, on_sheet=False))
    return listed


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
