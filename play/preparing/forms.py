from typing import Any

from django import forms

from campaigns.forms import NameField
from characters.forms import NpcForm
from play.models import PreparedScene
from play.plans.geometry import Frame, editor_frame
from play.preparing.places import FARTHEST_M
from rules.ready_layouts import READY_LAYOUTS
from rules.values import plain_number


class MetresField(forms.FloatField):
    """A coordinate, kept to a tenth."""

    def __init__(self, label: str = "") -> None:
        in_range = f"Enter a number from −{FARTHEST_M:,} to {FARTHEST_M:,}."
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), in_range)
        super().__init__(label=label, min_value=-FARTHEST_M, max_value=FARTHEST_M, error_messages=errors)

    def to_python(self, value: Any) -> Any:
        number = super().to_python(plain_number(str(value or "").strip().removesuffix("m")))
        return None if number is None else round(number, 1) + 0.0  # which turns −0.0 into 0.0


class NewSceneForm(forms.Form):
    name = NameField("Name of a new scene")


class EnemiesForm(NpcForm):
    """Whether players see them is for the scene's cast to say."""

    def __init__(self, data: Any, scene: PreparedScene) -> None:
        super().__init__(data, scene.campaign.game)
        del self.fields["visibility"], self.fields["tags"]


class LayoutForm(forms.Form):
    layout = forms.ChoiceField(choices={id: layout.name for id, layout in READY_LAYOUTS.items()})


class DragForm(forms.Form):
    """Where a place was dropped, where the page had it before, and what part of the world the page showed."""

    x_m, y_m = MetresField(), MetresField()
    was_x_m, was_y_m = MetresField(), MetresField()
    middle_x_m = forms.FloatField(min_value=-2 * FARTHEST_M, max_value=2 * FARTHEST_M)
    middle_y_m = forms.FloatField(min_value=-2 * FARTHEST_M, max_value=2 * FARTHEST_M)
    units_per_m = forms.FloatField(min_value=1e-4, max_value=100)

    @property
    def frame(self) -> Frame:
        return editor_frame(*(self.cleaned_data[name] for name in ("middle_x_m", "middle_y_m", "units_per_m")))
