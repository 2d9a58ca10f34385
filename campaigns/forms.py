from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import GAME_CHOICES, Campaign
from rules.values import NAME_LENGTH, folded


class NameField(forms.CharField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=NAME_LENGTH, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class NewCampaignForm(forms.Form):
    name = NameField("Campaign name")
    game_id = forms.ChoiceField(label="Game", choices=GAME_CHOICES, widget=forms.RadioSelect, initial="silhouette")
    gm_name = NameField("Your name at the table")


class JoinForm(forms.Form):
    name = NameField("Your name", widget=forms.TextInput({"autofocus": True, "autocomplete": "nickname"}))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not folded(name):
            raise forms.ValidationError("Type a name that others can see.")
        return name


class MergeGuestForm(forms.Form):
    """Without it, anyone could take a guest's seats by sending them a "Play on my phone" link."""

    same_person = forms.BooleanField(
        label="I made this link myself, on my other device",
        error_messages={"required": "Use it only if you did. Otherwise whoever sent it would get your seats."},
    )


class SettingsForm(forms.ModelForm[Campaign]):
    """Each field is sent with the value that the page showed, so that a stale page cannot undo what it did not see."""

    name = NameField("Campaign name")

    class Meta:
        model = Campaign
        fields = ["name", "harm", "defenders_roll", "physical_dice"]
        help_texts = {
            "defenders_roll": "An attack then waits for them, unless it is Telepathy that they would not notice.",
            "physical_dice": "Players can type the faces that they threw, and the log says so.",
        }

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        # Copies, since the form writes on its instance, and `show_conflicts` on its data.
        super().__init__(None if data is None else data.copy(), instance=Campaign.objects.get(pk=campaign.pk))
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, object]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def seen(self) -> dict[str, object]:
        sent = {name: self.data.get(self.add_initial_prefix(name)) for name in self.fields}
        return {name: self.fields[name].to_python(text) for name, text in sent.items() if text is not None}

    def show_conflicts(self, current: Mapping[str, object]) -> None:
        """Tells the user of each value that they had not seen. Saving again then replaces it."""
        assert isinstance(self.data, QueryDict)
        for name, value in current.items():
            self.data[self.add_initial_prefix(name)] = str(value)
            shown = dict(getattr(self.fields[name], "choices", ())).get(value, value)
            self.add_error(
                name, f"Nothing is saved yet: this was changed elsewhere, to “{shown}”. Save again to replace it."
            )
