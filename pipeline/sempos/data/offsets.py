"""Finds the place of tokens, which are cut from cleaned text, in the line as the user gave it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

import regex

from sempos.common.plain_text import plain_line, visible_text
from sempos.data.trees import Segment

Span = tuple[int, int]
"""Characters from 0, the end excluded."""
_UNIT = regex.compile(r"&(?:amp;)?#?\w{1,24};|\X")
"""The least that cleaning changes as a whole: an HTML escape, or a letter with its accents."""
_SPACE = re.compile(r"\s")
_SLACK = 20
"""How far ahead a token is looked for, where a file's words do not spell its text."""


@lru_cache(maxsize=4096)
def _cleaned_unit(unit: str, clean: Callable[[str], str]) -> str:
    return " " if unit.isspace() else clean(unit)


def _cleaned(line: str, clean: Callable[[str], str]) -> tuple[str, Sequence[int], Sequence[int]]:
    """The cleaned text, and where each of its characters starts and ends in the line."""
    if clean(line).split() == line.split():
        return _SPACE.sub(" ", line), range(len(line)), range(1, len(line) + 1)
    parts, starts, ends = [], [], []
    for unit in _UNIT.finditer(line):
        parts.append(part := _cleaned_unit(unit[0], clean))
        starts += [unit.start()] * len(part)
        ends += [unit.end()] * len(part)
    return "".join(parts), starts, ends


def locate(line: str, tokens: Iterable[str], clean: Callable[[str], str]) -> list[Span]:
    text, starts, ends = _cleaned(line, clean)
    spans, position, last_end = [], 0, 0
    for token in tokens:
        while text[position : position + 1] == " ":
            position += 1
        found = text.find(token, position, position + len(token) + _SLACK)
        start = max(found, position)
        position = end = min(start + len(token), len(text))
        if found < 0:
            # Tokens can be joined across a space, as "don 't" is.
            position = end = min(end + text.count(" ", start, end) - token.count(" "), len(text))
        spans.append((starts[start], ends[end - 1]) if start < end else (last_end, last_end))
        last_end = spans[-1][1]
    return spans


def place_words(segment: Segment) -> Segment:
    """Set each word's `start` and `end`. The words of *abych*, which don't spell it, share its."""
    forms, owners = [], []
    for sentence in segment.sentences:
        for form, start, end in sentence.tokens():
            words = sentence.words[start:end]
            if end - start > 1 and "".join(word.form for word in words) == form:
                forms += [word.form for word in words]
                owners += [[word] for word in words]
            else:
                forms.append(form)
                owners.append(words)
    for words, span in zip(owners, locate(segment.text, forms, visible_text), strict=True):
        for word in words:
            word.start, word.end = span
    return segment


def plain_places(line: str, plain: str) -> tuple[Sequence[int], Sequence[int]]:
    """Where each character of the line's plain text starts and ends in the line."""
    if len(plain) == len(line) and (plain == line or " ".join(line.split()) == visible_text(line)):
        return range(len(line)), range(1, len(line) + 1)
    text, starts, ends = _cleaned(line, plain_line)
    written = [i for i, character in enumerate(text) if character != " "]
    places = [
        written[min(count, len(written)) - 1] for count in accumulate(c != " " for c in plain)
    ]
    return [starts[i] for i in places], [ends[i] for i in places]
