"""Rolls made before, to make again with one tap."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID
from zlib import crc32

from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from play.log.telling.deeds import choice_in_brief
from play.models import Entry
from rules.courses import TO
from rules.errors import Refused

_SHOWN, _LOOKED_AT = 2, 30


@dataclass(frozen=True)
class RecentRoll:
    entry: UUID
    checksum: int  # of its request, so that its button stays when it is rolled again
    title: str
    choices: list[str]
    audience: str
    actor: str
    targets: list[str]


def _in_sight(viewer: Viewer, characters: Iterable[Character]) -> dict[str, Character]:
    return {character.ref: character for character in characters if sight_of(viewer, character)}


def _have_parted(request: Mapping[str, Any], visible: Mapping[str, Character]) -> bool:
    """Whether the roller has gone off and a target has not, or the other way round."""
    concerned = [visible[ref] for ref in (request["actor"], *request["targets"]) if ref in visible]
    return len({character.is_off for character in concerned}) > 1


def check_still_together(viewer: Viewer, earlier: Entry) -> None:
    """An old page may still have the button for a roll that is offered no more."""
    request: Any = earlier.request
    refs = [ref for ref in (request["actor"], *request["targets"]) if ref]
    if _have_parted(request, _in_sight(viewer, viewer.campaign.characters.in_play().filter(pk__in=refs))):
        raise Refused("Nothing was rolled, as the roller and the target are no longer in the same scene.")


def recent_rolls(viewer: Viewer, in_play: Callable[[Iterable[str]], Mapping[str, Character]]) -> list[RecentRoll]:
    """The viewer's last few different rolls that could be made again, which leaves out those to a place.

    `in_play` looks characters up by ref.
    """
    rolls = viewer.seat.entries.filter(request__isnull=False).order_by("-seq")
    latest: list[tuple[UUID, str, str, list[str], Any]] = list(
        rolls.values_list("uuid", "title", "own_name", "choices", "request")[:_LOOKED_AT]
    )
    characters = in_play(ref for *_, request in latest for ref in (request["actor"], *request["targets"]) if ref)
    visible = _in_sight(viewer, characters.values())
    found: dict[int, RecentRoll] = {}
    for uuid, rule_name, own_name, choices, request in latest:
        actor, checksum = visible.get(request["actor"]), crc32(json.dumps(request).encode())
        can_act = not request["actor"] or (actor and sight_of(viewer, actor) == Sight.ALL)
        has_targets = all(ref in visible for ref in request["targets"]) and not _have_parted(request, visible)
        if can_act and has_targets and not request["options"].get(TO) and checksum not in found:
            targets = [visible[ref].name for ref in request["targets"]]
            title = own_name or rule_name
            repeated = viewer.campaign.game.choices_to_repeat(choices, request["options"])
            brief = [choice_in_brief(choice) for choice in repeated]
            found[checksum] = RecentRoll(uuid, checksum, title, brief, request["audience"], str(actor or ""), targets)
    return list(found.values())[:_SHOWN]
