"""The fields of a scene's page. Each saves by itself, and never over a value that its page has not seen.

A field is named by a path: `scene//name`, `place/<its id>/cover` or `cast/<the character's id>/side`.
"""

from typing import Any

from django import forms
from django.db import transaction

from campaigns.controls import shown_value
from campaigns.forms import NameField
from campaigns.visibility import Viewer
from characters.models import Side
from characters.seen import ChangedElsewhere
from play.models import CastMember, Cover, Light, Place, PreparedScene
from play.preparing.cast import cast_of, cast_update
from play.preparing.forms import MetresField
from play.preparing.places import place_update
from play.preparing.scenes import locked_scene, scene_update
from rules.errors import Refused, RulesError
from rules.values import NOTES_LENGTH

READ_ALOUD_LENGTH = 2000

Row = PreparedScene | Place | CastMember


def _prose_field(label: str, length: int, readers: str) -> forms.CharField:
    help_text = f"{readers} Up to {length:,} characters."
    return forms.CharField(label=label, required=False, max_length=length, widget=forms.Textarea, help_text=help_text)


def scene_fields() -> dict[str, forms.Field]:
    return {
        "name": NameField("Name"),
        "read_aloud": _prose_field("A line to read out", READ_ALOUD_LENGTH, "Players get it when you stage the scene."),
        "gm_notes": _prose_field("Private notes", NOTES_LENGTH, "Only GMs can read these."),
    }


def place_fields(scene: PreparedScene) -> dict[str, forms.Field]:
    fields = {"name": NameField("Name"), "x_m": MetresField("East, m"), "y_m": MetresField("North, m")}
    if not scene.campaign.game.has_cover_and_light:
        return fields
    return fields | {
        "cover": forms.ChoiceField(label="Cover", choices=Cover),
        "light": forms.ChoiceField(label="Light", choices=Light),
    }


def cast_fields(places: list[Place]) -> dict[str, forms.Field]:
    starts = {"": "No place"} | {place.ref: place.name for place in places}
    gone = {"invalid_choice": "That place has been deleted. Choose another."}
    return {
        "side": forms.ChoiceField(label="Side", choices=Side),
        "place_id": forms.TypedChoiceField(
            label="Starts at", choices=starts, required=False, empty_value=None, error_messages=gone
        ),
        "starts_hidden": forms.BooleanField(label="Starts hidden", required=False),
        "left_out": forms.BooleanField(label="Not in this scene", required=False),
    }


def path_of(row: Row, column: str) -> str:
    if isinstance(row, Place):
        return f"place/{row.pk}/{column}"
    if isinstance(row, CastMember):
        return f"cast/{row.character_id}/{column}"
    return f"scene//{column}"


def as_text(value: Any) -> str:
    """As its control shows it."""
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else shown_value(value)


def _find(scene: PreparedScene, path: str) -> tuple[Row, str, forms.Field]:
    kind, column, places = path.partition("/")[0], path.rpartition("/")[2], list(scene.places.all())
    rows: list[Row]
    if kind == "place":
        rows, fields = list(places), place_fields(scene)
    elif kind == "cast":
        rows, fields = list(cast_of(scene)), cast_fields(places)
    else:
        rows, fields = [scene], scene_fields()
    row = next((row for row in rows if path_of(row, column) == path), None)
    if row is None or column not in fields:
        raise Refused("Not saved, as that is no longer in this scene.")
    return row, column, fields[column]


def _changed_elsewhere(field: forms.Field, stored: str, path: str) -> ChangedElsewhere:
    if isinstance(field.widget, forms.Textarea | forms.CheckboxInput):
        return ChangedElsewhere("Not saved: this was changed elsewhere.", path)
    words = dict(field.choices).get(stored, stored) if isinstance(field, forms.ChoiceField) else stored  # type: ignore[arg-type]
    return ChangedElsewhere(f"Not saved: this was changed elsewhere, to “{words}”.", path)


@transaction.atomic
def scene_field_set(*, viewer: Viewer, scene: PreparedScene, path: str, text: str, was: str) -> None:
    """An error that belongs beside the field has its path as `field`."""
    scene = locked_scene(viewer, scene)
    row, column, field = _find(scene, path)
    try:
        value = field.clean(text.replace("\r\n", "\n"))
    except forms.ValidationError as error:
        raise RulesError(" ".join(error.messages), path) from None
    stored = as_text(getattr(row, column))
    if stored not in (was.replace("\r\n", "\n"), as_text(value)):
        raise _changed_elsewhere(field, stored, path)
    try:
        if isinstance(row, Place):
            place_update(viewer=viewer, place=row, **{column: value})
        elif isinstance(row, CastMember):
            cast_update(viewer=viewer, scene=scene, character=row.character, **{column: value})
        else:
            scene_update(viewer=viewer, scene=scene, **{column: value})
    except Refused as refusal:
        raise Refused(str(refusal), path) from None
