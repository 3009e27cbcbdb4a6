"""Warns of a system whose lines often fail as a whole, which its score alone would not say."""

from __future__ import annotations

import random
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cache

from sempos.common.constants import LANGUAGES
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.line import Line
from sempos.data.examples import TestSet, Text
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.errors import SemposWarning
from sempos.formats.lines import display_name
from sempos.judge.line_faults import line_errors
from sempos.weights.models import deep_folder

_WORTH_A_WARNING = 0.02
_SAMPLE_LINES = 200
"""A system is read whole only if a sample of its lines gives a reason."""


def count_line_faults(
    test_set: TestSet, systems: Sequence[Text], lines: Sequence[int], settings: Settings
) -> list[Counter[str]]:
    """For each system, by kind. They are those that `check` finds by the text alone."""
    language = settings.language if settings.language in LANGUAGES else None
    folder, faults = deep_folder(settings.model), [Counter[str]() for _ in systems]
    line_of = cache(lambda text, language: Line(Segment(text), language))
    for i in lines:
        source = line_of(test_set.source.lines[i], None) if test_set.source else None
        source = source if source and source.plain else None
        references = [line_of(text.lines[i], language) for text in test_set.references]
        if anchor := next((line for line in references if line.plain), source):
            sides = [(line_of(system.lines[i], language), anchor, source) for system in systems]
            for counts, system, comparison in zip(faults, systems, Comparisons(sides), strict=True):
                if not system.absent[i]:
                    errors = line_errors(comparison, test_set.neighbours(i), folder)
                    counts.update(error.kind for error in errors[:1])
        line_of.cache_clear()
    return faults


def warn_of_failing_lines(test_set: TestSet, settings: Settings) -> None:
    if not all(text.stored.has_words for text in test_set.translated):
        return
    lines, shown = range(len(test_set)), []
    sample = random.Random(0).sample(lines, min(len(lines), _SAMPLE_LINES))
    by_system = count_line_faults(test_set, test_set.systems, sample, settings)
    for system, faults in zip(test_set.systems, by_system, strict=True):
        is_suspect = max(faults.values(), default=0) > _WORTH_A_WARNING * len(sample) / 2
        if is_suspect and len(sample) < len(lines):
            [faults] = count_line_faults(test_set, [system], lines, settings)
        if common := [
            f"{kind} {count / len(lines):.0%}"
            for kind, count in faults.most_common()
            if count > _WORTH_A_WARNING * len(lines)
        ]:
            shown.append(f"{display_name(system.name)} ({', '.join(common)})")
    if shown:
        warnings.warn(
            f"whole lines fail in {'; '.join(shown)}. Run 'sempos check' to see which.",
            SemposWarning,
            stacklevel=2,
        )
