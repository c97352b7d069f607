"""A JSON object read a piece at a time, however it is laid out, so that its size needn't fit in memory."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

LONGEST_VALUE = 64 * 2**20  # characters
_CHUNK = 2**16
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


def members(file: TextIO) -> Iterator[tuple[str, str]]:
    """Each key with its value's JSON; for an array, with each item's in turn. Raises ValueError."""
    stream = _Stream(file)
    stream.expect("{")
    while True:
        key = json.loads(stream.value())
        stream.expect(":")
        if not stream.took("["):
            yield str(key), stream.value()
        elif not stream.took("]"):
            yield str(key), stream.value()
            while stream.took(","):
                yield str(key), stream.value()
            stream.expect("]")
        if not stream.took(","):
            break
    stream.expect("}")
    if stream.peek():
        raise ValueError(f"there is more after its end, at line {stream.line}")


class _Stream:
    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at, self._lines_before = file, "", 0, 0

    @property
    def line(self) -> int:
        return 1 + self._lines_before + self._text.count("\n", 0, self._at)

    def peek(self) -> str:
        while True:
            space = _SPACE.match(self._text, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def took(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def expect(self, mark: str) -> None:
        if not self.took(mark):
            raise ValueError(f"a {mark} is missing at line {self.line}")

    def value(self) -> str:
        self.peek()
        while True:
            try:
                _, end = _DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError):
                end = None
            # A number that ends near the end of what has been read may go on after it.
            if (end is None or end > len(self._text) - 3) and self._read_more():
                continue
            if end is None:
                raise ValueError(f"what starts at line {self.line} is cut short or isn't JSON")
            start, self._at = self._at, end
            return self._text[start:end]

    def _read_more(self) -> bool:
        waiting = len(self._text) - self._at
        if waiting > LONGEST_VALUE:
            raise ValueError(f"what starts at line {self.line} is too long, or isn't JSON")
        if more := self._file.read(max(_CHUNK, waiting)):
            self._lines_before = self.line - 1
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
