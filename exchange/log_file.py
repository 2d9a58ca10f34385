"""The log as CSV, Markdown or JSON, a piece at a time, holding only what its viewer may see."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator

from campaigns.visibility import Viewer
from exchange.formats import LOG_VERSION, LogEffect, LogEntry, LogLine, LogTarget
from play.log.cards import Card
from play.log.history import walk
from play.models import Entry, Kind


def log_entry(card: Card, scene: dict[str, object] | None = None) -> LogEntry:
    return LogEntry(
        id=card.id,
        kind=card.kind,
        time=card.when,
        by=card.by,
        summary=card.summary,
        actor=card.actor,
        action=card.action,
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
        about=card.about.id if card.about else None,
        scene=scene,
    )


def _cards(viewer: Viewer) -> Iterator[Card]:
    return (card for _, card in walk(viewer, Entry.objects.light(), newest_first=False))


def _changes(card: Card) -> list[str]:
    return [f"{change.name} {change.text} ({change.status})" for change in card.changes]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def _csv(viewer: Viewer) -> Iterator[str]:
    def row(*cells: str) -> str:
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_as_text, cells))
        return line.getvalue()

    # The mark tells Excel that this is UTF-8.
    yield "\ufeff" + row(
        "time", "by", "character", "what", "targets", "outcome", "choices", "working", "effects", "marks"
    )
    for card in _cards(viewer):
        yield row(
            card.when.strftime("%Y-%m-%d %H:%M:%S"),
            card.by,
            card.actor,
            card.summary if card.about else card.title,
            ", ".join(fate.name for fate in card.target_outcomes),
            card.outcome or "",
            "; ".join(card.choices),
            "; ".join(map(str, card.lines)),
            "; ".join(_changes(card)),
            ", ".join([*card.marks, *["undone"] * card.undone]),
        )


def escaped(text: str) -> str:
    """Text that stays text in Markdown, Discord's included."""
    return re.sub(r"([\\`*_~|<>\[\]#&@]|^[-+]|(?<=\d)\.(?= ))", r"\\\1", text)


def _markdown(viewer: Viewer) -> Iterator[str]:
    yield f"# {escaped(viewer.campaign.name)}\n\n"
    for card in _cards(viewer):
        if card.kind == Kind.EVENING:
            yield f"\n## {escaped(card.title)}\n\n"
            continue
        notes = ", ".join(filter(None, [card.by, *card.marks, "undone" * card.undone]))
        heading = f"- {card.when:%Y-%m-%d %H:%M} **{escaped(card.summary)}**" + f": {card.outcome_word}" * bool(
            card.outcome
        )
        details = (f"  - {escaped(text)}\n" for text in (*map(str, card.lines), *_changes(card)))
        yield heading + f" ({escaped(notes)})" * bool(notes) + "\n" + "".join(details)


def _json(viewer: Viewer) -> Iterator[str]:
    campaign = viewer.campaign
    header = {"format": "psiweb-log", "version": LOG_VERSION, "game": campaign.game_id, "campaign": campaign.name}
    yield json.dumps(header).removesuffix("}") + ', "entries": ['
    for n, (entry, card) in enumerate(walk(viewer, Entry.objects.all(), newest_first=False)):
        yield (
            "," * bool(n)
            + "\n"
            + log_entry(card, entry.scene if viewer.is_gm else None).model_dump_json(exclude_defaults=True)
        )
    yield "\n]}\n"


WRITERS: dict[str, tuple[str, str, Callable[[Viewer], Iterator[str]]]] = {
    "csv": ("csv", "text/csv; charset=utf-8", _csv),
    "markdown": ("md", "text/markdown; charset=utf-8", _markdown),
    "json": ("json", "application/json", _json),
}
