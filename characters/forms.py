from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.forms import NameField
from campaigns.visibility import Visibility
from characters.action_looks import Look
from characters.models import MAX_TAGS, TAG_LENGTH, Character
from characters.start_cards import StartCard, preset_card
from rules.games import AnyGame
from rules.presets import Preset
from rules.sheets import HouseRules, Sheet
from rules.values import NOTES_LENGTH

MAX_COPIES = 50
USUAL_BACKGROUND = "usual"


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


def _preset_choices(presets: Sequence[Preset]) -> list[tuple[str, StartCard]]:
    return [(preset.id, preset_card(preset)) for preset in presets]


def _radios(label: str, choices: Sequence[tuple[str, StartCard]]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, required=False, widget=forms.RadioSelect, initial=choices[0][0]
    )


class NewCharacterForm(forms.Form):
    name = NameField("Character's name")

    def __init__(self, data: Any, game: AnyGame, own_names: Iterable[str] = ()) -> None:
        super().__init__(data)
        self.game, self.own_names = game, own_names
        concepts, backgrounds = game.presets.concepts, game.presets.backgrounds
        no_concept = ("", StartCard("None", "Start from an empty sheet, or from just a background.", Look("file")))
        about_usual = f"{backgrounds[0].name} with a concept, and none without one."
        usual = (USUAL_BACKGROUND, StartCard("The usual", about_usual, Look("wand-sparkles")))
        no_background = ("", StartCard("None", "Choose the rest yourself.", Look("file")))
        self.fields["concept"] = _radios("Concept", [*_preset_choices(concepts), no_concept])
        self.fields["background"] = _radios("Background", [usual, *_preset_choices(backgrounds), no_background])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name in self.own_names:
            raise forms.ValidationError(
                f"You already have {name} at this table. A second character needs another name."
            )
        return name

    @property
    def presets(self) -> list[Preset]:
        concepts, backgrounds = self.game.presets.concepts, self.game.presets.backgrounds
        concept, background = self.cleaned_data["concept"], self.cleaned_data["background"]
        if concept and background == USUAL_BACKGROUND:
            background = backgrounds[0].id
        return [preset for preset in (*concepts, *backgrounds) if preset.id in (concept, background)]

    def sheet(self, rules: HouseRules) -> Sheet:
        name, presets = self.cleaned_data["name"], self.presets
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
        edited: Sheet = self.game.quick_edit(sheet, numbers)
        return edited


class ManageForm(forms.ModelForm[Character]):
    """Saves only what its user changed, and says what it showed for each, so that a stale page undoes nothing."""

    tags = TagsField()
    gm_notes = forms.CharField(
        label="GM's notes",
        required=False,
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
        # A driver who is deleted stays a choice, or saving anything else would unseat them.
        drivers = character.campaign.characters.filter(Q(deleted_at=None) | Q(pk=character.driver_id))
        drivers = drivers.exclude(kind__in=character.game.driven).exclude(pk=character.pk).only("name", "campaign")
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

    def clean_gm_notes(self) -> str:
        """Private notes that a hand-over added may have taken these past the limit, which must not block the form."""
        notes: str = self.cleaned_data["gm_notes"].replace("\r\n", "\n")
        limit = max(NOTES_LENGTH, len(self.instance.gm_notes))
        if len(notes) > limit:
            raise forms.ValidationError(f"At most {limit:,} characters. These have {len(notes):,}.")
        return notes

    def seen(self) -> dict[str, Any]:
        """What the page showed for each field that its user changed."""
        shown = {}
        for name in self.changed_data:
            text, field = self.data.get(self[name].html_initial_name), self.fields[name]
            if text is not None:
                try:
                    shown[name] = field.clean(text)
                except forms.ValidationError:  # such as a player who has left since, which matches nothing stored
                    shown[name] = text
        return shown

    def show_conflict(self, name: str) -> None:
        """Says what is stored now, and takes that as seen, so that saving again replaces it."""
        field, stored = self.fields[name], Character.objects.get(pk=self.instance.pk)
        value = field.prepare_value(getattr(stored, name))
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self[name].html_initial_name] = "" if value is None else str(value)
        in_words = {"visibility": stored.get_visibility_display(), "seat": stored.seat, "driver": stored.driver}
        now = in_words.get(name, value) or "nothing"
        self.add_error(name, f"Not saved: this was changed elsewhere, to “{now}”. Save again to replace that.")
