"""An evening's page as Markdown, holding only what its viewer may see."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, tzinfo

from campaigns.visibility import Viewer
from exchange.exports.markdown import escaped_line
from play.dossier.pieces import Piece
from play.journal.pages import EveningPage, Writing, listings


def _prose(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join("  \n".join(map(escaped_line, paragraph.splitlines())) for paragraph in paragraphs)


def _list(title: str, items: Iterable[str]) -> Iterator[str]:
    if lines := [f"- {escaped_line(item)}" for item in items]:
        yield f"## {escaped_line(title)}"
        yield "\n".join(lines)


def _writing(title: str, writing: Writing, text: str) -> Iterator[str]:
    if text:
        yield f"## {escaped_line(title)}"
        if writing.undone_heading:
            yield f"Written under “{escaped_line(writing.undone_heading)}”, a heading that was undone."
        yield _prose(text)


def _who_was_there(page: EveningPage) -> Iterator[str]:
    for person in page.attendance.people:
        name = f"{person.name} (GM)" if person.is_gm else person.name
        yield f"{name} as {', '.join(person.characters)}" if person.characters else name
    if others := page.attendance.other_characters:
        yield f"With {', '.join(others)}"


def _piece_text(piece: Piece) -> str:
    subject = f"{piece.subject.name}: " if piece.subject else ""
    question = f"“{piece.card.question}” " if piece.card.question else ""
    return subject + question + piece.card.reply


def _blocks(page: EveningPage, zone: tzinfo) -> Iterator[str]:
    campaign = escaped_line(page.viewer.campaign.name)
    yield f"# {escaped_line(page.evening.name)}"
    yield f"{campaign}, {page.began_at.astimezone(zone):%Y-%m-%d}" if page.began_at else campaign
    if page.viewer.is_gm:
        yield "This is a GM’s copy. It can hold what players may not know."
    for recap in page.recaps:
        yield from _writing("Recap", recap, recap.published)
        if recap.saved != recap.published:
            yield from _writing("Recap, unpublished draft", recap, recap.saved)
    yield from _list("Who was there", _who_was_there(page))
    yield from _list("Scenes", page.scenes)
    yield from _list(page.rewards_title, map(str, page.rewards))
    for learning in page.learnings:
        yield from _list(learning.title, map(_piece_text, learning.pieces))
    for note in page.others_notes:
        yield from _writing(f"{note.author}’s notes", note, note.saved)
    for note in page.own_notes:
        yield from _writing("Your notes", note, note.saved)


def evening_as_markdown(page: EveningPage, zone: tzinfo = UTC) -> str:
    return "\n\n".join(_blocks(page, zone)) + "\n"


def journal_as_markdown(viewer: Viewer) -> Iterator[str]:
    for listing in listings(viewer):
        yield evening_as_markdown(EveningPage(viewer, listing.evening)) + "\n"
