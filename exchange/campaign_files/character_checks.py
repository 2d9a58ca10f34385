"""What a character's record is checked for, beyond its sheet."""

from io import BytesIO

from PIL import Image

from characters.models import Character
from characters.portraits import SIDE
from exchange.campaign_files.reading import damaged
from rules.errors import RulesError
from rules.layers import Secrets, read_secret
from rules.values import NAME_LENGTH


def check_portrait(webp: bytes) -> None:
    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
            fits = max(image.size) <= SIDE
    except (OSError, Image.DecompressionBombError):
        fits = False
    if not fits:
        raise damaged(f"a portrait is not a WebP picture of at most {SIDE} × {SIDE}.")


def check_secrets(character: Character, secrets: Secrets) -> None:
    layers = {layer.id: layer for layer in character.layers}
    for layer_id, text in secrets.items():
        if layer_id not in layers:
            raise damaged(f"{character} cannot hold a secret called “{layer_id[:NAME_LENGTH]}”.")
        try:
            read_secret(layers[layer_id], text)
        except RulesError as error:
            raise damaged(f"for {character}, {error}") from None
