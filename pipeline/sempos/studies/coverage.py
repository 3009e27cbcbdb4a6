"""How much of a translation its reference confirms, and how that meets the errors people marked."""

from __future__ import annotations

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import or_
from pathlib import Path

from sempos.common.plain_text import plain_text, visible_text
from sempos.comparison.batch import Batch
from sempos.data.examples import TestSet
from sempos.data.offsets import Span, locate
from sempos.data.trees import Segment
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.evaluator import require_words
from sempos.formats.lines import line_error
from sempos.formats.texts.reading import split_field
from sempos.formats.tsv import read_table, whole_number
from sempos.metrics.base import Needs
from sempos.metrics.ngrams import ngrams
from sempos.runner.examples import Runner
from sempos.studies.judgments import line_index, warn_of_unknown_systems

ORDERS = (1, 2, 3, 4)
UNITS = ("form", "lemma")
Errors = dict[tuple[str, int], list[Span]]
"""The spans on each judged line, by system and line counted from 0."""


def system_name(name: str) -> str:
    """As a table of errors has it: the field, or else the file's name less its extensions."""
    path, chosen = split_field(name)
    return chosen or Path(path.removesuffix(".gz").removesuffix(".xz")).stem


def read_errors(
    path: Path, judged_path: Path | None, systems: Mapping[str, Sequence[str]], encoding: str
) -> Errors:
    """A line that `judged_path` lists and that has no span was found free of errors."""
    errors: Errors = defaultdict(list)
    place: dict[str, Callable[[str], object]] = {"system": str, "line": whole_number}
    for row, (system, line) in read_table(judged_path, place, encoding) if judged_path else ():
        if system in systems and judged_path:
            errors[system, line_index(judged_path, row, line, len(systems[system]))] = []
    named, too_long = Counter[str](), []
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
        named[system] += 1
        if system in systems:
            index = line_index(path, row, line, len(systems[system]))
            if not 0 <= start <= min(end, len(systems[system][index])):
                raise line_error(
                    path,
                    row,
                    f"{start}-{end} is not a span of that line. "
                    "Count characters from 0, the end excluded.",
                )
            if end > len(systems[system][index]):
                too_long.append(str(row))
            errors[system, index].append((start, end))
    warn_of_unknown_systems(path, named, systems)
    if too_long:
        warnings.warn(
            f"{path}: {len(too_long)} span(s) end past their line, in row "
            f"{', '.join(too_long[:5])}. "
            "Check that they count characters, not bytes, of these very files.",
            SemposWarning,
            stacklevel=2,
        )
    return dict(errors)


def errors_of(test_set: TestSet, path: Path, judged: Path | None, encoding: str) -> Errors:
    """The spans of a test set's systems, which the table names by their files."""
    beside = path.with_name("human.seg.tsv")
    judged = judged or (beside if beside.exists() else None)
    systems = {system_name(text.name): text for text in test_set.systems}
    if len(systems) < len(test_set.systems):
        raise SemposError(
            "two files have the same name, so the errors could be of either. Rename one."
        )
    lines = {name: text.lines for name, text in systems.items()}
    if not (found := read_errors(path, judged, lines, encoding)):
        raise SemposError(
            f"{path} names none of the systems {', '.join(systems)}. "
            "Name each file after its system."
        )
    if not judged:
        message = "without --judged, only the lines that have an error count as judged."
        warnings.warn(message, SemposWarning, stacklevel=1)
    return {(systems[name].name, line): spans for (name, line), spans in found.items()}


def _units(segment: Segment, unit: str) -> list[str]:
    """One string for each token; a multiword token's lemmas are joined."""
    return [
        plain_text(form)
        if unit == "form"
        else " ".join(word.lemma for word in s.words[start:end]).lower()
        for s in segment.sentences
        for form, start, end in s.tokens()
    ]


def token_spans(segment: Segment) -> list[Span]:
    """Where each token stands in the line as it was given, before any cleaning."""
    forms = [form for sentence in segment.sentences for form, _, _ in sentence.tokens()]
    return locate(segment.text, forms, visible_text)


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


def _cover(errors: Sequence[Mapping[int, list[Span]]], batch: Batch) -> list[Coverage]:
    covered = [Coverage() for _ in errors]
    for example in batch.examples:
        references = [line.segment for line in example.references]
        for coverage, spans, line in zip(covered, errors, example.translations, strict=True):
            coverage.add(line.segment, references, spans.get(example.line))
    return covered


def pooled(parts: Iterable[Coverage]) -> Coverage:
    whole = Coverage()
    for part in parts:
        whole.counts += part.counts
        whole.judged_lines += part.judged_lines
    return whole


def measure_coverage(runner: Runner, test_set: TestSet, errors: Errors) -> dict[str, Coverage]:
    require_words(test_set.translated, "'coverage'")
    names = [system.name for system in test_set.systems]
    by_system = [
        {line: spans for (covered, line), spans in errors.items() if covered == name}
        for name in names
    ]
    batches = [
        covered for _, covered in runner.map(partial(_cover, by_system), test_set, Needs.TREES)
    ]
    return dict(zip(names, map(pooled, zip(*batches, strict=True)), strict=True))
