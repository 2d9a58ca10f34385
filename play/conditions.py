"""Ending one of a character's conditions by hand."""

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer, Visibility
from characters.models import Character
from characters.roster import condition_tag
from characters.storage import live_conditions
from play.log.drafts import EntryDraft
from play.models import Audience, Kind
from rules.conditions import ending
from rules.custom_conditions import DISCREET
from rules.errors import Refused


@transaction.atomic
def condition_end(*, viewer: Viewer, character: Character, tag: str) -> None:
    """A condition that has ended already is left alone."""
    viewer = locked(viewer)
    held = live_conditions([character.pk])[character.pk]
    condition = next((each for each in held if each.label and condition_tag(each) == tag), None)
    if condition is None:
        return
    if not (viewer.is_gm or condition.kind in viewer.campaign.game.releasable):
        raise Refused("Only the GM can end that.")
    draft = EntryDraft(viewer, [character])
    draft.apply(ending(character.ref, f"is done with {condition.label}", [condition]))
    is_unseen = condition.secret or (condition.kind == DISCREET and character.visibility != Visibility.OPEN)
    audience = Audience.PRIVATE if is_unseen else Audience.PUBLIC
    draft.record(Kind.ROLL, "End a condition", actor=character.ref, audience=audience)
