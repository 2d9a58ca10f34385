"""A handout's picture: large enough to read a map or a letter, with a small copy for cards."""

from dataclasses import dataclass
from typing import IO

from PIL import Image

from characters.pictures import as_webp, read_picture
from rules.handouts import PICTURE_SIDE

MAX_BYTES = 2_000_000  # so that it fits on a line of a campaign file
# For one campaign, so that its file stays small enough to upload.
MAX_PICTURES, MAX_BYTES_IN_ALL = 500, 60_000_000
_PREVIEW_SIZE, _PREVIEW_QUALITY = (320, 200), 55


@dataclass(frozen=True)
class Drawn:
    webp: bytes
    preview: bytes
    width: int
    height: int


def preview_of(image: Image.Image) -> bytes:
    small = image.copy()
    small.thumbnail(_PREVIEW_SIZE)
    return as_webp(small, _PREVIEW_QUALITY)


def draw(file: IO[bytes]) -> Drawn:
    image = read_picture(file, PICTURE_SIDE)
    image.thumbnail((PICTURE_SIDE, PICTURE_SIDE), Image.Resampling.LANCZOS)
    while len(webp := as_webp(image)) > MAX_BYTES:
        side = max(image.size) * 2 // 3
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return Drawn(webp, preview_of(image), *image.size)
