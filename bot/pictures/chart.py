"""Odds as a bar chart. It has its own background, so it reads the same on Discord's dark and light ones."""

import io
import unicodedata
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from rules.names import percent
from rules.report import Bar

MOST_BARS = 11  # all of a Casualty Test; many more would shrink the picture past reading on a phone

_WIDTH, _MARGIN, _ROW, _TEXT = 640, 22, 58, 26
_BACKGROUND, _TRACK, _FILL, _INK, _FAINT = "#1e2430", "#333c4f", "#6cb2ff", "#ffffff", "#b7c0d1"


def bar_chart(bars: Sequence[Bar]) -> bytes:
    shown, hidden = bars[:MOST_BARS], len(bars[MOST_BARS:])
    font = ImageFont.load_default(_TEXT)
    height = 2 * _MARGIN + _ROW * len(shown) - 12
    if hidden:
        height += 38
    image = Image.new("RGB", (_WIDTH, height), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    left, right = _MARGIN, _WIDTH - _MARGIN
    for place, bar in enumerate(shown):
        top, share = _MARGIN + place * _ROW, percent(*bar.chance)
        label, room = _drawable(bar.label, place), right - left - draw.textlength(f"  {share}", font)
        while draw.textlength(label, font) > room:
            label = f"{label.removesuffix('...')[:-1]}..."
        draw.text((left, top), label, _INK, font)
        draw.text((right, top), share, _INK, font, anchor="ra")
        # The track is 100%, so that bars compare between charts. The least likely result still shows.
        length = max(3, round((right - left) * bar.chance[0] / bar.chance[1]))
        draw.rectangle((left, top + 33, right, top + 45), _TRACK)
        draw.rectangle((left, top + 33, left + length, top + 45), _FILL)
    if hidden:
        draw.text((left, _MARGIN + _ROW * len(shown)), f"and {hidden} more, listed in the text", _FAINT, font)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _drawable(label: str, place: int) -> str:
    """Pillow's own font has only ASCII. The text above the chart names every result in the same order."""
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", label.replace("’", "'")) if not unicodedata.combining(c)
    )
    return plain[:80] if plain.isascii() else f"Result {place + 1}"
