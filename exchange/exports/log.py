"""The log as CSV, Markdown or JSON, a piece at a time, holding only what its viewer may see."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo

from campaigns.visibility import Viewer
from exchange.exports.log_format import LogEffect, LogEntry, LogLine, LogTarget
from exchange.exports.markdown import escaped, escaped_line
from play.log.cards import Card, Message
from play.log.search import Search, matching
from play.models import Kind
from rules.upgrades import LOG


def log_entry(card: Card, scene: dict[str, object] | None = None) -> LogEntry:
    return LogEntry(
        id=card.id,
        kind=card.kind,
        time=card.when,
        by=card.by,
        summary=card.summary,
        actor=card.actor,
        action=card.action,
        own_name=card.own_words.name,
        own_description=card.own_words.description,
        text=card.title if card.message else card.reply,
        audience=card.message.audience if card.message else "",
        question=card.question,
        targets=[LogTarget(name=fate.name, outcome=fate.outcome) for fate in card.target_outcomes],
        outcome=card.outcome,
        fumble=card.fumble,
        choices=list(card.choices),
        lines=[
            LogLine(
                label=line.label,
                value=line.value,
                unit=line.unit,
                working=line.working,
                dice=[d.face for d in line.dice],
                fumble=line.fumble,
            )
            for line in card.lines
        ],
        effects=[LogEffect(character=change.name, text=change.text, status=change.status) for change in card.changes],
        marks=list(card.marks),
        undone=card.undone,
        about=card.about.id if card.about else card.roll_id,
        scene=scene,
    )


@dataclass(frozen=True)
class LogExtract:
    """The part of the log that one viewer asks for, with its times in their zone."""

    viewer: Viewer
    search: Search = field(default_factory=Search)
    zone: tzinfo = UTC

    def cards(self, *, with_scenes: bool = False) -> Iterator[tuple[Card, dict[str, object] | None]]:
        """Oldest first. A roll that was found by its outcome is followed by the overrules that made it so."""
        for entry, card in matching(self.viewer, self.search, newest_first=False, with_scenes=with_scenes):
            yield self._in_zone(card), entry.scene if with_scenes else None
            for overrule in card.overrules if self.search.asks_for_final_outcome else ():
                yield self._in_zone(overrule), None

    def _in_zone(self, card: Card) -> Card:
        return replace(card, when=card.when.astimezone(self.zone))


def _changes(card: Card) -> list[str]:
    return [f"{change.name} {change.text} ({change.status})" for change in card.changes]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def _csv_row(*cells: str) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_as_text, cells))
    return line.getvalue()


def log_as_csv(extract: LogExtract) -> Iterator[str]:
    # The byte order mark tells Excel that this is UTF-8.
    yield "\ufeff" + _csv_row(
        "time",
        "by",
        "character",
        "what",
        "targets",
        "outcome",
        "choices",
        "working",
        "effects",
        "marks",
        "time zone",
        "description",
        "question",
        "answer",
    )
    for card, _ in extract.cards():
        yield _csv_row(
            card.when.strftime("%Y-%m-%d %H:%M:%S"),
            card.by,
            card.actor,
            card.summary if card.about else card.full_title,
            card.message.audience if card.message else card.target_names,
            card.outcome or "",
            "; ".join(card.choices),
            "; ".join(map(str, card.lines)),
            "; ".join(_changes(card)),
            ", ".join(card.tags),
            str(extract.zone),
            card.own_words.description,
            card.question,
            card.reply,
        )


def quoted_description(card: Card) -> str:
    """On one line, so that no part of it can pass for a heading, a list or a result."""
    description = " ".join(card.own_words.description.split())
    return description and f"“{description}”"


def _markdown_message(card: Card, message: Message) -> str:
    """Lines after the first are quoted, so that none can pass for an entry."""
    first, *rest = card.title.splitlines() or [""]
    notes = ", ".join(filter(None, [card.actor, card.by, message.audience, *card.story.tags]))
    quoted = "".join(f"  > {escaped_line(line)}  \n" for line in rest)
    return f"- {card.when:%Y-%m-%d %H:%M} **{escaped(first.strip())}** ({escaped(notes)})\n{quoted}"


def question_and_reply(card: Card) -> list[str]:
    """Each on one line, as a description is."""
    labelled = {"Question": card.question, "Answer": card.reply}
    return [f"{label}: “{' '.join(text.split())}”" for label, text in labelled.items() if text]


def _markdown_item(card: Card) -> str:
    if card.message:
        return _markdown_message(card, card.message)
    sentence = card.title if card.kind == Kind.NOTE else card.story.sentence  # its author follows in any case
    heading = f"- {card.when:%Y-%m-%d %H:%M} **{escaped(sentence)}**"
    if card.story.outcome:
        heading += f": {escaped(card.story.outcome)}"
    if notes := ", ".join(filter(None, [card.by, *card.tags])):
        heading += f" ({escaped(notes)})"
    texts = (quoted_description(card), card.story.at_first, *card.story.choices, *map(str, card.lines), *_changes(card))
    details = (f"  - {escaped_line(text)}\n" for text in (*question_and_reply(card), *texts) if text)
    return heading + "\n" + "".join(details)


def log_as_markdown(extract: LogExtract) -> Iterator[str]:
    yield f"# {escaped(extract.viewer.campaign.name)}\n\nTimes are in `{extract.zone}`.\n\n"
    if extract.search != Search():
        yield "These are the entries that a search found, and not the whole log.\n\n"
    for card, _ in extract.cards():
        yield f"\n## {escaped(card.title)}\n\n" if card.kind == Kind.EVENING else _markdown_item(card)


def log_as_json(extract: LogExtract) -> Iterator[str]:
    campaign = extract.viewer.campaign
    header = {"format": LOG.name, "version": LOG.version, "game": campaign.game_id, "campaign": campaign.name}
    yield json.dumps(header).removesuffix("}") + ', "entries": ['
    separator = "\n"
    for card, scene in extract.cards(with_scenes=extract.viewer.is_gm):
        yield separator + log_entry(card, scene).model_dump_json(exclude_defaults=True)
        separator = ",\n"
    yield "\n]}\n"


@dataclass(frozen=True)
class LogFormat:
    suffix: str
    content_type: str
    write: Callable[[LogExtract], Iterator[str]]


LOG_FORMATS = {
    "csv": LogFormat("csv", "text/csv; charset=utf-8", log_as_csv),
    "markdown": LogFormat("md", "text/markdown; charset=utf-8", log_as_markdown),
    "json": LogFormat("json", "application/json", log_as_json),
}
