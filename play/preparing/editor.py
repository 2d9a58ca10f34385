"""What a scene's page shows."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from django import forms

from campaigns.controls import Control
from campaigns.visibility import Visibility
from characters.builder import FieldForm
from characters.models import Character
from characters.roster import roster_ids
from play.models import CastMember, Place, PreparedScene
from play.plans.drawing import PlanDrawing, draw_for_editor
from play.plans.geometry import Frame
from play.plans.whereabouts import layout_of_places
from play.preparing.cast import MAX_CAST, cast_of
from play.preparing.fields import Row, as_text, cast_fields, path_of, place_fields, scene_fields
from rules.errors import RulesError
from rules.places import MAX_PLACES, Spot
from rules.ready_layouts import READY_LAYOUTS

_MOST_OFFERED = 12
_WIDGETS: dict[type, str] = {forms.Textarea: "prose", forms.Select: "choice", forms.CheckboxInput: "flag"}


class SceneFieldForm(FieldForm):
    @property
    def saves_while_typing(self) -> bool:
        """Half a name or a number would show at the table, if the scene is staged."""
        return self.control.widget == "prose"


def _as_at_start(member: CastMember) -> Character:
    """A copy to draw, with the side and visibility that staging will give it."""
    character = copy(member.character)
    character.chosen_side = member.side
    character.visibility = Visibility.HIDDEN if member.starts_hidden else Visibility.STAGE
    return character


@dataclass(frozen=True)
class CastLine:
    member: CastMember
    character: Character
    fields: dict[str, FieldForm]


@dataclass(frozen=True)
class SceneEditor:
    scene: PreparedScene
    typed: Mapping[str, str] = field(default_factory=dict)
    error: RulesError | None = None  # why the field in `typed` was not saved
    frame: Frame | None = None
    layouts = READY_LAYOUTS
    most_places, most_cast = MAX_PLACES, MAX_CAST

    def _field_form(self, row: Row, column: str, form_field: forms.Field) -> FieldForm:
        path, stored = path_of(row, column), as_text(getattr(row, column))
        error = str(self.error) if self.error and self.error.field == path else ""
        control = Control(
            _WIDGETS.get(type(form_field.widget), "text"),
            "value",
            str(form_field.label),
            self.typed.get("value", "") if error else stored,
            dict(getattr(form_field, "choices", ())),
            str(form_field.help_text),
            error=error,
            scope=path,
        )
        was = self.typed.get("was", "").replace("\r\n", "\n") if error else stored
        return SceneFieldForm(path, control, was, stored)

    def _field_forms(self, row: Row, fields: dict[str, forms.Field]) -> dict[str, FieldForm]:
        return {column: self._field_form(row, column, form_field) for column, form_field in fields.items()}

    @cached_property
    def fields(self) -> dict[str, FieldForm]:
        return self._field_forms(self.scene, scene_fields())

    @cached_property
    def places(self) -> list[Place]:
        return list(self.scene.places.all())

    @property
    def place_lines(self) -> list[tuple[Place, dict[str, FieldForm]]]:
        fields = place_fields(self.scene)
        return [(place, self._field_forms(place, fields)) for place in self.places]

    @cached_property
    def cast(self) -> list[CastLine]:
        fields = cast_fields(self.places)
        return [CastLine(each, _as_at_start(each), self._field_forms(each, fields)) for each in cast_of(self.scene)]

    @cached_property
    def plan(self) -> PlanDrawing | None:
        if not self.places:
            return None
        layout = layout_of_places(self.places)
        spots = {place.ref: Spot.at(place) for place in layout.places}
        people = [
            (each.character, spots.get(str(each.member.place_id))) for each in self.cast if not each.member.left_out
        ]
        return draw_for_editor(layout, people, self.frame)

    @property
    def search(self) -> str:
        return self.typed.get("q", "")

    @cached_property
    def _matching(self) -> list[Character]:
        """The roster's NPCs that the search finds and the cast lacks, newest first."""
        campaign, cast = self.scene.campaign, {line.character.pk for line in self.cast}
        ids = [id for id in roster_ids(campaign, shelf="", tag="", search=self.search) if id not in cast]
        newest = ids[::-1][: _MOST_OFFERED + 1]
        found = campaign.characters.in_bulk(newest)
        return [found[id] for id in newest if id in found]

    @property
    def offered(self) -> list[Character]:
        return self._matching[:_MOST_OFFERED]

    @property
    def more_match(self) -> bool:
        return len(self._matching) > _MOST_OFFERED
