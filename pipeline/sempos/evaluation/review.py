"""Leaves out the findings that are known already: those of a baseline, or dismissed by a person."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from sempos.data.examples import TestSet
from sempos.data.findings import Finding
from sempos.evaluation.joining import require_same_length

_NO_LETTER = re.compile(r"\\[tnr]|[\W_]")


class LineTexts(NamedTuple):
    source: str
    reference: str
    translation: str


def texts_of(test_set: TestSet, system: int, finding: Finding) -> LineTexts:
    reference = test_set.references[finding.reference_index] if test_set.references else None
    texts = test_set.source, reference, test_set.systems[system]
    return LineTexts(*(text.lines[finding.line - 1] if text else "" for text in texts))


def _identity(finding: Finding) -> tuple[object, ...]:
    """The same words are wrong, or the same ones are missing, whatever else changed in the line."""
    place = finding.reference_start, finding.source_start
    if finding.text or place == (None, None):
        return finding.line, finding.kind, " ".join(finding.text.split()) or finding.message
    return finding.line, finding.kind, place


def in_lines_of(test_set: TestSet, old: TestSet, findings: Sequence[Finding]) -> list[Finding]:
    """Two versions of a file that brings its own source may have other units: ids tell which."""
    if not (test_set.ids and old.ids):
        require_same_length(old.systems[0], test_set.systems)
        return list(findings)
    documents = test_set.documents if old.documents else None
    lines: dict[tuple[str | None, str | None], int] = {
        (documents[i] if documents else None, key): i + 1 for i, key in enumerate(test_set.ids)
    }
    keys = (
        (finding, (finding.document if documents else None, finding.id)) for finding in findings
    )
    return [structs.replace(finding, line=lines[key]) for finding, key in keys if key in lines]


def beyond_baseline(findings: Sequence[Finding], baseline: Iterable[Finding]) -> list[Finding]:
    known, new = Counter(map(_identity, baseline)), []
    for finding in findings:
        known[identity := _identity(finding)] -= 1
        new += [finding] * (known[identity] < 0)
    return new


def _letters(text: str) -> str:
    """All that outlives a spreadsheet and the escapes of a table."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFC", text))


class Dismissed:
    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        """A table with no decisions, as `check` prints, is dismissed whole."""
        self._keys = {
            (row["kind"].strip(), _letters(row["translation"]), _letters(words))
            for row in rows
            if row.get("decision", "dismissed").strip().lower() == "dismissed"
            for words in (row.get("text", ""), row["message"])
            if _letters(words)
        }

    def has(self, finding: Finding, translation: str) -> bool:
        line = _letters(translation)
        return any(
            (finding.kind, line, _letters(w)) in self._keys for w in (finding.text, finding.message)
        )
