"""Photos as phones save them."""

import io

from PIL import Image

_ORIENTATION, _MAKE, _GPS = 0x0112, 0x010F, 0x8825
_TURN_CLOCKWISE = 6


def save(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain_photo(colour="red"):
    return save(Image.new("RGB", (60, 80), colour), "JPEG")


def phone_photo(kind="JPEG", size=(1600, 1200)):
    """Taken with the phone upright, so it is stored on its side. Upright, it is red above and blue below."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[_ORIENTATION], exif[_MAKE] = _TURN_CLOCKWISE, "Palantir"
    exif[_GPS] = {1: "N", 2: (51.0, 30.0, 0.0)}
    return save(image, kind, exif=exif, comment="Palantir")


def open_picture(content):
    return Image.open(io.BytesIO(content))
