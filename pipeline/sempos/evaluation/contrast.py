"""The lines where two systems differ most, and the findings that only one of them has."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sempos.data.examples import TestSet
from sempos.data.findings import Finding
from sempos.evaluation.evaluator import Evaluator
from sempos.evaluation.explanation import Explanation
from sempos.metrics.length import words_by_line


class Contrast(Struct):
    line: int
    systems: list[str]
    difference: float
    """The first one's score less the second one's."""
    explanations: list[Explanation]
    only: list[list[Finding]]
    """For each system, its findings that the other lacks."""


def most_different(evaluator: Evaluator, test_set: TestSet, metric: str) -> list[int]:
    """From 1, by the gap in points times the root of the length: short lines' scores swing."""
    counts = evaluator.count(test_set, [metric])
    first, second = counts.formulas[0].segment_scores(counts.of(counts.formulas[0]))
    words = np.max(list(map(words_by_line, test_set.translated)), 0)
    gaps = np.abs(first - second) * np.sqrt(words)
    return [int(line) + 1 for line in np.argsort(-gaps, kind="stable") if gaps[line] > 0]


def is_same_error(first: Finding, second: Finding) -> bool:
    """Of one kind, and about the same words of the anchor or else of the translation."""
    if first.kind != second.kind:
        return False
    places = [(f.reference_start, f.source_start) for f in (first, second)]
    return places[0] == places[1] != (None, None) or first.message == second.message


def contrast(systems: Sequence[str], first: Explanation, second: Explanation) -> Contrast:
    only = [
        [f for f in own.findings if not any(is_same_error(f, g) for g in other.findings)]
        for own, other in ((first, second), (second, first))
    ]
    return Contrast(first.line, list(systems), first.score - second.score, [first, second], only)
