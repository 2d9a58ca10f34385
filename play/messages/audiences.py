"""Whom a message is for. Every GM reads it besides."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from campaigns.models import Member
from campaigns.visibility import Viewer
from rules.errors import RulesError

EVERYONE, GM = "everyone", "gm"
_LINK_PREFIX = "link-"


@dataclass(frozen=True)
class Players:
    seat_ids: tuple[UUID, ...]


@dataclass(frozen=True)
class Link:
    key: str  # see `LinkMembers.key`


To = str | Players | Link  # as text, it is `EVERYONE` or `GM`


def link_value(key: str) -> str:
    return _LINK_PREFIX + key


def read_players(seat_ids: Iterable[str]) -> Players:
    try:
        return Players(tuple(map(UUID, seat_ids)))
    except ValueError:
        raise RulesError("Choose who is to read this.", "to") from None


def read_audience(value: str) -> To:
    """From the chat box's field, which holds `EVERYONE`, `GM`, a `link_value`, or seats' ids with spaces between."""
    if value in (EVERYONE, GM):
        return value
    if value.startswith(_LINK_PREFIX):
        return Link(value.removeprefix(_LINK_PREFIX))
    return read_players(value.split())


def _chosen_members(viewer: Viewer, players: Players) -> list[Member]:
    if not players.seat_ids:
        raise RulesError("Choose who is to read this.", "to")
    members = list(viewer.campaign.members.filter(pk__in=players.seat_ids))
    if len(members) < len(set(players.seat_ids)):
        raise RulesError("Someone you chose is not a member of this campaign. Nothing was sent.", "to")
    for member in members:
        if member.has_left:
            raise RulesError(f"{member.name} has left the table. Nothing was sent.", "to")
    return members


def readers_of(viewer: Viewer, to: str | Players) -> list[Member]:
    """The author comes first, and there are none if it is for everyone.

    Other GMs are left out, as they read it only for as long as they are GMs.
    """
    if isinstance(to, Players):
        others = [member for member in _chosen_members(viewer, to) if not member.is_gm and member != viewer.seat]
        return [viewer.seat, *others]
    if to == GM:
        return [viewer.seat]
    if to == EVERYONE:
        return []
    raise RulesError("Choose who is to read this.", "to")
