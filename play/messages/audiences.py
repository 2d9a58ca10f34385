"""Whom a message is for. Every GM reads it besides."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.models import Member
from campaigns.visibility import Viewer
from rules.errors import RulesError

EVERYONE, GM = "everyone", "gm"


@dataclass(frozen=True)
class Players:
    seat_ids: tuple[UUID, ...]


@dataclass(frozen=True)
class Link:
    key: str  # a `MindLink`'s


To = str | Players | Link  # as text, it is `EVERYONE` or `GM`


def chosen_players(viewer: Viewer, players: Players) -> list[Member]:
    if not players.seat_ids:
        raise RulesError("Choose who is to read this.", "to")
    members = list(viewer.campaign.members.filter(pk__in=players.seat_ids))
    if len(members) < len(set(players.seat_ids)):
        raise RulesError("Someone you chose is not a member of this campaign. Nothing was sent.", "to")
    for member in members:
        if member.has_left:
            raise RulesError(f"{member.name} has left the table. Nothing was sent.", "to")
    return members
