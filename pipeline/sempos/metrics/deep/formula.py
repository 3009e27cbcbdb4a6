"""From the words' costs, the overlap and the errors to points: the formula of `sempos-deep`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.fluency import cohesion_of
from sempos.judge.inspection import Inspection
from sempos.judge.rules.lines import size_of
from sempos.judge.suspects import Suspect
from sempos.metrics.tuned.terms import MEASURES, TERMS, measure

LOSSES = ("wording", "overlap", "errors", "blank")
GAPS = (*TERMS, "padding")
GAPS_BY_SOURCE = ("fluency", "brevity", "padding")
_FREE_LENGTH = 1.3
"""A translation may be this much longer than its anchor before it counts as padded."""
_PARAGRAPH = 100
"""An anchor of more words counts as that many paragraphs, so that length alone costs nothing."""
_SENTENCE = 20
"""In an anchor of more words, an error of a word counts in proportion."""
_COPIED = 0.01
"""The share of its cost that a copied word keeps: the overlap's loss is shared out by the costs."""
_WHOLE_LINE = 3.0
"""What a stretch that is surely wrong loses for each share of the line that it spoils."""
_MINOR = 0.6
"""A minor failed check costs what a suspect of this confidence does."""
_FLUENT, _FEW_WORDS = 0.8, 6


def gaps_of(comparison: Comparison) -> Array:
    """Each of `GAPS` or, with no reference, of `GAPS_BY_SOURCE`; 0 is no gap."""
    if comparison.reference:
        measures = comparison.among.prepared(measure)[comparison.number]
        gaps, length = list(1 - measures[: len(TERMS)]), measures[MEASURES.index("length")]
    else:
        line, words = comparison.hypothesis, len(comparison.hypothesis.prose.split())
        length = (size_of(line) + _FEW_WORDS) / (size_of(comparison.anchor) + _FEW_WORDS)
        stiffness = max(0.0, _FLUENT - line.prepared(cohesion_of)) * words / (words + _FEW_WORDS)
        gaps = [stiffness, max(0.0, 1 - _FREE_LENGTH * length)]
    return np.array([*gaps, np.log(max(1, length / _FREE_LENGTH))])


def cost_shares(inspection: Inspection) -> Array:
    """By word. People judge a line by its errors more than by their density: hence the root."""
    hypothesis, anchor = inspection.error_logits
    size = len(anchor.words)
    share = 1 / (min(size, _PARAGRAPH) + 4) ** 0.5 / max(1.0, size / _PARAGRAPH)
    return np.asarray(
        share * np.where(np.concatenate([hypothesis.is_copied, anchor.is_copied]), _COPIED, 1)
    )


def overlap_loss(gaps: Array, weights: Mapping[str, float]) -> float:
    names = GAPS if len(gaps) == len(GAPS) else GAPS_BY_SOURCE
    return sum(weights[name] * gap for name, gap in zip(names, gaps.tolist(), strict=True))


def penalties(errors: Sequence[Suspect], anchor_words: int, weights: Mapping[str, float]) -> Array:
    """The likelier an error, the larger its penalty; each further error costs less."""
    confidences = np.array([_MINOR if error.is_minor else error.confidence for error in errors])
    harms = confidences ** weights["steepness"] * _SENTENCE / max(_SENTENCE, anchor_words)
    if not harms.any():
        return np.zeros(len(errors))
    total = weights["errors"] * np.log1p(weights["first error"] * harms.sum())
    stretches = _WHOLE_LINE * confidences**3 * [error.extent for error in errors]
    return np.asarray(total * harms / harms.sum() + stretches)


def points(losses: Array) -> Array:
    """A line keeps 100 / e to the sum of its losses; each takes its share of what is lost."""
    total = losses.sum()
    return np.asarray(losses * (-100 * np.expm1(-total) / total if total else 0.0))
