"""Writing the changes that a log entry makes to the fields of sheets, and taking them back."""

from collections.abc import Sequence

from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.services.saving import save_columns, save_sheet
from play.models import ConditionVerb, Entry
from rules.conditions import PICK
from rules.field_changes import FieldChange, approval_after
from rules.psimorphs import levelling
from rules.psimorphs.sheet import Sheet


def _edited(access: CharacterAccess, changes: Sequence[FieldChange]) -> Sheet:
    sheet: Sheet = access.character.game.edit(access.sheet, {change.field: change.after for change in changes})
    return sheet


def save_field_changes(access: CharacterAccess, changes: Sequence[FieldChange], *, approved: bool = True) -> None:
    """The campaign must be locked. Changes that are `approved` ask for no new review by the GM."""
    character = access.character
    save_sheet(access, _edited(access, changes))
    if approved and character.approved is not None:
        save_columns(character, approved=approval_after(character.approved, changes))


def picks_made_from(entry: Entry) -> list[Entry]:
    """The standing entries that spent the picks which this one gave, newest first."""
    if not entry.field_changes:
        return []
    given = entry.effects.filter(
        condition_changes__verb=ConditionVerb.STARTED, condition_changes__condition__kind=PICK
    ).values("condition_changes__condition")
    spenders = Entry.objects.filter(
        undone=False,
        effects__condition_changes__verb=ConditionVerb.STOPPED,
        effects__condition_changes__condition__in=given,
    )
    return list(spenders.order_by("-seq"))


def rewind_fields(viewer: Viewer, entry: Entry) -> None:
    changes = [FieldChange.read(change) for change in entry.field_changes]
    for character in viewer.campaign.characters.filter(pk__in={change.character for change in changes}):
        access = CharacterAccess(character, viewer)
        own = [change for change in changes if change.character == character.ref]
        reversals = [change.reversed() for change in own]
        if isinstance(access.sheet, Sheet):
            levelling.check_undo(access.sheet, _edited(access, reversals), own)
        save_field_changes(access, reversals)
