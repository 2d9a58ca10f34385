"""Rolls made before, to make again with one tap."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID
from zlib import crc32

from accounts.rows import fetch
from campaigns.visibility import Viewer
from characters.roster import Seen

_SHOWN, _LOOKED_AT = 4, 30


@dataclass(frozen=True)
class Again:
    entry: UUID
    slot: int  # the same for the same request, so that its button stays when it is rolled again
    title: str
    choices: list[str]
    audience: str
    actor: str
    targets: list[str]


def recent_rolls(viewer: Viewer, cast: Mapping[str, Seen]) -> list[Again]:
    """The viewer's last few different rolls that could be made again."""
    sql = "SELECT uuid, title, choices, request::text FROM play_entry WHERE author_id = %s ORDER BY seq DESC LIMIT %s"
    found: dict[str, Again] = {}
    for uuid, title, choices, text in fetch(sql, viewer.seat.pk, _LOOKED_AT):
        if text and text not in found:
            request = json.loads(text)
            actor, targets = request["actor"], request["targets"]
            if all(ref in cast for ref in targets) and (not actor or (actor in cast and cast[actor].mine)):
                name, names = cast[actor].character.name if actor else "", [cast[r].character.name for r in targets]
                found[text] = Again(uuid, crc32(text.encode()), title, choices, request["audience"], name, names)
    return list(found.values())[:_SHOWN]
