"""Finds a character of a segment in its file, past escapes, tags and line breaks."""

from __future__ import annotations

import json
import os
import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from sempos.data.entries import Entry
from sempos.errors import SemposError
from sempos.formats.lines import extension, whole_bytes, whole_text

_WORD = re.compile(r"\w+")
_CDATA = "<![CDATA["
_REACH = 1000
"""So many other characters may stand between two words of a segment."""
_RECORD = 200_000
"""And so many in a record before it."""


class LineStarts:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(end.end() for end in re.finditer("\n", text))]

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self._starts[min(line, len(self._starts)) - 1] + column - 1


def _find(content: str, text: str, start: int, reach: int) -> tuple[int, int] | None:
    spellings = text, json.dumps(text)[1:-1]
    found = [(content.find(s, start, start + reach + len(s)), len(s)) for s in spellings]
    return min(((place, place + size) for place, size in found if place >= 0), default=None)


def _stands_in_pieces(content: str, text: str, start: int, end: int) -> bool:
    """Between tags, say. Then what is found whole after it is another string."""
    words = _WORD.findall(text)
    for word in words:
        if (start := content.find(word, start, end)) < 0:
            return False
    return len(words) > 1


def _walk(content: str, start: int, text: str, offset: int, reach: int) -> int:
    whole = _find(content, text, start, reach)
    if whole and reach == _REACH and _stands_in_pieces(content, text, start, whole[0]):
        whole = None
    if whole and whole[1] - whole[0] == len(text):
        return whole[0] + offset
    start = whole[0] if whole else start
    for word in _WORD.finditer(text, 0, offset):
        if found := _find(content, word[0], start, reach):
            start, reach = found[1], _REACH
    wanted = re.match(r"\w+|\S?", text[offset:])
    found = _find(content, wanted[0], start, reach) if wanted else None
    return found[0] if found else start


class Locator:
    def __init__(self, encoding_of: Callable[[str], str]) -> None:
        self._encoding_of = encoding_of
        self._read = lru_cache(maxsize=2)(self._content)

    def _content(self, path: str) -> tuple[str, LineStarts] | None:
        """None for a pipe, which is gone, and for a file that has no lines."""
        if not os.path.isfile(path) or extension(path) == ".docx":
            return None
        with suppress(SemposError):
            return (text := whole_text(path, self._encoding_of(path))), LineStarts(text)
        with suppress(SemposError):
            # It names its own encoding. Its columns are right in any of one byte.
            return (text := whole_bytes(path).decode("latin-1")), LineStarts(text)
        return None

    def place(self, path: str, entry: Entry, text: str, offset: int) -> tuple[int, int]:
        if not (read := self._read(path)):
            return entry.line, entry.column + offset
        content, starts = read
        start = starts.offset(entry.line, entry.column)
        if content.startswith(_CDATA, start):
            start += len(_CDATA)
        elif content.startswith("<", start) and not content.startswith(text[:20], start):
            start = content.find(">", start) + 1
        reach = _RECORD if entry.part == "record" else _REACH
        return starts.place(_walk(content, start, text, offset, reach))
