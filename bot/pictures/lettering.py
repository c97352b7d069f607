"""Users' text, made fit for the fonts and the narrow columns that a picture has."""

import re
from functools import lru_cache
from typing import Any

# Emoji, with the marks that join and colour them. No font of ours has them, and a name reads well without.
_EMOJI = re.compile(
    "[\U0001f000-\U0001faff\U000e0020-\U000e007f\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3]+"
)
_PILED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f]+")
_LONG_RUN = re.compile(r"[^\s-]{14}(?=[^\s-]{7})")  # A hyphen is a place to wrap already.
_MAY_BREAK = "\u200b"


@lru_cache(maxsize=512)  # A company repeats most of its words.
def fit_text(text: str) -> str:
    """The text without emoji, and with places to wrap in any word that is longer than a column."""
    plain = " ".join(_EMOJI.sub(" ", _PILED_ACCENTS.sub(r"\1", text)).split())
    if text and not plain:
        return "…"
    return _LONG_RUN.sub(rf"\g<0>{_MAY_BREAK}", plain)


def fit_sheet(value: Any) -> Any:
    """A sheet's data with all of its text fitted. A portrait's key is not text, and is left alone."""
    if isinstance(value, dict):
        return {key: each if key == "portrait" else fit_sheet(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [fit_sheet(each) for each in value]
    return fit_text(value) if isinstance(value, str) else value
