"""All that can be said of a comparison before any weights: links, doubts and suspects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sempos.comparison.bilingual import Bilingual
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.data.offsets import Span
from sempos.judge.doubts import Doubts, doubts_of
from sempos.judge.encoder.readings import Encoder, Readings
from sempos.judge.linking import linked
from sempos.judge.peaks import counterpart, encoder_suspects
from sempos.judge.rules.base import Against, Rule, all_suspects
from sempos.judge.rules.registry import WORD_RULES, line_suspects
from sempos.judge.suspects import SAME_THING, Suspect, overlaps

_NO_TRANSLATION = ("empty", "wrong-language")


def are_of_one_error(suspect: Suspect, witness: Suspect) -> bool:
    is_one_place = overlaps(suspect.span, witness.span) or not (suspect.span or witness.span)
    return is_one_place and suspect.kind == witness.kind


@dataclass(frozen=True)
class Inspection:
    comparison: Comparison
    by_source: Comparison | None
    """The translation against a source with trees, if the anchor is a reference."""
    readings: Readings
    doubts: tuple[Doubts, Doubts]
    suspects: list[Suspect]
    cleared: list[Suspect]
    witnesses: list[Suspect]
    """What the rules find in `by_source`. Any that the reference does not show is a suspect too."""

    def in_source(self, suspect: Suspect) -> Span | None:
        if not self.comparison.reference:
            return suspect.anchor_span
        agreeing = (
            w.source_span for w in self.witnesses if suspect.span and are_of_one_error(suspect, w)
        )
        if known := suspect.source_span or next(agreeing, None):
            return known
        if not (suspect.span and (original := self.readings.original)) or suspect.extent:
            return None
        if self.by_source:
            return counterpart(self.by_source, suspect.span, SAME_THING)
        return self.readings.said.words.nearest_in(suspect.span, original.words)


@dataclass(frozen=True)
class Inspector:
    encoder: Encoder
    bilingual: Bilingual
    rules: Sequence[Rule] = WORD_RULES

    def _by_source(self, comparison: Comparison) -> Comparison | None:
        if not (comparison.reference and (source := comparison.source) and source.has_trees):
            return None
        [by_source] = Comparisons([(comparison.translation, source, source)])
        return linked(by_source, self.encoder, self.bilingual)

    def _witnesses(self, by_source: Comparison) -> list[Suspect]:
        found = all_suspects([rule for rule in self.rules if rule.needs != Against.ANY], by_source)
        return [
            replace(s, anchor_span=None, source_span=s.anchor_span)
            for s in found
            if not s.is_clearance
        ]

    def inspect(self, comparison: Comparison) -> Inspection | None:
        """None if the translation or its anchor is blank."""
        if not (readings := self.encoder.read(comparison)):
            return None
        comparison = linked(comparison, self.encoder, self.bilingual)
        doubts, found = doubts_of(readings, bool(comparison.reference)), line_suspects(comparison)
        if any(suspect.is_sure and suspect.kind in _NO_TRANSLATION for suspect in found):
            return Inspection(comparison, None, readings, doubts, found, [], [])
        found += all_suspects(self.rules, comparison)
        cleared, suspects = (
            [s for s in found if s.is_clearance == wanted] for wanted in (True, False)
        )
        by_source = self._by_source(comparison)
        witnesses = self._witnesses(by_source) if by_source else []
        suspects += [
            w for w in witnesses if w.span and not any(are_of_one_error(s, w) for s in suspects)
        ]
        suspects += encoder_suspects(comparison, readings, doubts, cleared)
        return Inspection(comparison, by_source, readings, doubts, suspects, cleared, witnesses)
