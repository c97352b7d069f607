"""A photo from a phone, made into a portrait. Only the worker calls this, so only the worker loads Pillow."""

import io
import warnings

from rules.refusal import Refusal

MAX_PHOTO = 20 * 2**20  # bytes
MAX_PIXELS = 50_000_000  # that have to be decoded. A JPEG is decoded at as little as an eighth of its width
SIDE = 512  # pixels, of a portrait's longer side
MAX_PORTRAIT = 64 * 2**10  # bytes

NOT_A_PHOTO = "That file isn't a JPEG, PNG, WebP or GIF picture. Save it as a JPEG, and attach that."
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
_QUALITIES = (85, 70, 50, 30, 10)
_BACKDROP = "#808080"  # behind whatever is transparent


def make_portrait(photo: bytes) -> bytes:
    """The photo as a small, upright JPEG that has none of its metadata."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = Refusal(f"That picture has over {MAX_PIXELS // 10**6} million pixels. Attach a smaller copy.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(photo), formats=_FORMATS)
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            if image.mode == "I;16":  # Converting it as it is would turn all but the darkest greys white.
                colours = image.point(lambda grey: grey / 256).convert("RGBA")
            else:
                colours = image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")
            colours.thumbnail((SIDE, SIDE))
            upright = ImageOps.exif_transpose(colours).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal(NOT_A_PHOTO) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That picture is damaged or incomplete. Attach it again.") from None

    portrait = Image.new("RGB", upright.size, _BACKDROP)  # A new image has no metadata to carry over.
    portrait.paste(upright, mask=upright)
    for quality in _QUALITIES:
        file = io.BytesIO()
        portrait.save(file, "JPEG", quality=quality, optimize=True)
        if file.tell() <= MAX_PORTRAIT:
            break
    return file.getvalue()


def is_portrait(photo: bytes) -> bool:
    """Whether an imported photo is within the limits that `make_portrait` keeps to."""
    from PIL import Image

    try:
        return (
            len(photo) <= MAX_PORTRAIT and max(Image.open(io.BytesIO(photo), formats=["JPEG"]).size) <= SIDE
        )
    except (OSError, Image.DecompressionBombError):
        return False
