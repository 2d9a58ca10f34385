"""Sending a message, and the members that it can go to."""

from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Header, Router
from pydantic import Field

from accounts import limits
from exchange.api.requests import KEY_PATTERN, REFUSALS, Problem, viewer_of
from exchange.exports.log import log_entry
from exchange.exports.log_format import LogEntry
from play.log.entries import card_of
from play.messages.audiences import Players, To
from play.messages.sending import MESSAGE_LENGTH, message_send
from rules.values import Value

router = Router()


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


@router.post("/messages", response={200: Sent, REFUSALS: Problem}, url_name="messages")
def send_message(
    request: HttpRequest,
    message: NewMessage,
    key: Annotated[str | None, Header(alias="Idempotency-Key", pattern=KEY_PATTERN)] = None,
) -> Sent:
    """Says something. A request with a key that you have used before sends nothing, and returns that earlier entry."""
    viewer = viewer_of(request)
    limits.ROLLS.spend(viewer.seat.pk)
    entry = message_send(
        viewer=viewer, text=message.text, to=message.audience, speaker_id=message.speaker, key=key or ""
    )
    card = card_of(entry, viewer)
    return Sent(entry=log_entry(card) if card else None)
