"""Notes in the log, and the headings that divide it into evenings."""

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.models import StoredCondition
from play.log.drafts import EntryDraft
from play.log.entries import record
from play.models import Entry, Kind
from rules.conditions import ending
from rules.errors import RulesError
from rules.options import Text

NOTE_LENGTH = 300


def _start_evening(viewer: Viewer, name: str) -> Entry:
    """What can be used once an evening comes back, for characters who are out of play too."""
    campaign, kinds = viewer.campaign, viewer.campaign.game.once_an_evening
    spent = StoredCondition.objects.live().filter(character__campaign=campaign, kind__in=kinds)
    draft = EntryDraft(viewer, campaign.characters.filter(pk__in=spent.values("character")))
    draft.apply(effect for ref, sheet in draft.sheets.items() for effect in ending(ref, "", sheet.having(*kinds)))
    return draft.record(Kind.EVENING, name)


@transaction.atomic
def note_add(*, viewer: Viewer, text: str, evening: bool) -> Entry:
    viewer = locked(viewer)
    if not (text := Text("text", "Evening" if evening else "Note", NOTE_LENGTH).parse(text)):
        raise RulesError("Type something first.", "text")
    return _start_evening(viewer, text) if evening else record(viewer, Kind.NOTE, text)
