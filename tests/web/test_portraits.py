import io
import subprocess
import sys

import pytest
from PIL import ExifTags, Image

from characters.portraits import thumbnail
from rules.errors import RulesError


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    file.seek(0)
    return file


def is_red(webp, x, y):
    red, _, blue = Image.open(io.BytesIO(webp)).convert("RGB").getpixel((x, y))
    return red > 200 > blue


def figure():
    """Three times as tall as it is wide, with a red head in the top eighth."""
    image = Image.new("RGB", (1400, 4200), "blue")
    image.paste("red", (500, 20, 900, 520))
    return image


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF"])
def test_a_tall_picture_keeps_its_head(kind):
    webp = thumbnail(saved(figure(), kind))
    assert [is_red(webp, 160, y) for y in (12, 110, 200)] == [True, True, False]


def test_a_photo_that_the_phone_stored_on_its_side_keeps_its_head():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # to be turned clockwise
    webp = thumbnail(saved(figure().transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif))
    assert [is_red(webp, 160, y) for y in (12, 110, 200)] == [True, True, False]


def test_a_wide_picture_keeps_its_middle():
    image = Image.new("RGB", (900, 300), "blue")
    image.paste("red", (300, 0, 600, 300))
    assert [is_red(thumbnail(saved(image, "PNG")), x, 160) for x in (15, 305)] == [True, True]


MEASURE = """
import io, sys, django
django.setup()
from characters.portraits import thumbnail
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
photo, before = io.BytesIO(sys.stdin.buffer.read()), peak()
thumbnail(photo)
print((peak() - before) // 1024)
"""


@pytest.mark.slow
def test_a_phones_largest_photo_is_taken_in_little_memory():
    photo = saved(Image.new("RGB", (8160, 6144), "red"), "JPEG")
    assert is_red(thumbnail(photo), 160, 160)
    if sys.platform == "linux":
        done = subprocess.run([sys.executable, "-c", MEASURE], input=photo.getvalue(), capture_output=True, check=True)
        assert int(done.stdout) < 30  # MB, where the whole picture would take 200


def test_a_picture_that_must_be_held_whole_has_a_lower_limit():
    with pytest.raises(RulesError, match="limit is 52 megapixels"):
        thumbnail(saved(Image.new("1", (8000, 7000)), "PNG"))
