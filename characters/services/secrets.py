"""Preparing the secrets of a mind or a thing."""

from collections.abc import Iterable

from django.db import transaction

from campaigns.changes import announce, locked
from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.models import Character, Secret
from characters.seen import ChangedElsewhere
from rules.errors import Refused
from rules.layers import Layer, Secrets, read_secret


def _layer_of(character: Character, layer_id: str) -> Layer:
    for layer in character.layers:
        if layer.id == layer_id:
            return layer
    raise Refused(f"{character} cannot hold that kind of secret.")


def store_secrets(prepared: Iterable[tuple[Character, Secrets]]) -> None:
    """Each replaces what its layer held. Empty ones are passed over."""
    rows = [
        Secret(character=character, layer=layer_id, text=text)
        for character, secrets in prepared
        for layer_id, typed in secrets.items()
        if (text := read_secret(_layer_of(character, layer_id), typed))
    ]
    Secret.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["character", "layer"], update_fields=["text"]
    )


@transaction.atomic
def secrets_prepare(*, viewer: Viewer, prepared: Iterable[tuple[Character, Secrets]]) -> None:
    viewer = locked(viewer)
    store_secrets(prepared)
    announce(viewer.campaign.pk, "questions")


@transaction.atomic
def secret_set(*, access: CharacterAccess, layer_id: str, text: str, was: str) -> None:
    """Empty text removes the secret. An error that belongs beside the layer's field has its id as `field`."""
    character = access.locked().character
    assert character.campaign_id is not None
    text = read_secret(_layer_of(character, layer_id), text)
    row = character.secrets.filter(layer=layer_id)
    stored = row.values_list("text", flat=True).first() or ""
    if stored not in (was.replace("\r\n", "\n").strip(), text):
        raise ChangedElsewhere("Not saved: this was changed elsewhere.", layer_id)
    if text:
        store_secrets([(character, {layer_id: text})])
    else:
        row.delete()
    announce(character.campaign_id, "questions")
