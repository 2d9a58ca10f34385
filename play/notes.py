"""Notes in the log, and the headings that divide it into evenings."""

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from play.log.entries import record
from play.models import Entry, Kind
from rules.errors import RulesError
from rules.options import Text

NOTE_LENGTH = 300


@transaction.atomic
def note_add(*, viewer: Viewer, text: str, evening: bool) -> Entry:
    viewer = locked(viewer)
    if not (text := Text("text", "Evening" if evening else "Note", NOTE_LENGTH).parse(text)):
        raise RulesError("Type something first.", "text")
    return record(viewer, Kind.EVENING if evening else Kind.NOTE, text)
