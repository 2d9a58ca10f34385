"""An object that is there to be read: named, given its impressions and put in a scene, all in one step."""

from typing import Any
from uuid import UUID

from django import forms
from django.db import transaction

from campaigns.forms import NameField
from campaigns.visibility import Viewer, Visibility
from characters.models import Character
from characters.services import npcs_add, secrets_prepare
from play.models import PreparedScene
from play.preparing.cast import cast_add_enemies
from play.preparing.scenes import locked_scene
from play.scenes.comings_and_goings import characters_bring_in
from rules.errors import Refused
from rules.games import AnyGame
from rules.layers import SECRET_LENGTH, Secrets

OBJECT = "object"


class ObjectForm(forms.Form):
    name = NameField("Name", help_text="Players see this.", widget=forms.TextInput({"autofocus": True}))

    def __init__(self, data: Any, game: AnyGame, scene: PreparedScene | None) -> None:
        super().__init__(data)
        self.layers = [layer for layer in game.layers if OBJECT in layer.kinds]
        for layer in self.layers:
            self.fields[layer.id] = forms.CharField(
                label=layer.name,
                required=False,
                widget=forms.Textarea({"rows": 2}),
                help_text=f"{layer.about} Reached by {layer.depth}. Up to {SECRET_LENGTH:,} characters.",
            )
        if scene and (places := {place.ref: place.name for place in scene.places.all()}):
            self.fields["place"] = forms.TypedChoiceField(
                label="At", choices=places, coerce=UUID, required=False, empty_value=None
            )
        self.fields["hidden"] = forms.BooleanField(label="Hidden from players for now", required=False)

    @property
    def secrets(self) -> Secrets:
        return {layer.id: self.cleaned_data[layer.id] for layer in self.layers}


@transaction.atomic
def object_add(
    *, viewer: Viewer, scene: PreparedScene | None, name: str, secrets: Secrets, place_id: UUID | None, hidden: bool
) -> Character:
    """It joins the scene's cast. If that scene is staged, or none is given, it is at the table at once."""
    game = viewer.campaign.game
    sheet = game.as_npc(game.blank(name, viewer.campaign.rules, OBJECT))
    if scene is None:
        visibility = Visibility.HIDDEN if hidden else Visibility.STAGE
        (thing,) = npcs_add(viewer=viewer, sheets=[sheet], visibility=visibility, in_scene=True)
    else:
        scene = locked_scene(viewer, scene)
        place = scene.places.filter(pk=place_id).first() if place_id else None
        if place_id and not place:
            raise Refused("That place has been deleted. Choose another.", "place")
        (thing,) = cast_add_enemies(viewer=viewer, scene=scene, sheet=sheet, place=place, starts_hidden=hidden)
        if scene.is_staged:
            characters_bring_in(viewer=viewer, ids=[thing.pk], hidden=hidden)
    secrets_prepare(viewer=viewer, prepared=[(thing, secrets)])
    return thing
