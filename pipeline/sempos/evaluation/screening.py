"""Warns of a system whose lines often fail as a whole, which its score alone would not say."""

from __future__ import annotations

import random
import warnings
from collections import Counter
from collections.abc import Sequence

from sempos.common.constants import LANGUAGES
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.comparison.line import Line
from sempos.data.examples import TestSet, Text
from sempos.data.trees import Segment
from sempos.errors import SemposWarning
from sempos.formats.lines import display_name

_WORTH_A_WARNING = 0.02
_MOSTLY_KNOWN = 0.7
_SAMPLE_LINES = 250
"""A system is read whole only if a sample of its lines gives a reason."""


def _is_plainly_whole(text: str, reference: str) -> bool:
    """A quick look at raw lines: as long as the reference, and with many of its words."""
    words, wanted = set(text.lower().split()), reference.lower().split()
    is_as_long = 0.85 * len(reference) < len(text) < 1.15 * len(reference)
    has_more_colons = text.count(":") > reference.count(":")
    return text == reference or (
        is_as_long and not has_more_colons and 4 * len(words.intersection(wanted)) > len(wanted) > 3
    )


def _faults(
    test_set: TestSet, system: int, lines: Sequence[int], language: str | None
) -> Counter[str]:
    def line_of(text: Text | None, i: int) -> Line | None:
        line = Line(Segment(text.lines[i] if text else ""), language)
        return line if line.plain else None

    output, doubtful = test_set.systems[system].lines, {}
    for i in lines:
        if not _is_plainly_whole(output[i], test_set.translated[0].lines[i]):
            source = line_of(test_set.source, i)
            references = (line_of(text, i) for text in test_set.references)
            if anchor := next(filter(None, references), source):
                doubtful[i] = Comparisons([(Line(Segment(output[i]), language), anchor, source)])[0]
    return _judged(test_set, doubtful, len(lines), language) if doubtful else Counter()


def _judged(
    test_set: TestSet, doubtful: dict[int, Comparison], lines: int, language: str | None
) -> Counter[str]:
    from sempos.judge.rules.language import foreign_text, known_share, wrong_language
    from sempos.judge.rules.neighbours import by_letters
    from sempos.judge.rules.registry import LINE_RULES, line_suspects

    def may_be_foreign(comparison: Comparison) -> bool:
        text = foreign_text(comparison.translation, comparison.reference)
        return bool(text) and known_share(text, comparison.translation) < _MOSTLY_KNOWN

    rules = list(LINE_RULES)
    # Telling the language takes a second to start, so it is asked only where it could matter.
    if not language or sum(map(may_be_foreign, doubtful.values())) <= _WORTH_A_WARNING * lines:
        rules = [rule for rule in rules if rule.find is not wrong_language]
    faults = Counter[str]()
    for i, comparison in doubtful.items():
        shifted = comparison.reference and by_letters(comparison, test_set.neighbours(i))
        faults.update(suspect.kind for suspect in (shifted or line_suspects(comparison, rules))[:1])
    return faults


def warn_of_failing_lines(test_set: TestSet, language: str | None) -> None:
    if not test_set.references or not all(text.stored.has_words for text in test_set.translated):
        return
    language = language if language in LANGUAGES else None
    lines, shown = range(len(test_set)), []
    sample = random.Random(0).sample(lines, min(len(lines), _SAMPLE_LINES))
    for number, system in enumerate(test_set.systems):
        faults = _faults(test_set, number, sample, language)
        if (
            len(sample) < len(lines)
            and max(faults.values(), default=0) > _WORTH_A_WARNING * len(sample) / 3
        ):
            faults = _faults(test_set, number, lines, language)
        if common := [
            f"{kind} {n / len(lines):.0%}"
            for kind, n in faults.most_common()
            if n > _WORTH_A_WARNING * len(lines)
        ]:
            shown.append(f"{display_name(system.name)} ({', '.join(common)})")
    if shown:
        warnings.warn(
            f"whole lines fail in {'; '.join(shown)}. Run 'sempos check' to see which.",
            SemposWarning,
            stacklevel=2,
        )
