"""The judge: a model's encoder and head, and the rules. All findings and node costs are its."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from sempos.common.arrays import probability, true_runs
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.data.findings import LINE_KINDS
from sempos.judge.copied import trusting_copies
from sempos.judge.encoder.readings import Encoder
from sempos.judge.head import read_head
from sempos.judge.naming import name_slip
from sempos.judge.rules import neighbours as misalignment
from sempos.judge.rules.base import Rule, all_suspects, first_suspects
from sempos.judge.rules.neighbours import Neighbours
from sempos.judge.rules.registry import LINE_RULES, WORD_RULES
from sempos.judge.suspects import Suspect, overlaps
from sempos.judge.weighing import Assessment, weigh
from sempos.weights.models import Model

JUDGE_VERSION = 2
"""Raise it with any change to the features, the rules or the formula of `sempos-deep`."""

_NO_TRANSLATION = ("empty", "wrong-language")


def line_suspects(comparison: Comparison, rules: Sequence[Rule] = LINE_RULES) -> list[Suspect]:
    reference = comparison.reference
    is_copy = reference is not None and reference.plain == comparison.translation.plain
    return [] if is_copy else first_suspects(rules, comparison)


def rule_suspects(comparison: Comparison, rules: Sequence[Rule] = WORD_RULES) -> list[Suspect]:
    """What the rules say of the whole line, and then of its words."""
    of_line = line_suspects(comparison)
    if any(suspect.kind in _NO_TRANSLATION for suspect in of_line):
        return of_line
    return of_line + all_suspects(rules, comparison)


class Judge:
    def __init__(self, folder: Path, rules: Sequence[Rule] = WORD_RULES) -> None:
        self.encoder, self.head, self.rules = Encoder(folder), read_head(folder), rules

    def _assessments(self, _: Comparisons) -> dict[int, Assessment]:
        return {}

    def assess(self, comparison: Comparison) -> Assessment:
        """The weighed suspects and each word's cost. It is made once for a comparison."""
        made = comparison.among.prepared(self._assessments)
        if comparison.number not in made:
            made[comparison.number] = self._assess(comparison)
        return made[comparison.number]

    def _assess(self, comparison: Comparison) -> Assessment:
        line, reference = comparison.translation, comparison.reference
        if reference is None:
            # The head was fitted on references, so here the rules' own word has to do.
            unsure = self.head.weights.thresholds["minor"]
            suspects = rule_suspects(comparison, self.rules)
            return Assessment(
                [replace(s, confidence=1.0 if s.is_sure else unsure) for s in suspects]
            )
        is_copy = (line.plain, line.segment.codes) == (reference.plain, reference.segment.codes)
        if is_copy or not (readings := self.encoder.read(comparison)):
            return Assessment([])
        verdicts = trusting_copies(self.head.verdicts(comparison, readings))
        return weigh(comparison, rule_suspects(comparison, self.rules), verdicts, self.head.weights)

    def severity(self, suspect: Suspect) -> str:
        is_major = suspect.is_sure or suspect.confidence >= self.head.weights.thresholds["major"]
        return "major" if is_major else "minor"

    def errors(self, comparison: Comparison, neighbours: Neighbours = ()) -> list[Suspect]:
        """The suspects that are worth telling. A fault of the whole line hides all others."""
        if of_line := self._of_line(comparison, neighbours):
            return of_line
        assessment, least = self.assess(comparison), self.head.weights.thresholds["minor"]
        likely = [suspect for suspect in assessment.suspects if suspect.confidence >= least]
        of_line = [s for s in likely if s.kind in LINE_KINDS and self.severity(s) == "major"]
        return of_line or [*likely, *self._slips(comparison, assessment, likely)]

    def _of_line(self, comparison: Comparison, neighbours: Neighbours) -> list[Suspect]:
        suspects = line_suspects(comparison)
        if any(suspect.kind == "empty" for suspect in suspects):
            return suspects
        if comparison.reference:
            return misalignment.by_letters(comparison, neighbours) or suspects
        return misalignment.by_meaning(comparison, neighbours, self.encoder) or suspects

    def _slips(
        self, comparison: Comparison, assessment: Assessment, known: Sequence[Suspect]
    ) -> Iterator[Suspect]:
        """Other stretches that people would be likely to mark."""
        if assessment.verdicts is None:
            return
        verdicts, least = assessment.verdicts[0], self.head.weights.thresholds["marked"]
        for start, end in true_runs(probability(verdicts.error) >= least):
            span = verdicts.words.spans[start][0], verdicts.words.spans[end - 1][1]
            has_letters = any(map(str.isalnum, verdicts.words.texts[start:end]))
            if has_letters and not any(overlaps(span, suspect.span) for suspect in known):
                yield name_slip(comparison, span)


@lru_cache(maxsize=4)
def judge_of(model: Model) -> Judge:
    """Each process loads a model once, however many batches it gets."""
    return Judge(model.folder)
