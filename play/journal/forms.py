from django import forms

from rules.errors import RulesError
from rules.values import NOTES_LENGTH, read_prose


class WritingForm(forms.Form):
    """Its box has no `maxlength`, which would cut a paste short without a word."""

    text = forms.CharField(required=False)
    was = forms.CharField(required=False)

    def clean_text(self) -> str:
        try:
            return read_prose(self.cleaned_data["text"], "The text", NOTES_LENGTH, "text")
        except RulesError as error:
            raise forms.ValidationError(f"Nothing was saved. {error}") from None
