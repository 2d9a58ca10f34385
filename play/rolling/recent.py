"""Rolls made before, to make again with one tap."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID
from zlib import crc32

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter

_SHOWN, _LOOKED_AT = 4, 30


@dataclass(frozen=True)
class RecentRoll:
    entry: UUID
    slot: int  # the same for the same request, so that its button stays when it is rolled again
    title: str
    choices: list[str]
    audience: str
    actor: str
    targets: list[str]


def recent_rolls(viewer: Viewer, cast: Mapping[str, VisibleCharacter]) -> list[RecentRoll]:
    """The viewer's last few different rolls that could be made again."""
    latest = viewer.seat.entries.order_by("-seq").values_list("uuid", "title", "choices", "request")
    found: dict[str, RecentRoll] = {}
    for uuid, title, choices, request in latest[:_LOOKED_AT]:
        text = json.dumps(request)
        if request and text not in found:
            actor, targets = request["actor"], request["targets"]
            if all(ref in cast for ref in targets) and (not actor or (actor in cast and cast[actor].mine)):
                name, names = cast[actor].character.name if actor else "", [cast[r].character.name for r in targets]
                found[text] = RecentRoll(uuid, crc32(text.encode()), title, choices, request["audience"], name, names)
    return list(found.values())[:_SHOWN]
