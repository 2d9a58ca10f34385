"""Uploaded pictures. Each is drawn anew, so nothing else in its file survives."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from rules.errors import RulesError

# A JPEG is decoded at as little as an eighth of its size, unless it is progressive. Other pictures need memory for
# every pixel.
MAX_PIXELS, MAX_JPEG_PIXELS = 52_000_000, 120_000_000


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """Brought down to about twice the size that is wanted before any copy of the whole is made."""
    is_plain_jpeg = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    if image.width * image.height > (MAX_JPEG_PIXELS if is_plain_jpeg else MAX_PIXELS):
        raise Image.DecompressionBombError
    image.draft("RGB", (side, side))
    if image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
        image = image.convert("RGBA")
    return image.reduce(max(1, min(image.size) // (2 * side)))


def read_picture(file: IO[bytes], side: int) -> Image.Image:
    """The picture, upright. If it is large, it is made smaller, but never less than `side` pixels either way."""
    try:
        with Image.open(file, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            return ImageOps.exif_transpose(_shrunk(image, side)).convert("RGBA")
    except Image.DecompressionBombError:
        raise RulesError(
            f"That picture is too large. The limit is {MAX_PIXELS // 10**6} megapixels, "
            f"or {MAX_JPEG_PIXELS // 10**6} for a camera's JPEG."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise RulesError("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.") from None


def as_webp(image: Image.Image, quality: int = 82) -> bytes:
    webp = BytesIO()
    image.save(webp, "WEBP", quality=quality)
    return webp.getvalue()
