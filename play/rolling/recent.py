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


def recent_rolls(viewer: Viewer, in_play: Callable[[Iterable[str]], Mapping[str, Character]]) -> list[RecentRoll]:
    """The viewer's last few different rolls that could be made again. `in_play` looks characters up by ref."""
    rolls = viewer.seat.entries.filter(request__isnull=False).order_by("-seq")
    latest: list[tuple[UUID, str, str, list[str], Any]] = list(
        rolls.values_list("uuid", "title", "own_name", "choices", "request")[:_LOOKED_AT]
    )
    characters = in_play(ref for *_, request in latest for ref in (request["actor"], *request["targets"]) if ref)
    visible = {ref: character for ref, character in characters.items() if sight_of(viewer, character)}
    found: dict[int, RecentRoll] = {}
    for uuid, rule_name, own_name, choices, request in latest:
        actor, checksum = visible.get(request["actor"]), crc32(json.dumps(request).encode())
        can_act = not request["actor"] or (actor and sight_of(viewer, actor) == Sight.ALL)
        if can_act and checksum not in found and all(ref in visible for ref in request["targets"]):
            targets = [visible[ref].name for ref in request["targets"]]
            title = own_name or rule_name
            repeated = viewer.campaign.game.choices_to_repeat(choices, request["options"])
            brief = [choice_in_brief(choice) for choice in repeated]
            found[checksum] = RecentRoll(uuid, checksum, title, brief, request["audience"], str(actor or ""), targets)
    return list(found.values())[:_SHOWN]
