"""Checks that what a caller passed has the shape of line-aligned text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from os import PathLike
from typing import Any

from sempos.common.constants import MAX_LINE_CHARACTERS, MAX_TER_WORDS
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.texts.reading import MarkedLine

Lines = Iterable[str | Segment | None] | Text
References = Iterable[Lines] | Mapping[str, Lines]
REFERENCE_SHAPE = (
    "references must be a list of reference translations, each a list of lines: "
    "[lines] for one, [lines_a, lines_b] for two."
)


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(
        value, str | bytes | Mapping | set | frozenset
    )


def checked_segment(item: object, name: str, number: int) -> Segment:
    if isinstance(item, Segment):
        return item
    if isinstance(item, MarkedLine):
        return item.segment
    if not isinstance(item, str):
        raise SemposError(
            f"{name}, line {number}: expected a string or a Segment, not {type(item).__name__}."
        )
    if len(item) > MAX_LINE_CHARACTERS:
        raise SemposError(
            f"{name}, line {number}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters. "
            "Split it into several segments."
        )
    return Segment(item.removesuffix("\n").removesuffix("\r").removeprefix("\ufeff"))


def require_lines(lines: object, name: str) -> None:
    if not is_collection(lines):
        is_path = isinstance(lines, PathLike)
        hint = "sempos.read_lines(path)" if is_path else "a list, such as [text]"
        raise SemposError(
            f"{name} must be a list of lines, not {type(lines).__name__}. Pass {hint}."
        )


def checked_text(lines: Lines, name: str, may_lack_lines: bool = False) -> Text:
    if isinstance(lines, Text):
        return lines
    require_lines(lines, name)

    checked = [
        Segment("", is_absent=True)
        if item is None and may_lack_lines
        else checked_segment(item, name, number)
        for number, item in enumerate(lines, 1)
    ]
    if not checked:
        raise SemposError(f"{name} has no lines. Pass at least one.")
    return Text(name, checked)


def checked_references(references: References) -> list[Text]:
    if isinstance(references, Mapping):
        named = dict(references)
    elif is_collection(references):
        named = {f"reference {number}": lines for number, lines in enumerate(references, 1)}
    else:
        raise SemposError(REFERENCE_SHAPE)
    if not named or not all(isinstance(v, Text) or is_collection(v) for v in named.values()):
        raise SemposError(REFERENCE_SHAPE)
    return [checked_text(lines, name, may_lack_lines=True) for name, lines in named.items()]


def references_by_line(
    references: Iterable[str | Sequence[str]], lines: int
) -> list[list[str | None]]:
    """From each line's references to each reference's lines."""
    require_lines(references, "references")
    rows: list[list[Any]] = [list(row) if is_collection(row) else [row] for row in references]
    if len(rows) != lines:
        raise SemposError(
            f"there are {lines} predictions, but references for {len(rows)}. "
            "Give a string, or a list of strings, for each prediction."
        )
    return [list(column) for column in zip_longest(*rows)] or [[None] * lines]


def within_limits(line: str, metric: str) -> str:
    """An overlong line must gain nothing, and by TER an empty one would."""
    if not isinstance(line, str):
        return line
    if re.search(r"\bter\b", metric.lower()):
        words = line[:MAX_LINE_CHARACTERS].split()
        is_overlong = len(line) > MAX_LINE_CHARACTERS or len(words) > MAX_TER_WORDS
        return " ".join(words[:MAX_TER_WORDS]) if is_overlong else line
    return "" if len(line) > MAX_LINE_CHARACTERS else line


def checked_line_numbers(lines: Iterable[int], size: int) -> list[int]:
    if not is_collection(lines):
        raise SemposError(f"lines must be a list of line numbers, such as [0], not {lines!r}.")
    numbers = list(lines)
    for number in numbers:
        is_whole = hasattr(number, "__index__") and not isinstance(number, bool)
        if not (is_whole and 0 <= number < size):
            raise SemposError(f"there is no line {number!r}. Count lines from 0 to {size - 1}.")
    if not numbers:
        raise SemposError("lines is empty. Name at least one line, or leave it out.")
    return list(map(int, numbers))


def checked_glossary(
    glossary: Mapping[str, str] | Iterable[tuple[str, str]],
) -> list[tuple[str, str]]:
    rows = list(glossary.items()) if isinstance(glossary, Mapping) else glossary
    rows = list(rows) if is_collection(rows) else [("", "")]
    for row in rows:
        if not (
            is_collection(row)
            and len(row) == 2
            and all(isinstance(t, str) and t.strip() for t in row)
        ):
            raise SemposError(
                "a glossary must map terms to their translations, as {'file': 'soubor'}."
            )
    return [(source, translation) for source, translation in rows]
