"""Weighs the rules' suspects against the encoder, and adds what only the encoder sees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from sempos.arrays import Array, probability, true_runs
from sempos.checks.copied import trusting_copies
from sempos.checks.evidence import NEVER, evidence, is_the_references_error, least_chance
from sempos.checks.lines import line_suspects
from sempos.checks.naming import name_difference
from sempos.checks.registry import word_suspects
from sempos.checks.suspects import CONFIRMED, Suspect, touch
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.neural.head import Verdicts, Weights, load_head
from sempos.offsets import Span

_LEAST_CHANCE = 0.05
_NAMING_CHANCE = 0.12
"""From here, a rule gives its name to what the encoder found at the same place."""
_RULE_UNKNOWN_TO_THE_HEAD = -1.0
WHOLLY_WRONG = ("empty", "wrong-language", "misaligned")


@dataclass(frozen=True)
class Error:
    suspect: Suspect
    chance: float
    """That the meaning is changed there."""


@dataclass(frozen=True)
class Assessment:
    errors: list[Error]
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
    return _cleared(verdicts[0], [(s.rule, s.own) for s in right]), _cleared(
        verdicts[1], [(s.rule, s.wanted) for s in right]
    )


def _peaks(side: Verdicts) -> list[tuple[float, Span]]:
    """Runs of doubtful words, the worst first, each without its less doubtful edges."""
    chances: Array = probability(side.fatal)
    peaks = []
    for start, end in true_runs(chances > _LEAST_CHANCE):
        own = chances[start:end]
        kept = start + np.flatnonzero(own > 0.4 * own.max())
        peaks.append(
            (float(own.max()), (side.words.spans[kept[0]][0], side.words.spans[kept[-1]][1]))
        )
    return sorted(peaks, reverse=True)


def seen_by_encoder(verdicts: Sequence[Verdicts]) -> Iterator[Suspect]:
    """A peak on each side, about as high, is one changed word; else it is one added or lost."""
    surplus = len(verdicts[0].words) - len(verdicts[1].words)
    for peaks in zip_longest(*map(_peaks, verdicts), fillvalue=(0.0, None)):
        own, wanted = (
            span if height > max(peaks[0][0], peaks[1][0]) / 4 else None for height, span in peaks
        )
        if own and wanted:
            how = "changed"
        elif own:
            how = "added" if surplus > 0 else "new"
        else:
            how = "lost" if surplus < 0 else "gone"
        yield Suspect(f"encoder:{how}", own, wanted, "")


def _merged(known: Error, seen: Error) -> Error:
    """A rule's name stands, unless its number or name is only a part of what was added or lost."""
    is_part = known.suspect.rule.endswith((":lone", ":spelt")) and _length(
        seen.suspect
    ) > 2 * _length(known.suspect)
    is_part &= seen.suspect.kind in ("omission", "addition")
    return Error(seen.suspect if is_part else known.suspect, max(known.chance, seen.chance))


def _length(suspect: Suspect) -> int:
    return sum(end - start for start, end in filter(None, (suspect.own, suspect.wanted)))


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
        Error(s, 1.0 if s.is_sure else chance(s, weights.evidence))
        for s in suspects
        if not s.is_clearance
    ]
    errors: list[Error] = []
    for error in sorted(weighed, key=lambda error: -error.chance):
        is_new = error.suspect.is_sure or not any(
            touch(error.suspect, kept.suspect) for kept in errors
        )
        if error.chance >= _NAMING_CHANCE and is_new:
            errors.append(error)
    named, left = len(errors), cleared(verdicts, suspects)
    for peak in seen_by_encoder(left):
        seen = Error(
            name_difference(comparison, peak.own, peak.wanted),
            chance(peak, weights.encoder_evidence),
        )
        if known := [i for i in range(named) if touch(peak, errors[i].suspect)]:
            errors[known[0]] = _merged(errors[known[0]], seen)
        else:
            errors.append(seen)
    return Assessment(errors, left)


def suspects_of(comparison: Comparison) -> list[Suspect]:
    """Those of the whole line, then those of its words. Neither side is blank."""
    source = comparison.source if comparison.source and comparison.source.plain else None
    of_line = line_suspects(comparison.hypothesis, comparison.reference, source, ())
    if any(suspect.kind in WHOLLY_WRONG for suspect in of_line):
        return of_line
    return of_line + word_suspects(comparison)


def _assess(comparison: Comparison) -> Assessment:
    own, wanted, head = comparison.hypothesis, comparison.reference, load_head()
    if (own.plain, own.codes) == (wanted.plain, wanted.codes) or not (
        verdicts := head.verdicts(comparison)
    ):
        return Assessment([])
    return weigh(comparison, suspects_of(comparison), trusting_copies(verdicts), head.weights)


class Assessments:
    """Each comparison's, made when it is first asked for."""

    def __init__(self, _: Comparisons) -> None:
        self._made: dict[int, Assessment] = {}

    def of(self, comparison: Comparison) -> Assessment:
        if comparison.number not in self._made:
            self._made[comparison.number] = _assess(comparison)
        return self._made[comparison.number]


def assess(comparison: Comparison) -> Assessment:
    return comparison.among.prepared(Assessments).of(comparison)
