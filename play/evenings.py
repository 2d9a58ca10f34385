"""The headings that divide the log into evenings."""

from django.db import transaction
from django.utils import timezone

from campaigns.changes import locked
from campaigns.visibility import Viewer
from characters.models import StoredCondition
from play.live.sittings import record_sittings
from play.log.drafts import EntryDraft
from play.models import Entry, Kind
from rules.conditions import ending
from rules.errors import RulesError
from rules.options import Text

EVENING_NAME_LENGTH = 300


@transaction.atomic
def evening_start(*, viewer: Viewer, name: str) -> Entry:
    """What can be used once an evening comes back, for characters who are out of play too."""
    viewer = locked(viewer)
    if not (name := Text("text", "Evening", EVENING_NAME_LENGTH).parse(name)):
        raise RulesError("Type a name for the evening, then press New evening.", "text")
    campaign, kinds = viewer.campaign, viewer.campaign.game.once_an_evening
    spent = StoredCondition.objects.live().filter(character__campaign=campaign, kind__in=kinds)
    draft = EntryDraft(viewer, campaign.characters.filter(pk__in=spent.values("character")))
    draft.apply(effect for ref, sheet in draft.sheets.items() for effect in ending(ref, "", sheet.having(*kinds)))
    heading = draft.record(Kind.EVENING, name)
    record_sittings(campaign.members.filter(present_until__gt=timezone.now()))
    return heading
