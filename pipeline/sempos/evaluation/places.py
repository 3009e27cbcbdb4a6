"""Leads from segments and passages back to the lines and columns of the user's files."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import structs

from sempos.data.examples import TestSet, Text
from sempos.data.findings import Finding
from sempos.errors import SemposError
from sempos.evaluation.explanation import Explanation
from sempos.formats.locating import Locator


def _located(
    text: Text | None, passage: int, start: int | None, end: int | None
) -> tuple[int | None, int | None, int | None]:
    """Both offsets count from the start of the line where the span starts."""
    if text is None or start is None or end is None:
        return None, None, None
    line, column = text.places[passage].locate(start)
    return line, column, column + end - start


def _in_documents(test_set: TestSet, text: Text, finding: Finding) -> Finding:
    passage = finding.line - 1
    reference = test_set.references[finding.reference_index] if test_set.references else None
    line, start, end = _located(text, passage, finding.start, finding.end)
    moved = structs.replace(finding, system=text.places[passage].file, start=start, end=end)
    moved.line = line or text.places[passage].locate()[0]
    moved.reference_line, moved.reference_start, moved.reference_end = _located(
        reference, passage, finding.reference_start, finding.reference_end
    )
    moved.source_line, moved.source_start, moved.source_end = _located(
        test_set.source, passage, finding.source_start, finding.source_end
    )
    return moved


def file_of(text: Text, finding: Finding) -> str:
    """Without the field that was chosen from it."""
    entry = text.segments[finding.line - 1].entry
    if text.places:
        return text.places[finding.line - 1].file
    return (entry and entry.file) or text.file or text.name


def in_files(test_set: TestSet, system: int, finding: Finding, locator: Locator) -> Finding:
    text = test_set.systems[system]
    segment, path = text.segments[finding.line - 1], file_of(text, finding)
    moved = _in_documents(test_set, text, finding) if text.places else structs.replace(finding)
    line, column = moved.line, (moved.start or 0) + 1
    if segment.entry and (not text.places or text.places[finding.line - 1].is_block):
        line, column = locator.place(path, segment.entry, segment.text, finding.start or 0)
    if segment.entry and segment.entry.file and not text.places:
        moved.system, moved.line = path, finding.line - text.first_lines[path]
    moved.file_line, moved.file_column = line, None if finding.start is None else column
    return moved


def explained_in_files(
    test_set: TestSet, system: int, explanation: Explanation, locator: Locator
) -> Explanation:
    findings = [in_files(test_set, system, finding, locator) for finding in explanation.findings]
    places, line = test_set.systems[system].places, explanation.line
    return structs.replace(
        explanation, line=places[line - 1].locate()[0] if places else line, findings=findings
    )


def passages_at(test_set: TestSet, lines: Sequence[int]) -> list[int]:
    """All passages, from 1, that these lines of the first system's file are in."""
    if not (test_set.units and lines):
        return list(lines)
    system = test_set.systems[0]
    if system.documents:
        raise SemposError("--line needs one file, not a folder. Name the document's files.")
    spans = [
        (place.locate()[0], place.locate(len(text))[0])
        for place, text in zip(system.places, system.lines, strict=True)
    ]
    last, found = max(spans[-1][1], len(system.places[-1].line_starts)), list[int]()
    for line in lines:
        if not 1 <= line <= last:
            raise SemposError(f"{system.name} has no line {line}. Choose one from 1 to {last}.")
        inside = [number for number, (start, end) in enumerate(spans, 1) if start <= line <= end]
        found += inside or [max(1, sum(start <= line for start, _ in spans))]
    return list(dict.fromkeys(found))
