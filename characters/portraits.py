"""Portraits. An upload is drawn anew as a small square, so nothing else in the file survives."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from rules.errors import RulesError

SIDE = 320
# A JPEG is decoded at an eighth of its size, unless it is progressive. Other pictures need memory for every pixel.
MAX_PIXELS, MAX_JPEG_PIXELS = 52_000_000, 120_000_000
_TOP_CENTRE = (0.5, 0.0)  # of a tall picture, the top is kept, as the head is there


def _shrunk(image: Image.Image) -> Image.Image:
    """Brought down to about twice the portrait's size before any copy of the whole is made."""
    is_plain_jpeg = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    if image.width * image.height > (MAX_JPEG_PIXELS if is_plain_jpeg else MAX_PIXELS):
        raise Image.DecompressionBombError
    image.draft("RGB", (SIDE, SIDE))
    if image.mode not in ("RGB", "RGBA", "L"):
        image = image.convert("RGBA")
    return image.reduce(max(1, min(image.size) // (2 * SIDE)))


def thumbnail(file: IO[bytes]) -> bytes:
    try:
        with Image.open(file, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            upright = ImageOps.exif_transpose(_shrunk(image))
        square = ImageOps.fit(upright.convert("RGBA"), (SIDE, SIDE), centering=_TOP_CENTRE)
    except Image.DecompressionBombError:
        raise RulesError(
            f"That picture is too large. The limit is {MAX_PIXELS // 10**6} megapixels, "
            f"or {MAX_JPEG_PIXELS // 10**6} for a camera's JPEG."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise RulesError("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.") from None
    webp = BytesIO()
    square.save(webp, "WEBP", quality=82)
    return webp.getvalue()
