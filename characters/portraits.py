"""Portraits: an upload, drawn anew as a small square."""

from typing import IO

from PIL import ImageOps

from characters.pictures import as_webp, read_picture

SIDE = 320
_TOP_CENTRE = (0.5, 0.0)  # of a tall picture, the top is kept, as the head is there


def thumbnail(file: IO[bytes]) -> bytes:
    return as_webp(ImageOps.fit(read_picture(file, SIDE), (SIDE, SIDE), centering=_TOP_CENTRE))
