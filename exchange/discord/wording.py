"""An entry's card as the text of one Discord message."""

import re

from exchange.exports.log import question_and_reply, quoted_description
from exchange.exports.markdown import escaped
from play.log.cards import Card
from rules.results import Line

LIMIT, HEADING_LIMIT = 2000, 700
ONE_LINER = 300  # a longer message is quoted under its speaker's name
_LINK = re.compile(r"""(https?://[^\s<>]*[^\s<>.,:;!?'"’”*_~|`\]])""")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # the stricter way to count


def _cut(text: str, most: int) -> str:
    while _length(text) > most:
        text = text[: min(len(text) - 2, most)].rstrip("\\") + "…"
    return re.sub(r"<https?://[^\s<>]*…$", "…", text)  # half a link would lead somewhere else


def _link(url: str) -> str:
    """In angle brackets, inside which Discord reads no Markdown. Only the heading's bold marks could still end it."""
    after = ""
    if url.endswith(")") and url.count(")") > url.count("("):
        url, after = url[:-1], ")"
    return f"<{url.replace('*', '%2A')}>{after}"


def _escaped_but_for_links(text: str) -> str:
    pieces = _LINK.split(text)  # text and links by turns
    return "".join(_link(piece) if n % 2 else escaped(piece) for n, piece in enumerate(pieces))


def _total(line: Line, *, with_faces: bool) -> str:
    words = [escaped(line.label[:120])]
    if with_faces and line.dice:
        words.append(f"\\[{' '.join(str(die.face) for die in line.dice)}\\]")
    if line.shown:
        words.append(f"**{line.shown}**")
    if line.fumble:
        words.append("Fumble")
    return " ".join(words)


def _quoted_message(card: Card) -> str:
    """Line by line, so that none can pass for a roll."""
    lines = (f"> {_escaped_but_for_links(line.strip())}" for line in card.title.splitlines())
    return _cut("\n".join([f"**{escaped(card.actor or card.by)}:**", *lines]), LIMIT)


def message(card: Card) -> str:
    """What matters most comes first, and faces give way before a description does, and that before totals."""
    if card.message and (len(card.title) > ONE_LINER or len(card.title.splitlines()) > 1):
        return _quoted_message(card)
    story = card.story.revealed or card.story
    shown = story.final
    heading = f"**{_cut(_escaped_but_for_links(card.story.sentence), HEADING_LIMIT)}**"
    if story.outcome:
        heading += f": {_cut(escaped(story.outcome), HEADING_LIMIT)}"
    if any(lead.change and lead.change.status == "waiting" for lead in story.leads):
        heading += " (waiting)"
    changes = [
        escaped(f"{change.name} {change.text}") + (" (waiting)" if change.status == "waiting" else "")
        for change in story.changes
    ]
    choices = [] if shown.lines else story.choices
    words = [_escaped_but_for_links(text) for text in (quoted_description(shown), *choices) if text]
    heading = "\n".join([heading, *map(_escaped_but_for_links, question_and_reply(card))])
    for with_faces, opening in ((True, words), (False, words), (False, [])):
        totals = [_total(line, with_faces=with_faces) for line in shown.headlines]
        if _length(text := "\n".join([heading, *opening, *totals, *changes])) <= LIMIT:
            break
    return _cut(text, LIMIT)
