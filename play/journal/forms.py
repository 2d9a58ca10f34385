from django import forms

from rules.errors import RulesError
from rules.values import NOTES_LENGTH, Notes, Value


class _Writing(Value):
    text: Notes


class WritingForm(forms.Form):
    """Its box has no `maxlength`, which would cut a paste short without a word."""

    text = forms.CharField(required=False)
    was = forms.CharField(required=False)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > NOTES_LENGTH:
            raise forms.ValidationError(
                f"Nothing was saved: the limit is {NOTES_LENGTH:,} characters, and this has {len(text):,}."
            )
        try:
            return _Writing.read({"text": text}, located=False).text
        except RulesError as error:
            raise forms.ValidationError(f"Nothing was saved. {error}") from None
