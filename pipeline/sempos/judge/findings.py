"""Turns a judge's errors into findings, which have their system, line and text."""

from __future__ import annotations

from dataclasses import dataclass

from sempos.comparison.batch import Batch
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.examples import Example
from sempos.data.findings import LINE_KINDS, Finding
from sempos.judge.judge import Judge, judge_of
from sempos.judge.suspects import Suspect, overlaps
from sempos.judge.terms import Glossary
from sempos.weights.models import Model

_SUREST = 0.99
"""No finding is certain, so none is rounded up to 100%."""


@dataclass(frozen=True)
class Checker:
    """It only names its model, so it can travel to a worker."""

    model: Model
    min_confidence: float | None = None
    glossary: Glossary | None = None

    def _errors(
        self, judge: Judge, comparison: Comparison, example: Example[Line]
    ) -> list[Suspect]:
        # Where the references lack this line, the neighbours are still theirs.
        neighbours = example.neighbours if comparison.reference or not example.references else ()
        errors = judge.errors(comparison, neighbours, self.min_confidence)
        if not self.glossary or any(e.kind in LINE_KINDS and e.extent == 1 for e in errors):
            return errors
        source_links = judge.assess(comparison).source_links
        terms = list(map(judge.weighed, self.glossary.suspects(comparison, source_links)))
        terms = [term for term in terms if term.confidence >= (self.min_confidence or 0)]
        others = [
            e
            for e in errors
            if not (e.is_by_encoder and any(overlaps(e.span, t.span) for t in terms))
        ]
        return terms + others

    def _findings(
        self, comparison: Comparison, example: Example[Line], name: str, reference: int
    ) -> list[Finding]:
        judge, text, findings = judge_of(self.model), comparison.translation.text, []
        for error in self._errors(judge, comparison, example):
            start, end = error.span or (None, None)
            in_reference = (error.anchor_span if comparison.reference else None) or (None, None)
            in_source = error.source_span or (None if comparison.reference else error.anchor_span)
            source_start, source_end = in_source or (None, None)
            findings.append(
                Finding(
                    name,
                    example.line + 1,
                    error.kind,
                    judge.severity(error),
                    start,
                    end,
                    text[start:end] if error.span else "",
                    in_reference[0],
                    in_reference[1],
                    error.message,
                    example.id,
                    example.document,
                    reference,
                    confidence=min(_SUREST, round(error.confidence, 2)),
                    source_start=source_start,
                    source_end=source_end,
                )
            )
        return findings

    def of_line(self, batch: Batch, number: int, system: int, name: str) -> list[Finding]:
        """Of one example's translation, in its order, against the anchor that finds least wrong."""
        example = batch.examples[number]
        line = example.translations[system]
        if line.segment.is_absent:
            return []
        anchored = batch.anchored(number, system).items()
        choices = [self._findings(comparison, example, name, i) for i, comparison in anchored]
        findings = min(choices, key=lambda choice: sum(f.harm for f in choice), default=[])
        return sorted(findings, key=lambda f: len(line.text) if f.start is None else f.start)
