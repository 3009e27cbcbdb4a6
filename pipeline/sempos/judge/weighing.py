"""Weighs the rules' suspects against the encoder, and adds what only the encoder sees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from sempos.common.arrays import Array, probability, true_runs
from sempos.comparison.comparisons import Comparison
from sempos.data.offsets import Span
from sempos.judge.evidence import NEVER, evidence, is_the_references_error, least_chance
from sempos.judge.head import Verdicts, Weights
from sempos.judge.naming import name_difference
from sempos.judge.suspects import CONFIRMED, Suspect, touch

_LEAST_CHANCE = 0.05
_NAMING_CHANCE = 0.12
"""From here, a rule gives its name to what the encoder found at the same place."""
_RULE_UNKNOWN_TO_THE_HEAD = -1.0


@dataclass(frozen=True)
class Assessment:
    suspects: list[Suspect]
    """Each with its confidence."""
    verdicts: tuple[Verdicts, Verdicts] | None = None
    """None if a side is blank, or if both are the same."""


def _cleared(side: Verdicts, spans: Sequence[tuple[str, Span | None]]) -> Verdicts:
    error, fatal = side.error.copy(), side.fatal.copy()
    for rule, span in spans:
        words = side.words.within(span)
        fatal[words] = NEVER
        if rule == CONFIRMED and span:
            # The head's doubt of a word spills over to its neighbours.
            error[max(0, words.start - 1) : words.stop + 1] = NEVER
    return side._replace(error=error, fatal=fatal)


def cleared(verdicts: Sequence[Verdicts], suspects: Sequence[Suspect]) -> tuple[Verdicts, Verdicts]:
    """With no doubt left where a rule knows better."""
    right = [suspect for suspect in suspects if suspect.is_clearance]
    return _cleared(verdicts[0], [(s.rule, s.span) for s in right]), _cleared(
        verdicts[1], [(s.rule, s.anchor_span) for s in right]
    )


def _peaks(side: Verdicts) -> list[tuple[float, Span]]:
    """Runs of doubtful words, the worst first, each without its less doubtful edges."""
    chances: Array = probability(side.fatal)
    peaks = []
    for start, end in true_runs(chances > _LEAST_CHANCE):
        of_run = chances[start:end]
        kept = start + np.flatnonzero(of_run > 0.4 * of_run.max())
        peaks.append(
            (float(of_run.max()), (side.words.spans[kept[0]][0], side.words.spans[kept[-1]][1]))
        )
    return sorted(peaks, reverse=True)


def seen_by_encoder(verdicts: Sequence[Verdicts]) -> Iterator[Suspect]:
    """A peak on each side, about as high, is one changed word; else it is one added or lost."""
    surplus = len(verdicts[0].words) - len(verdicts[1].words)
    for peaks in zip_longest(*map(_peaks, verdicts), fillvalue=(0.0, None)):
        said, wanted = (
            span if height > max(peaks[0][0], peaks[1][0]) / 4 else None for height, span in peaks
        )
        if said and wanted:
            how = "changed"
        elif said:
            how = "added" if surplus > 0 else "new"
        else:
            how = "lost" if surplus < 0 else "gone"
        yield Suspect(f"encoder:{how}", said, wanted, "")


def _merged(known: Suspect, seen: Suspect) -> Suspect:
    """A rule's name stands, unless its number or name is only a part of what was added or lost."""
    is_part = (
        known.rule.endswith((":lone", ":spelt"))
        and _length(seen) > 2 * _length(known)
        and seen.kind in ("omission", "addition")
    )
    return replace(seen if is_part else known, confidence=max(known.confidence, seen.confidence))


def _length(suspect: Suspect) -> int:
    return sum(end - start for start, end in filter(None, (suspect.span, suspect.anchor_span)))


def weigh(
    comparison: Comparison,
    suspects: Sequence[Suspect],
    verdicts: Sequence[Verdicts],
    weights: Weights,
) -> Assessment:
    def chance(suspect: Suspect, slopes: Sequence[float]) -> float:
        if is_the_references_error(suspect, verdicts):
            return 0.0
        prior = weights.rules.get(suspect.rule, _RULE_UNKNOWN_TO_THE_HEAD)
        weighed = probability(prior + np.dot(slopes, evidence(comparison, suspect, verdicts)))
        return max(float(weighed), least_chance(comparison, suspect))

    weighed = [
        replace(s, confidence=1.0 if s.is_sure else chance(s, weights.evidence))
        for s in suspects
        if not s.is_clearance
    ]
    kept: list[Suspect] = []
    for suspect in sorted(weighed, key=lambda suspect: -suspect.confidence):
        is_new = suspect.is_sure or not any(touch(suspect, other) for other in kept)
        if suspect.confidence >= _NAMING_CHANCE and is_new:
            kept.append(suspect)
    by_rules, left = len(kept), cleared(verdicts, suspects)
    for peak in seen_by_encoder(left):
        seen = name_difference(comparison, peak.span, peak.anchor_span)
        seen = replace(seen, confidence=chance(peak, weights.encoder_evidence))
        if known := [i for i in range(by_rules) if touch(peak, kept[i])]:
            kept[known[0]] = _merged(kept[known[0]], seen)
        else:
            kept.append(seen)
    return Assessment(kept, left)
