"""Names as people type them: how they are cleaned, compared and guessed at."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.refusal import Refusal

T = TypeVar("T")

MAX_NAME = 50
# Control characters, invisible spaces, and the marks that would turn the rest of a card backwards.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\u2800\u3164\ufeff\ud800-\udfff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = str.maketrans("‘’‚‛ʼʻ`´′“”″–—", "'''''''''\"\"\"--")
_STROKED = str.maketrans("øłđħı", "oldhi")


def tidy(text: str) -> str:
    """One line of printable text."""
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split()))


def clean_name(text: str, what: str = "A name") -> str:
    name = tidy(text)
    if not fold(name):
        raise Refusal(f"{what} can't be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} can have at most {MAX_NAME} characters, and that one has {len(name)}.")
    return name


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """The form in which names are compared: without case, accents or kinds of apostrophe."""
    plain = unicodedata.normalize("NFKD", tidy(text).translate(_APOSTROPHES))
    return _ACCENTS.sub("", plain).casefold().translate(_STROKED).strip()


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """A key made of a name's words, so that `Battle Scar`, `battle_scar` and `battle-scar` agree."""
    return "-".join(re.findall(r"[^\W_]+", fold(text).replace("'", ""))) or fold(text)


def singular_words(text: str) -> list[str]:
    """A name's words without their plural endings, so that "Wildmen" and "Wildman" compare as equal."""
    return [
        re.sub(r"(?<=\w\w)s$", "", re.sub(r"men$", "man", re.sub(r"(?<=[lr])ves$", "f", word)))
        for word in slug(text).split("-")
    ]


def near(typed: str, names: Iterable[str], limit: int = 3, *, spelling: int | None = None) -> list[str]:
    """The names that a mistyped one most likely meant, the best first.

    A name that shares only a word with it counts, unless `spelling` is given. The two must then agree, letter
    by letter, to at least that percentage.
    """
    from rapidfuzz import fuzz, process  # only a miss pays for loading it

    found = process.extract(
        typed[: 2 * MAX_NAME],
        list(names),
        scorer=fuzz.WRatio if spelling is None else fuzz.ratio,
        processor=fold,
        score_cutoff=spelling or 65,
        limit=limit,
    )
    return [name for name, _, _ in found]


def likely_names(typed: str, names: Iterable[str]) -> list[str]:
    """The names to offer for one that matched nothing: those that contain it, and then those near it."""
    known = list(names)
    return list(dict.fromkeys([*containing(typed, known), *near(typed, known)]))


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what has been typed so far; those that start with it come first."""
    part = fold(typed)
    matches = (name for name in dict.fromkeys(names) if part in fold(name))
    return sorted(matches, key=lambda name: not fold(name).startswith(part))


def choose(typed: str, options: Mapping[str, T], what: str) -> T:
    """The option that was named, or a refusal that lists the likely ones."""
    wanted = slug(typed)
    for name, option in options.items():
        if slug(name) == wanted:
            return option
    likely = list(options) if len(options) <= 12 else near(typed, options)
    hint = f"Try {listed(likely, 'or')}." if likely else "Pick one from the list that appears as you type."
    raise Refusal(f"There is no {what} called {quoted(typed)}. {hint}")


def quoted(typed: str) -> str:
    """What someone typed, cut short enough to repeat back."""
    text = tidy(typed)
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(numerator: int, denominator: int) -> str:
    share = 100 * numerator / denominator
    if 0 < share < 0.01:
        return "under 0.01%"
    return f"{share:.2f}%" if 0 < share < 1 else f"{share:.1f}%".replace(".0%", "%")
