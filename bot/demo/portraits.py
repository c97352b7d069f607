"""The samples' portraits: simple figures that stand in for photos of painted models."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFilter, ImageOps

_DRAWN, _SAVED = 1000, 400  # pixels to a side. Shrinking the drawing smooths its edges
_MIDDLE = _DRAWN // 2
_SHADOW = "#0b0c0f"

Outline = list[tuple[int, int]]


@cache
def draw_hooded_figure(cloak: str, glow: str) -> bytes:
    """A hooded operative in a rebreather, with one lit lens."""
    image = _draw_backdrop(glow)
    pen = ImageDraw.Draw(image)
    _draw_lit(image, [(0, 600), (190, 640), (370, 740), (450, 1000), (0, 1000)], cloak)
    _draw_lit(image, [(0, 90), (110, 150), (205, 290), (255, 480), (245, 650), (130, 760), (0, 810)], cloak)
    pen.polygon(_mirror([(0, 230), (95, 290), (160, 430), (160, 600), (80, 700), (0, 740)]), _SHADOW)
    _draw_lit(image, [(0, 510), (45, 520), (105, 590), (60, 690), (0, 715)], "#69717c")
    for across in (-36, 0, 36):
        pen.line((_MIDDLE + across, 580, _MIDDLE + across, 670), _SHADOW, 12)
    light = Image.new("L", image.size)
    ImageDraw.Draw(light).ellipse((510, 385, 630, 505), 255)
    image.paste(glow, mask=light.filter(ImageFilter.BoxBlur(30)))
    pen.ellipse((535, 410, 605, 480), "#fff6e8", glow, 14)
    pen.polygon([(390, 435), (465, 448), (460, 462), (398, 456)], "#c9c4b8")
    _draw_lit(image, [(0, 800), (55, 865), (0, 930)], "#d9b063")
    return _save(image)


@cache
def draw_helmed_figure(cloak: str, glow: str) -> bytes:
    """A warrior in a plain helm with a nose guard."""
    image = _draw_backdrop(glow)
    _draw_lit(image, [(0, 640), (200, 680), (380, 770), (450, 1000), (0, 1000)], cloak)
    _draw_lit(image, [(0, 420), (190, 420), (225, 700), (120, 790), (0, 815)], "#59616b")
    helm = [(0, 100), (70, 160), (150, 260), (190, 390), (190, 620), (70, 730), (0, 730)]
    _draw_lit(image, helm, "#c3cad1")
    opening = [(0, 560), (22, 545), (22, 450), (145, 440), (135, 500), (65, 530), (60, 732), (0, 732)]
    ImageDraw.Draw(image).polygon(_mirror(opening), _SHADOW)
    _draw_lit(image, [(0, 100), (16, 115), (16, 365), (186, 365), (191, 405), (0, 405)], "#e0c17a")
    _draw_lit(image, [(0, 830), (50, 885), (0, 940)], "#e0c17a")
    return _save(image)


def _draw_backdrop(glow: str) -> Image.Image:
    return ImageOps.colorize(Image.radial_gradient("L").resize((_DRAWN, _DRAWN)), glow, _SHADOW)


def _mirror(half: Outline) -> Outline:
    """A whole outline from one side of it, whose points are measured from the middle."""
    return [(_MIDDLE + x, y) for x, y in half] + [(_MIDDLE - x, y) for x, y in reversed(half)]


def _draw_lit(image: Image.Image, half: Outline, colour: str) -> None:
    """Draw a symmetrical shape with its right side in shade."""
    pen = ImageDraw.Draw(image, "RGBA")
    pen.polygon(_mirror(half), colour)
    pen.polygon(_mirror(half)[: len(half)], (0, 0, 0, 70))
    pen.line(_mirror(half), _SHADOW, 6)


def _save(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.resize((_SAVED, _SAVED), Image.Resampling.LANCZOS).save(file, "JPEG", quality=88)
    return file.getvalue()
