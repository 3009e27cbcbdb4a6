"""Leads from passages back to the lines and columns of the user's documents."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from msgspec import structs

from sempos.data.examples import TestSet, Text
from sempos.data.findings import Finding
from sempos.errors import SemposError
from sempos.evaluation.explanation import Explanation


def _located(
    text: Text | None, passage: int, start: int | None, end: int | None
) -> tuple[int | None, int | None, int | None]:
    """Both offsets count from the start of the line where the span starts."""
    if text is None or start is None or end is None:
        return None, None, None
    line, column = text.places[passage].locate(start)
    return line, column, column + end - start


def in_files(test_set: TestSet, system: int, finding: Finding) -> Finding:
    if not test_set.units:
        return finding
    text, passage, f = test_set.systems[system], finding.line - 1, finding
    reference = test_set.references[f.reference_index] if test_set.references else None
    line, start, end = _located(text, passage, f.start, f.end)
    moved = structs.replace(f, system=text.places[passage].file, start=start, end=end)
    moved.line = line or text.places[passage].locate()[0]
    moved.reference_line, moved.reference_start, moved.reference_end = _located(
        reference, passage, f.reference_start, f.reference_end
    )
    moved.source_line, moved.source_start, moved.source_end = _located(
        test_set.source, passage, f.source_start, f.source_end
    )
    return moved


def explained_in_files(test_set: TestSet, explanation: Explanation) -> Explanation:
    if not test_set.units:
        return explanation
    line = test_set.systems[0].places[explanation.line - 1].locate()[0]
    return structs.replace(
        explanation, line=line, findings=[in_files(test_set, 0, f) for f in explanation.findings]
    )


def passages_at(test_set: TestSet, lines: Sequence[int]) -> list[int]:
    """All passages, from 1, that these lines of the only system's file are in."""
    if not (test_set.units and lines):
        return list(lines)
    system = test_set.systems[0]
    if system.documents:
        raise SemposError("--line needs one file, not a folder. Name the document's files.")
    offsets, line_starts, found = (
        [place.offset for place in system.places],
        system.places[0].line_starts,
        list[int](),
    )
    for line in lines:
        if not 1 <= line <= len(line_starts):
            raise SemposError(
                f"{system.name} has no line {line}. Choose one from 1 to {len(line_starts)}."
            )
        first = max(1, bisect_right(offsets, line_starts[line - 1]))
        last = bisect_left(offsets, line_starts[line]) if line < len(line_starts) else len(offsets)
        found += range(first, max(first, last) + 1)
    return list(dict.fromkeys(found))
