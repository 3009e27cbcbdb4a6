"""Checks that what a caller passed has the shape of line-aligned text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike

from sempos.constants import MAX_LINE_CHARACTERS
from sempos.errors import SemposError
from sempos.runner.annotator import Item
from sempos.runner.packing import PackedSegments
from sempos.trees import Segment

_REFERENCE_SHAPE = (
    "references must be a list of reference translations, each a list of lines: "
    "[lines] for one, [lines_a, lines_b] for two."
)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(
        value, str | bytes | Mapping | set | frozenset
    )


def checked_item(item: object, name: str, number: int) -> Item:
    if isinstance(item, Segment):
        return item
    if not isinstance(item, str):
        raise SemposError(
            f"{name}, line {number}: expected a string or a Segment, not {type(item).__name__}."
        )
    if len(item) > MAX_LINE_CHARACTERS:
        raise SemposError(
            f"{name}, line {number}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters. "
            "Split it into several segments."
        )
    return item.removesuffix("\n").removesuffix("\r").removeprefix("\ufeff")


def require_lines(lines: object, name: str) -> None:
    if not _is_collection(lines):
        hint = (
            "sempos.read_lines(path)" if isinstance(lines, PathLike) else "a list, such as [text]"
        )
        raise SemposError(
            f"{name} must be a list of lines, not {type(lines).__name__}. Pass {hint}."
        )


def checked_lines(lines: Iterable[Item], name: str) -> Sequence[Item]:
    require_lines(lines, name)
    if isinstance(lines, PackedSegments):
        return lines
    checked = [checked_item(item, name, number) for number, item in enumerate(lines, 1)]
    if not checked:
        raise SemposError(f"{name} has no lines. Pass at least one.")
    return checked


def checked_references(
    references: Iterable[Iterable[Item]] | Mapping[str, Iterable[Item]],
) -> dict[str, Sequence[Item]]:
    if isinstance(references, Mapping):
        named = dict(references)
    elif _is_collection(references):
        named = {f"reference {number}": lines for number, lines in enumerate(references, 1)}
    else:
        raise SemposError(_REFERENCE_SHAPE)
    if not named or not all(map(_is_collection, named.values())):
        raise SemposError(_REFERENCE_SHAPE)
    checked = {name: checked_lines(lines, name) for name, lines in named.items()}
    for name, lines in checked.items():
        require_aligned(name, len(lines), checked)
    return checked


def require_aligned(name: str, length: int, references: Mapping[str, Sequence[Item]]) -> None:
    first, lines = next(iter(references.items()))
    if length != len(lines):
        is_transposed = length == len(references) and first == "reference 1"
        remedy = (
            f"The references seem grouped by line, but {_REFERENCE_SHAPE}"
            if is_transposed
            else "They must match line by line: look for a missing line or an extra blank one."
        )
        raise SemposError(
            f"{name} has {length} line{'s' * (length != 1)}, but {first} has {len(lines)}. {remedy}"
        )
