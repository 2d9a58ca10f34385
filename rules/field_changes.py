"""A change to one field of a sheet, as a log entry keeps it so that it can be undone."""

from collections.abc import Iterable

from rules.sheets import Fields
from rules.values import Label, Notes, Phrase, Value


class FieldChange(Value):
    """An empty value means that the sheet lacks the field."""

    character: Label
    field: Phrase
    before: Notes
    after: Notes

    def reversed(self) -> "FieldChange":
        return self.but(before=self.after, after=self.before)


def approval_after(approved: Fields, changes: Iterable[FieldChange]) -> Fields:
    """What the GM has approved, once they grant these changes. A field that awaited their review still does."""
    fields = dict(approved)
    for change in changes:
        if fields.get(change.field, "") == change.before or not change.after:
            fields[change.field] = change.after
    return {field: value for field, value in fields.items() if value}
