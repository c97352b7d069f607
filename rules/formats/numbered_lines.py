"""Which lines of a pasted table start a row.

A page wraps a result wherever it likes, so "6 spent shells" may be row 6 or the rest of row 3, and
"6 - 10 Goblins" may be a range or ten Goblins. The right reading is one whose rolls run on without a gap.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.dice import Die
from rules.formats.ranges import PERCENTAGE, RANGE, is_next_total, read_range
from rules.refusal import Refusal

_LEADER = r" ?(?:\.{3,}|…+|(?:\. ){3,}) ?"  # the dots that lead the eye across a page
NUMBERED = re.compile(
    rf"({PERCENTAGE}|{RANGE}(?:%|(?:, ?[0-9]{{1,4}}(?=[ ,]))*))"
    rf"(?:{_LEADER}|[.:)]? (?:[-–—=:→] |[-=]> )?|[.:)](?![0-9])|$)(.*)",
    re.IGNORECASE,
)
_DASH_THEN_NUMBER = re.compile(r"([0-9]{1,4}) ([-–—−])( ?)(([0-9]{1,4})(?![0-9]) ?\S.*)")
_DASH_THEN_TEXT = re.compile(rf"{RANGE} [-–—] \D")
_SENTENCE_END = re.compile(r"""[.!?]["”')]?$""")
_MID_SENTENCE = re.compile(
    r"(?:,|\b(?:a|an|the|and|or|of|to|with|within|for|by|at|than|has|is|gains?|takes?|suffers?|holds?))$"
)
_WRAPPED_LENGTH = 25  # characters; no page is so narrow that it wraps a shorter line
_READINGS_KEPT = 20  # while searching


@dataclass(frozen=True)
class RowStart:
    roll: str
    text: str


Reading = list[RowStart | None]  # for each line, the row that it starts, or None if it carries one on


@dataclass(frozen=True)
class _Style:
    """How most of a table's rows are written."""

    capitals: bool  # results start with one
    full_stops: bool  # results end with one
    dashes: bool  # a dash stands between the roll and the result
    percentages: bool


@dataclass(frozen=True)
class _Path:
    """A reading of the lines so far, as a linked list from the last line back."""

    score: int = 0
    high: float | None = None  # the highest roll so far, which is infinite after "10+"
    start: RowStart | None = None
    earlier: "_Path | None" = None

    def unwind(self) -> Reading:
        path, starts = self, []
        while path.earlier:
            starts.append(path.start)
            path = path.earlier
        return starts[::-1]


def read_numbered(lines: Sequence[str | RowStart], die: Die | None) -> list[Reading]:
    """The likeliest reading of the lines, and a second if it is about as likely.

    A line whose roll had a cell of its own is given as a `RowStart`, and is beyond doubt. If no reading fits,
    every number starts a row, so that the refusal can name the rows at fault.
    """
    style = _find_style(lines)
    options = [
        [(None, 0)] if _is_page_number(line, above, die) else list(_read_line(line, above, style))
        for above, line in pairwise(["", *lines])
    ]
    paths = [_Path()]
    for choices in options:
        paths = [
            longer
            for path in paths
            for start, score in choices
            if (longer := _extend(path, start, score, die))
        ]
        paths = sorted(paths, key=lambda path: -path.score)[:_READINGS_KEPT]
    whole = [path for path in paths if path.high and (die is None or path.high in (die.totals[-1], math.inf))]
    if not whole:
        return [[choices[0][0] for choices in options]]
    return [path.unwind() for path in whole[:2] if path.score >= whole[0].score - 1]


def has_headlines(lines: Sequence[str], reading: Reading) -> bool:
    """Whether most rows are a name on a line of its own, too short to have been wrapped, over a sentence."""
    starts = [(index, start.text) for index, start in enumerate(reading) if start]
    ends = [index for index, _ in starts[1:]] + [len(lines)]
    headlines = [
        name
        for (index, name), end in zip(starts, ends, strict=False)
        if len(name) < _WRAPPED_LENGTH
        and not _MID_SENTENCE.search(name)
        and (under := " ".join(lines[index + 1 : end]))[:1].isupper()
        and _SENTENCE_END.search(under)
    ]
    return 2 * len(headlines) > len(starts)


def _is_page_number(line: str | RowStart, above: str | RowStart, die: Die | None) -> bool:
    if die is None or not above or not isinstance(line, str):
        return False
    return bool(re.fullmatch("[0-9]{1,4}", line)) and int(line) > die.totals[-1] + 2


def _find_style(lines: Sequence[str | RowStart]) -> _Style:
    texts = [line if isinstance(line, str) else f"{line.roll} {line.text}" for line in lines]
    rows = [found for text in texts if (found := NUMBERED.match(text))]
    letters = [letter[0] for row in rows if (letter := re.search(r"[^\W\d]", row[2]))]
    dashed = [found for text in texts if (found := _DASH_THEN_NUMBER.match(text))]
    return _Style(
        capitals=2 * sum(map(str.isupper, letters)) > len(letters),
        full_stops=2 * sum(bool(_SENTENCE_END.search(text)) for text in texts) >= len(rows),
        dashes=any(map(_DASH_THEN_TEXT.match, texts))
        or any(found[1] == found[5] for found in dashed)
        or any(int(row[5]) >= int(below[1]) for row, below in pairwise(dashed)),  # as ranges they'd overlap
        percentages=2 * sum("%" in row[1] for row in rows) > len(rows),
    )


def _read_line(
    line: str | RowStart, above: str | RowStart, style: _Style
) -> Iterator[tuple[RowStart | None, int]]:
    """Each thing that a line could be, the plainest first, with a score for how likely it is."""
    if isinstance(line, RowStart):
        yield line, 0
        return
    found = NUMBERED.match(line)
    dashed = _DASH_THEN_NUMBER.match(line)
    if dashed:
        # "6 - 10 Goblins" has a quantity after its dash, and "1 -1 Strength" a negative number.
        apart = RowStart(dashed[1], dashed[4] if dashed[3] else f"-{dashed[4]}")
        if not found or found[1] == dashed[1] or (found[2] and 0 < int(dashed[5]) <= int(dashed[1])):
            yield apart, 0
            return
    if not found or ("%" in found[1] and not style.percentages):
        yield None, 0
        return
    yield RowStart(found[1], found[2]), 0
    if dashed and found[2] and not _DASH_THEN_TEXT.match(line):
        yield apart, 1 if style.dashes else -3
    before = above if isinstance(above, str) else f"{above.roll} {above.text}".strip()
    if not before or _SENTENCE_END.search(before):
        return
    bare_roll = NUMBERED.match(before)
    in_lower_case = found[2][:1].islower()
    if (bare_roll and not bare_roll[2] and found[2]) or _MID_SENTENCE.search(before):
        yield None, 2
    elif len(before) >= _WRAPPED_LENGTH and (in_lower_case or style.full_stops):
        yield None, 2 if in_lower_case and style.capitals else -2


def _extend(path: _Path, start: RowStart | None, score: int, die: Die | None) -> _Path | None:
    """The path with one more line, or None if that line's roll doesn't follow on from the last."""
    if start is None:
        return _Path(path.score + score, path.high, None, path)
    try:
        rolls = read_range(start.roll, "")
    except Refusal:
        return None
    low, high = rolls.low, math.inf if rolls.high is None else rolls.high
    if path.high is None:
        follows = low is None or die is None or low == die.totals[0]
    else:
        low, high = low or 10, high or 10  # a D10 prints its ten as 0
        follows = is_next_total(path.high, low)
    return _Path(path.score + score, high, start, path) if follows else None
