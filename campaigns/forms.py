from typing import Any

from django import forms

from campaigns.models import GAME_CHOICES, Campaign
from rules.values import NAME_LENGTH


class NameField(forms.CharField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=NAME_LENGTH, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def game_field() -> forms.ChoiceField:
    return forms.ChoiceField(label="Game", choices=GAME_CHOICES, widget=forms.RadioSelect, initial="silhouette")


class NewCampaignForm(forms.Form):
    name = NameField("Campaign name")
    game_id = game_field()
    gm_name = NameField("Your name at the table")


class JoinForm(forms.Form):
    name = NameField("Your name", widget=forms.TextInput({"autofocus": True, "autocomplete": "nickname"}))


class TableForm(forms.ModelForm[Campaign]):
    name = NameField("Campaign name")

    class Meta:
        model = Campaign
        fields = ["name", "harm", "defenders_roll", "physical_dice"]
        help_texts = {
            "defenders_roll": "An attack then waits for them, unless it is Telepathy that they would not notice.",
            "physical_dice": "Players can type the faces that they threw, and the log says so.",
        }
