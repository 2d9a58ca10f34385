"""What a campaign's export and import share: the columns that a file holds as they are, and changing ids."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

SETTINGS = ("name", "house_rules", "harm", "defenders_roll", "physical_dice")
MEMBER = ("id", "name", "is_gm", "has_left", "joined_at")
CHARACTER = (
    "visibility",
    "ready",
    "seasoned",
    "archived",
    "waivers",
    "approved",
    "tags",
    "gm_notes",
    "created_at",
    "deleted_at",
)
ENTRY = (
    "kind",
    "author_name",
    "created_at",
    "audience",
    "title",
    "action",
    "actor",
    "targets",
    "cast",
    "choices",
    "by_hand",
    "request",
    "scene",
    "undone",
    "overruled",
    "revealed",
)
EFFECT, TOUCHED = ("target", "text", "role", "upheld", "status", "seconds"), ("started", "stopped", "aged")
PENDING = ("title", "request", "waiting", "faces")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def take(row: Any, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def renamed(text: str, ids: Iterable[Any], new: Callable[[], UUID]) -> str:
    """Ids stand in conditions, scenes and results too, so they are changed in the text as a whole."""
    names = {id: str(new()) for id in dict.fromkeys(map(str, ids))}
    return _UUID.sub(lambda match: names.get(match[0], match[0]), text)
