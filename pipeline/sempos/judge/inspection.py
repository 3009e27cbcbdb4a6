"""All that can be said of a comparison before the head: links, error logits and suspects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from sempos.comparison.bilingual import Bilingual
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.comparison.line import Line
from sempos.data.offsets import Span
from sempos.judge.encoder.readings import Encoder, Readings
from sempos.judge.encoder_suspects import counterpart, encoder_suspects
from sempos.judge.error_logits import ErrorLogits, error_logits
from sempos.judge.linking import link_nodes
from sempos.judge.rules.registry import TEXT_RULES, TREE_RULES, Rule
from sempos.judge.suspects import SAME_THING, Defended, Proposer, Suspect, touch
from sempos.judge.translations import Gaps, Translations, table_suspects


@dataclass(frozen=True)
class Inspection:
    comparison: Comparison
    by_source: Comparison | None
    """The hypothesis against the source, if that has trees. With no reference, `comparison`."""
    readings: Readings
    error_logits: tuple[ErrorLogits, ErrorLogits]
    translations: Translations
    gaps: Gaps | None
    suspects: list[Suspect]


def _applied(rules: Iterable[Rule], comparison: Comparison) -> tuple[list[Suspect], list[Defended]]:
    found = [result for rule in rules for result in rule(comparison)]
    return (
        [result for result in found if isinstance(result, Suspect)],
        [result for result in found if isinstance(result, Defended)],
    )


def _source_suspects(by_source: Comparison) -> list[Suspect]:
    """Beside a reference, they have no place in the anchor."""
    suspects = _defended(by_source, *_applied(TREE_RULES, by_source))
    return [
        replace(s, anchor_span=None, source_span=s.anchor_span, proposer=Proposer.SOURCE_RULE)
        for s in suspects
    ]


def _defended(
    comparison: Comparison, suspects: Sequence[Suspect], places: Sequence[Defended]
) -> list[Suspect]:
    """Each with what the rules know against an error at its place."""
    by_passage = defaultdict(list)
    for place in places:
        by_passage[comparison.passage_at(place.span, place.anchor_span)].append(place)
    defended = []
    for suspect in suspects:
        near = by_passage[comparison.passage_at(suspect.span, suspect.anchor_span)]
        defences = frozenset(place.defence for place in near if touch(suspect, place))
        defended.append(replace(suspect, defences=defences))
    return defended


def _place_in_source(
    suspect: Suspect, comparison: Comparison, by_source: Comparison | None, readings: Readings
) -> Span | None:
    if not comparison.reference:
        return suspect.anchor_span
    if suspect.source_span or suspect.extent or not (suspect.span and readings.source):
        return suspect.source_span
    if by_source:
        return counterpart(by_source, suspect.span, SAME_THING)
    return readings.hypothesis.words.nearest_in(suspect.span, readings.source.words)


class Inspector:
    def __init__(self, encoder: Encoder, bilingual: Bilingual) -> None:
        self.encoder, self._translations = encoder, Translations(bilingual)
        self._linked = partial(link_nodes, encoder=encoder, bilingual=bilingual)

    def _by_source(self, comparison: Comparison) -> Comparison | None:
        if not ((source := comparison.source) and source.has_trees):
            return None
        if not comparison.reference:
            return comparison
        return self._linked(Comparisons([(comparison.hypothesis, source, source)])[0])

    def _gaps(self, comparison: Comparison, source: Line) -> Gaps:
        gaps, hypothesis = self._translations.gaps, comparison.hypothesis
        of_hypothesis = gaps(hypothesis, source), gaps(source, hypothesis)
        if not (reference := comparison.reference):
            return Gaps(*of_hypothesis, None, None)
        return Gaps(*of_hypothesis, gaps(reference, source), gaps(source, reference))

    def inspect(self, comparison: Comparison) -> Inspection | None:
        """None if the hypothesis or its anchor is blank."""
        if not (readings := self.encoder.read(comparison)):
            return None
        comparison = self._linked(comparison)
        logits = error_logits(readings, bool(comparison.reference))
        rules = TREE_RULES + TEXT_RULES if comparison.anchor.has_trees else TEXT_RULES
        suspects, places = _applied(rules, comparison)
        suspects += encoder_suspects(comparison, readings, logits)
        gaps, by_source = None, self._by_source(comparison)
        if by_source:
            gaps = self._gaps(comparison, by_source.anchor)
            suspects += table_suspects(by_source, gaps, comparison.reference)
        suspects = _defended(comparison, suspects, places)
        if by_source and comparison.reference:
            suspects += _source_suspects(by_source)
        placed = [
            replace(s, source_span=_place_in_source(s, comparison, by_source, readings))
            for s in suspects
        ]
        return Inspection(comparison, by_source, readings, logits, self._translations, gaps, placed)
