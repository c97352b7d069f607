"""Running a typst template. Only the worker calls this, so only the worker loads typst."""

import base64
import io
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

PIXELS_PER_POINT = 2

_FOLDER = Path(__file__).parent
_TEMPLATES = _FOLDER / "templates"


class Job(NamedTuple):
    template: str
    game: str  # its key, which picks the look
    sheet: str  # JSON
    format: Literal["png", "pdf"] = "png"


def typeset(job: Job, portraits: Mapping[str, bytes]) -> bytes:
    """The finished file. `portraits` has the JPEG of each portrait that the sheet names, by its key."""
    inputs = {
        "game": job.game,
        "format": job.format,
        "sheet": job.sheet,
        "portraits": json.dumps({key: _wrap_in_svg(photo) for key, photo in portraits.items()}),
    }
    made: bytes = _load_compiler(job.template).compile(
        format=job.format, ppi=72 * PIXELS_PER_POINT, sys_inputs=inputs
    )
    return made


@cache
def _load_compiler(template: str) -> Any:
    import typst

    return typst.Compiler(_TEMPLATES / f"{template}.typ", root=_TEMPLATES, font_paths=_load_fonts())


@cache
def _load_fonts() -> Any:
    """Typst's own fonts and ours. The system's are left out, so that every host draws the same picture."""
    import typst

    return typst.Fonts(include_system_fonts=False, font_paths=[_FOLDER / "fonts"])


def _wrap_in_svg(photo: bytes) -> str:
    """Typst's inputs are text, and an SVG is the one kind of picture that it takes as text."""
    from PIL import Image

    width, height = Image.open(io.BytesIO(photo), formats=["JPEG"]).size
    size = f'width="{width}" height="{height}"'
    address = f"data:image/jpeg;base64,{base64.b64encode(photo).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{address}"/></svg>'
