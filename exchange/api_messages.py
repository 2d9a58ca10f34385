"""Messages, and the members that they can be sent to, as the API has them."""

from typing import Literal
from uuid import UUID

from pydantic import Field

from exchange.formats import LogEntry
from play.messages.audiences import Players, To
from play.messages.sending import MESSAGE_LENGTH
from rules.values import Value


class MemberInfo(Value):
    id: UUID
    name: str
    is_gm: bool


class NewMessage(Value):
    text: str = Field(description=f"Plain text, of at most {MESSAGE_LENGTH:,} characters. Line breaks are kept.")
    to: Literal["everyone", "gm"] | list[UUID] = Field(description="Or the ids of members. GMs read every message.")
    speaker: UUID | None = Field(default=None, description="A character that this token can act for, to speak as.")

    @property
    def audience(self) -> To:
        return Players(tuple(self.to)) if isinstance(self.to, list) else self.to


class Sent(Value):
    entry: LogEntry | None = Field(description="Null only if the key was first used for a roll that you cannot see.")
