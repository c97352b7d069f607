"""Numbers and lists, read from text as people type them."""

import re
from collections.abc import Callable, Sequence

from rules.names import choose, fold, quoted
from rules.refusal import Refusal

MAX_LIST = 50
MAX_TEXT = 500
_NOTHING = {"", "-", "none", "nothing", "n/a"}


def is_nothing(text: str) -> bool:
    return fold(text) in _NOTHING


def read_number(text: str, label: str, low: int, high: int) -> int:
    """A whole number, with or without the marks that it is printed with: 6", 4+, 1,250."""
    if whole := re.fullmatch(r"([1-9][0-9]?)[,.]000", plain := fold(text)):
        raise Refusal(
            f"{label} {quoted(text)} could be {whole[1]} or {whole[1]}000. Write it as one of those."
        )
    plain = re.sub(r"^([1-9][0-9]?)[,. ]([0-9]{3})$", r"\1\2", plain)
    found = re.fullmatch(r"""(-?[0-9]{1,9})(?:[.,]0{1,2})? ?(?:["'+]{0,2}|in|inch|inches)""", plain)
    if not found or not low <= int(found[1]) <= high:
        raise Refusal(f"{label} is a whole number from {low} to {high:,}, not {quoted(text)}.")
    return int(found[1])


def joined(names: Sequence[str]) -> str:
    """A list as text that `edited_list` reads back the same, though a name has a comma or starts with a +."""
    text = "; ".join(names)
    return "; " * text.startswith(("+", "-")) + text + ";" * (len(names) == 1 and "," in text)


def edited_list(held: Sequence[str], text: str, label: str, known: Callable[[str], str]) -> list[str]:
    """A list after an edit: "A; B" is the whole new list, while "+A; -B" adds one and takes one away."""
    parts = [part.strip() for part in re.split("[;\n]" if re.search("[;\n]", text) else ",", text)]
    parts = [part for part in parts if not is_nothing(part)]
    if text.lstrip().startswith(("+", "-")) and parts:
        names = list(held)
        for part in parts:
            if part[0] == "-":
                names.remove(choose(part[1:], {name: name for name in names}, f"entry under {label}"))
            else:
                names.append(known(part.removeprefix("+")))
    else:
        names = [known(part) for part in parts[: MAX_LIST + 1]]
    if len(names) > MAX_LIST:
        raise Refusal(f"{label} can have at most {MAX_LIST} entries.")
    return names
