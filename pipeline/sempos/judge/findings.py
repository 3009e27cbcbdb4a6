"""Turns a judge's errors into findings, which have their system, line and text."""

from __future__ import annotations

from sempos.comparison.batch import Batch
from sempos.data.findings import Finding
from sempos.judge.judge import Judge
from sempos.judge.suspects import Suspect


def line_findings(judge: Judge, batch: Batch, number: int, system: int, name: str) -> list[Finding]:
    """Of one example's translation, in its order, against the anchor that finds least wrong."""
    example = batch.examples[number]
    text = example.translations[system].text
    if example.translations[system].segment.is_absent:
        return []

    def finding(suspect: Suspect, reference: int, has_reference: bool) -> Finding:
        start, end = suspect.span or (None, None)
        in_reference = suspect.anchor_span if has_reference else None
        reference_start, reference_end = in_reference or (None, None)
        return Finding(
            name,
            example.line + 1,
            suspect.kind,
            judge.severity(suspect),
            start,
            end,
            text[start:end] if suspect.span else "",
            reference_start,
            reference_end,
            suspect.message,
            example.id,
            example.document,
            reference,
        )

    choices = []
    for i, comparison in batch.anchored(number, system).items():
        # Where the references lack this line, the neighbours are still theirs.
        has_neighbours = comparison.reference or not example.references
        errors = judge.errors(comparison, example.neighbours if has_neighbours else ())
        choices.append([finding(suspect, i, bool(comparison.reference)) for suspect in errors])
    findings = min(choices, key=lambda choice: sum(f.harm for f in choice), default=[])
    return sorted(findings, key=lambda f: len(text) if f.start is None else f.start)
