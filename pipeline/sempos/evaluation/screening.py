"""Warns of a system whose lines often fail as a whole, which its score alone would not say."""

from __future__ import annotations

import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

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
_Doubtful = tuple[int, int, Comparison]
"""A system, a line, and their comparison."""


def _is_plainly_whole(text: str, reference: str) -> bool:
    """A quick look at raw lines: as long as the reference, and with many of its words."""
    words, wanted = set(text.lower().split()), reference.lower().split()
    is_as_long = 0.85 * len(reference) < len(text) < 1.15 * len(reference)
    has_more_colons = text.count(":") > reference.count(":")
    return text == reference or (
        is_as_long and not has_more_colons and 4 * len(words.intersection(wanted)) > len(wanted) > 3
    )


def _doubtful(
    test_set: TestSet, systems: Sequence[int], lines: Sequence[int], language: str | None
) -> Iterator[_Doubtful]:
    """Line by line, so that the systems share the work on a reference."""

    def line_of(text: Text | None, i: int) -> Line | None:
        line = Line(Segment(text.lines[i] if text else ""), language)
        return line if line.plain else None

    for i in lines:
        source = line_of(test_set.source, i)
        anchor = next(filter(None, (line_of(text, i) for text in test_set.references)), source)
        for system in systems:
            text = test_set.systems[system].lines[i]
            if anchor and not _is_plainly_whole(text, test_set.translated[0].lines[i]):
                yield system, i, Comparisons([(Line(Segment(text), language), anchor, source)])[0]


def _faults(
    test_set: TestSet, systems: Sequence[int], lines: Sequence[int], language: str | None
) -> dict[int, Counter[str]]:
    doubtful = list(_doubtful(test_set, systems, lines, language))
    return _judged(test_set, doubtful, len(lines), language) if doubtful else {}


def _judged(
    test_set: TestSet, doubtful: list[_Doubtful], lines: int, language: str | None
) -> dict[int, Counter[str]]:
    from sempos.judge.rules.language import foreign_text, known_share, wrong_language
    from sempos.judge.rules.neighbours import by_letters
    from sempos.judge.rules.registry import LINE_RULES, line_suspects

    def may_be_foreign(comparison: Comparison) -> bool:
        text = foreign_text(comparison.translation, comparison.reference)
        return bool(text) and known_share(text, comparison.translation) < _MOSTLY_KNOWN

    foreign = Counter(system for system, _, own in doubtful if language and may_be_foreign(own))
    quick_rules = [rule for rule in LINE_RULES if rule.find is not wrong_language]
    faults: dict[int, Counter[str]] = defaultdict(Counter)
    for system, i, comparison in doubtful:
        # Telling the language takes a second to start, so it is asked only where it could matter.
        rules = LINE_RULES if foreign[system] > _WORTH_A_WARNING * lines else quick_rules
        shifted = comparison.reference and by_letters(comparison, test_set.neighbours(i))
        for suspect in (shifted or line_suspects(comparison, rules))[:1]:
            faults[system][suspect.kind] += 1
    return faults


def warn_of_failing_lines(test_set: TestSet, language: str | None) -> None:
    if not test_set.references or not all(text.stored.has_words for text in test_set.translated):
        return
    language = language if language in LANGUAGES else None
    lines, shown = range(len(test_set)), []
    sample = random.Random(0).sample(lines, min(len(lines), _SAMPLE_LINES))
    by_system = _faults(test_set, range(len(test_set.systems)), sample, language)
    for number, system in enumerate(test_set.systems):
        faults = by_system.get(number, Counter())
        is_suspect = max(faults.values(), default=0) > _WORTH_A_WARNING * len(sample) / 3
        if is_suspect and len(sample) < len(lines):
            faults = _faults(test_set, [number], lines, language).get(number, Counter())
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
