"""How much of a translation its reference confirms, and how that meets the errors people marked."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from pathlib import Path

from sempos.evaluation.judgments import line_index
from sempos.evaluation.trial import Trial
from sempos.formats.lines import line_error
from sempos.formats.tsv import read_table, whole_number
from sempos.metrics.ngrams import ngrams
from sempos.plain_text import plain_text, visible_text
from sempos.trees import Segment

ORDERS = (1, 2, 3, 4)
UNITS = ("form", "lemma")
Span = tuple[int, int]
Errors = dict[tuple[str, int], list[Span]]
"""The spans on each judged line, by system and line counted from 0."""


def read_errors(
    path: Path, judged_path: Path | None, systems: Mapping[str, Sequence[str]], encoding: str
) -> Errors:
    """A line that `judged_path` lists and that has no span was found free of errors."""
    errors: Errors = defaultdict(list)
    place: dict[str, Callable[[str], object]] = {"system": str, "line": whole_number}
    for row, (system, line) in read_table(judged_path, place, encoding) if judged_path else ():
        if system in systems and judged_path:
            errors[system, line_index(judged_path, row, line, len(systems[system]))] = []
    for row, (system, line, start, end) in read_table(
        path, {**place, "start": whole_number, "end": whole_number}, encoding
    ):
        if system not in systems and system.lower() in {name.lower() for name in systems}:
            raise line_error(
                path,
                row,
                f"'{system}' differs from a system's name only in case. "
                "Spell it as the file is named.",
            )
        if system in systems:
            index = line_index(path, row, line, len(systems[system]))
            if not 0 <= start <= min(end, len(systems[system][index])):
                raise line_error(
                    path,
                    row,
                    f"{start}-{end} is not a span of that line. "
                    "Count characters from 0, the end excluded.",
                )
            errors[system, index].append((start, end))
    return dict(errors)


def _units(segment: Segment, unit: str) -> list[str]:
    """One string for each token; a multiword token's lemmas are joined."""
    return [
        plain_text(form)
        if unit == "form"
        else " ".join(word.lemma for word in s.words[start:end]).lower()
        for s in segment.sentences
        for form, start, end in s.tokens()
    ]


def _visible_places(raw: str) -> tuple[str, list[int]]:
    """The visible characters but for spaces, and where each stands in the raw line."""
    shown, places = [], []
    for chunk in re.finditer(r"\S+", raw):
        shown.append(visible := visible_text(chunk[0]).replace(" ", ""))
        # Where cleaning changed a chunk's length, its characters are spread evenly over it.
        places += [chunk.start() + i * len(chunk[0]) // len(visible) for i in range(len(visible))]
    return "".join(shown), places


def token_spans(segment: Segment) -> list[Span]:
    """Where each token stands in the line as it was given, before any cleaning."""
    visible, places = _visible_places(segment.text)
    places.append(len(segment.text))
    spans, position = [], 0
    for form in (form for sentence in segment.sentences for form, _, _ in sentence.tokens()):
        start, position = position, min(position + len(form.replace(" ", "")), len(visible))
        spans.append((places[start], places[max(start, position - 1)] + 1))
    return spans


@dataclass
class Coverage:
    """Counts of n-grams by (unit, order, confirmed, has an error); the last is None if unjudged."""

    counts: Counter[tuple[str, int, bool, bool | None]] = field(default_factory=Counter)
    judged_lines: int = 0

    def add(
        self, hypothesis: Segment, references: Sequence[Segment], spans: list[Span] | None
    ) -> None:
        wrong = (
            [any(a < end and start < b for a, b in spans) for start, end in token_spans(hypothesis)]
            if spans
            else []
        )
        self.judged_lines += spans is not None
        for unit in UNITS:
            tokens, allowed = _units(hypothesis, unit), [_units(r, unit) for r in references]
            for order in ORDERS:
                # As in BLEU, each n-gram of the reference confirms only one of the hypothesis.
                left = reduce(or_, (Counter(ngrams(reference, order)) for reference in allowed))
                for i, gram in enumerate(ngrams(tokens, order)):
                    left[gram] -= 1
                    has_error = None if spans is None else any(wrong[i : i + order])
                    self.counts[unit, order, left[gram] >= 0, has_error] += 1

    def total(self, order: int, states: Sequence[bool | None] = (None, False, True)) -> int:
        return sum(
            self.counts["form", order, confirmed, state]
            for confirmed in (False, True)
            for state in states
        )

    def confirmed(self, unit: str, order: int) -> float | None:
        """In percent of all n-grams."""
        found = sum(self.counts[unit, order, True, state] for state in (None, False, True))
        return 100 * found / total if (total := self.total(order)) else None

    def crossed(self, unit: str, order: int, confirmed: bool, has_error: bool) -> float | None:
        """In percent of the n-grams on judged lines."""
        total = self.total(order, (False, True))
        return 100 * self.counts[unit, order, confirmed, has_error] / total if total else None


def measure_coverage(trial: Trial, errors: Errors) -> dict[str, Coverage]:
    covered = {system.name: Coverage() for system in trial.systems}
    for line, (references, hypotheses) in enumerate(trial.analysed(trial.lines)):
        for (name, coverage), hypothesis in zip(covered.items(), hypotheses, strict=True):
            coverage.add(hypothesis, references, errors.get((name, line)))
    return covered
