from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms import NameField
from campaigns.visibility import Visibility
from characters.models import Character
from rules.games import AnyGame
from rules.presets import Preset
from rules.sheets import HouseRules, Sheet
from rules.values import NOTES_LENGTH

MAX_COPIES, MAX_TAGS, TAG_LENGTH = 50, 12, 30


class TagsField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label="Tags", required=False, help_text="With commas between. Only GMs see them.")

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        tags = list(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in super().clean(value).split(",")))))
        if len(tags) > MAX_TAGS or any(len(tag) > TAG_LENGTH for tag in tags):
            raise forms.ValidationError(f"At most {MAX_TAGS} tags, of {TAG_LENGTH} characters each.")
        return tags


def _preset_field(label: str, presets: Sequence[Preset], none: str) -> "forms.TypedChoiceField":
    by_id = {preset.id: preset for preset in presets}
    choices = [*((preset.id, f"{preset.name}. {preset.about}") for preset in presets), ("", none)]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=by_id.get,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
        initial=presets[0].id,
    )


class NewCharacterForm(forms.Form):
    name = NameField("Character's name")

    def __init__(self, data: Any, game: AnyGame) -> None:
        super().__init__(data)
        self.game = game
        self.fields["concept"] = _preset_field("Concept", game.presets.concepts, "None. Start from an empty sheet.")
        self.fields["background"] = _preset_field("Background", game.presets.backgrounds, "None.")

    def sheet(self, rules: HouseRules) -> Sheet:
        name, concept, background = (self.cleaned_data[key] for key in ("name", "concept", "background"))
        presets = [preset for preset in (concept, background) if preset]
        sheet: Sheet = self.game.make(name, rules, *presets) if presets else self.game.blank(name, rules)
        return sheet


class NpcForm(forms.Form):
    start = forms.ChoiceField(label="Start from")
    name = NameField("Name", required=False)
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_COPIES, initial=1)
    visibility = forms.ChoiceField(label="Players see them", choices=Visibility)
    tags = TagsField()

    def __init__(self, data: Any, game: AnyGame) -> None:
        super().__init__(data)
        self.game, made = game, game.presets
        self.presets = {preset.id: preset for preset in (*made.enemies, *made.concepts)}
        self.fields["start"].choices = {  # type: ignore[attr-defined]
            "Ready-made": {id: f"{preset.name}. {preset.about}" for id, preset in self.presets.items()},
            "Blank": {f"blank-{kind}": name for kind, name in game.kinds.items()},
        }

    def sheet(self, rules: HouseRules, numbers: dict[str, Any]) -> Sheet:
        start, name = self.cleaned_data["start"], self.cleaned_data["name"]
        if preset := self.presets.get(start):
            sheet = self.game.make(name or preset.name, rules, preset, npc=True)
        else:
            kind = start.removeprefix("blank-")
            sheet = self.game.as_npc(self.game.blank(name or self.game.kinds[kind], rules, kind))
        changes = {path: str(value or "") for path, value in numbers.items() if value is not None}
        edited: Sheet = self.game.edit(sheet, changes)
        return edited


class ManageForm(forms.ModelForm[Character]):
    """Saves only what its user changed, so that a stale page cannot undo the rest."""

    tags = TagsField()
    gm_notes = forms.CharField(
        label="GM's notes",
        required=False,
        max_length=NOTES_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="Only GMs can read these.",
    )

    class Meta:
        model = Character
        fields = ["visibility", "seat", "driver", "tags", "archived", "gm_notes"]
        labels = {
            "visibility": "Players see it",
            "seat": "Played by",
            "driver": "Driver or operator",
            "archived": "In the archive",
        }
        help_texts = {"seat": "On a hand-over, its private notes move to the GM's notes."}

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, instance=Character.objects.get(pk=character.pk))
        assert character.campaign is not None
        drivers = (
            character.campaign.characters.existing().exclude(kind__in=character.game.driven).exclude(pk=character.pk)
        )
        for name, rows, nobody in (
            ("seat", character.campaign.members.filter(has_left=False), "The GM, as an NPC"),
            ("driver", drivers, "Nobody"),
        ):
            field = self.fields[name]
            assert isinstance(field, forms.ModelChoiceField)
            field.queryset, field.required, field.empty_label = rows, False, nobody
        if character.kind not in character.game.driven:
            del self.fields["driver"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
