"""What play makes sure of in an entry, and a file has to be checked for. Pages count on all of it."""

from collections.abc import Collection, Iterator
from uuid import UUID

from exchange.campaign_files.reading import damaged
from play.messages.sending import MESSAGE_LENGTH
from play.models import MIND_LINK, ROLLS, Audience, Entry, Kind
from play.questions.replies import REPLY_LENGTH
from play.rolling.requests import QUESTION_LENGTH


def _too_long(what: str, text: str, most: int) -> Iterator[str]:
    if len(text) > most:
        yield f"{what} holds at most {most:,} characters, and this has {len(text):,}"


def _faults_as_a_message(entry: Entry, member_ids: Collection[UUID]) -> Iterator[str]:
    if len(entry.readers) != len(entry.reader_names):
        yield "the readers and their names do not match"
    if any(UUID(str(reader)) not in member_ids for reader in entry.readers):
        yield "a reader is not a member of the campaign"
    if entry.readers and not (entry.is_message and entry.audience == Audience.PRIVATE):
        yield "only a private message has readers"
    if entry.handout and not entry.is_message:
        yield "only a message can be a handout"
    if entry.is_message:
        yield from _too_long("a message", entry.title, MESSAGE_LENGTH)
    if entry.action == MIND_LINK and not entry.targets:
        yield "a mind link has nobody in it"


def _faults_as_a_question_or_reply(entry: Entry) -> Iterator[str]:
    if entry.question and entry.kind not in (*ROLLS, Kind.SHARE):
        yield "only a roll or a share has a question"
    yield from _too_long("a question", entry.question, QUESTION_LENGTH)
    if entry.wants_reply and entry.kind not in ROLLS:
        yield "only a roll can wait for an answer"
    if entry.kind == Kind.REPLY and not (entry.about and entry.about.kind in ROLLS):
        yield "an answer must be about a roll"
    if entry.kind == Kind.REPLY and not entry.title:
        yield "an answer has no text"
    if entry.kind == Kind.SHARE and not (entry.about and entry.about.is_shareable):
        yield "a share must be about an answer or a question"
    if entry.kind in (Kind.REPLY, Kind.SHARE):
        yield from _too_long("an answer", entry.title, REPLY_LENGTH)


def _faults(entry: Entry, member_ids: Collection[UUID]) -> Iterator[str]:
    if any(ref and ref not in entry.cast for ref in (entry.actor, *entry.targets)):
        yield "its cast lacks its actor or a target"
    if entry.scene and not isinstance(entry.scene.get("options", {}), dict):
        yield "its scene has options that cannot be read"
    yield from _faults_as_a_message(entry, member_ids)
    yield from _faults_as_a_question_or_reply(entry)


def check_entry(entry: Entry, member_ids: Collection[UUID]) -> None:
    if fault := next(_faults(entry, member_ids), None):
        raise damaged(f"in entry {entry.seq:,}, {fault}.")
