"""Pictures to upload."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw


def map_file(size=(1200, 800), **saving):
    image = Image.new("RGB", size, "wheat")
    pen = ImageDraw.Draw(image)
    for number, x in enumerate(range(40, size[0] - 200, 280), start=1):
        pen.rectangle((x, 80, x + 240, size[1] - 80), outline="saddlebrown", width=6)
        pen.text((x + 20, 100), f"Room {number}", fill="black", font_size=36)
    file = BytesIO()
    image.save(file, "JPEG", **saving)
    return SimpleUploadedFile("map.jpg", file.getvalue(), "image/jpeg")
