"""Leaves out the findings that are known already: those of a baseline, or dismissed by a person.

A finding is known only in the very same translation, of the same source and reference.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sempos.common.plain_text import visible_text
from sempos.data.examples import TestSet
from sempos.data.findings import Finding
from sempos.formats.cells import tsv_escaped


class LineTexts(NamedTuple):
    source: str
    reference: str
    translation: str


def texts_of(test_set: TestSet, system: int, finding: Finding) -> LineTexts:
    reference = test_set.references[finding.reference_index] if test_set.references else None
    texts = test_set.source, reference, test_set.systems[system]
    return LineTexts(*(text.lines[finding.line - 1] if text else "" for text in texts))


def _identity(kind: str, words: str, texts: Iterable[str]) -> tuple[str, ...]:
    """A table puts an apostrophe before what a spreadsheet would take for a formula."""
    return tuple(visible_text(text).lstrip("'") for text in (kind, words, *texts))


class Baseline:
    def __init__(self, test_set: TestSet, findings: Iterable[Finding]) -> None:
        self._known = Counter(self._key(test_set, 0, finding) for finding in findings)

    @staticmethod
    def _key(test_set: TestSet, system: int, finding: Finding) -> tuple[str, ...]:
        texts = [
            *texts_of(test_set, system, finding),
            *(r.lines[finding.line - 1] for r in test_set.references),
        ]
        return _identity(finding.kind, finding.text or finding.message, texts)

    def beyond(self, test_set: TestSet, system: int, findings: Iterable[Finding]) -> list[Finding]:
        left, new = self._known.copy(), []
        for finding in findings:
            key = self._key(test_set, system, finding)
            if left[key]:
                left[key] -= 1
            else:
                new.append(finding)
        return new


class Dismissed:
    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        """A table with no decisions, as `check` prints, is dismissed whole."""
        self._keys = {
            _identity(
                row["kind"],
                row.get("text") or row["message"],
                map(row.__getitem__, LineTexts._fields),
            )
            for row in rows
            if row.get("decision", "dismissed").strip().lower() == "dismissed"
        }

    def has(self, finding: Finding, texts: LineTexts) -> bool:
        for words in filter(None, (finding.text, finding.message)):
            for own in ((words, *texts), tuple(map(tsv_escaped, (words, *texts)))):
                if _identity(finding.kind, own[0], own[1:]) in self._keys:
                    return True
        return False
