"""Portraits. An upload is drawn anew as a small square, so nothing else in the file survives."""

from io import BytesIO
from typing import IO
from uuid import uuid4

from django.db import transaction
from PIL import Image, ImageOps

from characters.access import CharacterAccess
from characters.models import Portrait
from characters.services import character_update
from rules.errors import RulesError

SIDE, MAX_PIXELS = 320, 50_000_000


def thumbnail(file: IO[bytes]) -> bytes:
    try:
        with Image.open(file, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (SIDE, SIDE))
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE, SIDE))
    except Image.DecompressionBombError:
        raise RulesError(f"That picture is too large. The limit is {MAX_PIXELS // 10**6} megapixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise RulesError("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.") from None
    webp = BytesIO()
    square.save(webp, "WEBP", quality=82)
    return webp.getvalue()


@transaction.atomic
def portrait_set(*, access: CharacterAccess, webp: bytes | None) -> None:
    character_update(access=access, portrait_stamp=uuid4() if webp else None)
    Portrait.objects.filter(character=access.character).delete()
    if webp:
        Portrait.objects.create(character=access.character, webp=webp)
