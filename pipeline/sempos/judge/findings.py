"""Turns a judge's errors into findings, which have their system, line and text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sempos.comparison.batch import Batch
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.examples import Example
from sempos.data.findings import Finding
from sempos.data.offsets import Span
from sempos.judge.checks.terms import Glossary
from sempos.judge.judge import judge_of
from sempos.judge.rules.pronouns import manners_of_address
from sempos.judge.suspects import Suspect
from sempos.weights.models import Model


@dataclass(frozen=True)
class Checker:
    """It only names its model, so it can travel to a worker."""

    model: Model
    min_confidence: float | None = None
    glossary: Glossary | None = None

    def _errors(self, comparison: Comparison, example: Example[Line]) -> list[Suspect]:
        judge, failed_terms = judge_of(self.model), list[Suspect]()
        if self.glossary:
            failed_terms += self.glossary.check(comparison, judge.assess(comparison).source_links)
        # Where the references lack this line, the neighbours are still theirs.
        neighbours = example.neighbours if comparison.reference or not example.references else ()
        least = judge.head.minor if self.min_confidence is None else self.min_confidence
        return judge.errors(comparison, neighbours, failed_terms, least)

    def _findings(
        self, comparison: Comparison, example: Example[Line], name: str, reference: int
    ) -> Iterator[Finding]:
        for error in self._errors(comparison, example):
            start, end = error.span or (None, None)
            in_reference, in_source = error.anchor_span, error.source_span
            if not comparison.reference:
                in_reference, in_source = None, in_source or error.anchor_span
            yield Finding(
                system=name,
                line=example.line + 1,
                kind=error.kind.value,
                severity=judge_of(self.model).severity(error),
                start=start,
                end=end,
                text=comparison.hypothesis.text[start:end] if error.span else "",
                reference_start=in_reference[0] if in_reference else None,
                reference_end=in_reference[1] if in_reference else None,
                message=error.message,
                id=example.id,
                document=example.document,
                reference_index=reference,
                confidence=round(error.confidence, 2),
                source_start=in_source[0] if in_source else None,
                source_end=in_source[1] if in_source else None,
            )

    @staticmethod
    def manners(line: Line) -> dict[str, list[Span]]:
        """How a product addresses its user. A short imperative is a command to the program."""
        is_sentence = line.segment.entry and len(line.prose.split()) > 2
        return line.prepared(manners_of_address) if is_sentence else {}

    def of_line(self, batch: Batch, number: int, system: int, name: str) -> list[Finding]:
        """Of one example's translation, in its order, against the anchor that finds least wrong."""
        example = batch.examples[number]
        line = example.translations[system]
        if line.segment.is_absent:
            return []
        anchored = batch.anchored(number, system).items()
        choices = [list(self._findings(comparison, example, name, i)) for i, comparison in anchored]
        findings = min(choices, key=lambda choice: sum(f.harm for f in choice), default=[])
        return sorted(findings, key=lambda f: len(line.text) if f.start is None else f.start)
