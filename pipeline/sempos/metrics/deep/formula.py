"""From the words' costs, the overlap and the errors to points: the formula of `sempos-deep`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from sempos.common.arrays import Array
from sempos.data.findings import LINE_KINDS
from sempos.judge.head import Verdicts
from sempos.judge.suspects import Suspect
from sempos.judge.weighing import Assessment
from sempos.metrics.tuned.terms import MEASURES, TERMS

LOSSES = ("wording", "overlap", "errors", "blank")
GAPS = (*TERMS, "padding")
Losses = tuple[Array, float, Array]
"""Of the words of both sides, of the overlap, and of each suspect."""
_FREE_LENGTH = 1.3
"""A translation may be this much longer than its reference before it counts as padded."""
_PARAGRAPH = 100
"""A reference of more words counts as that many paragraphs, so that length alone costs nothing."""
_SENTENCE = 20
"""In a reference of more words, an error of a word counts in proportion."""
_FAULT_OF_THE_LINE = 4.0


def gaps(measures: Array) -> Array:
    """From `sempos-tuned`'s measures, each of `GAPS`; 0 is no gap."""
    padding = np.log(np.maximum(1, measures[..., [MEASURES.index("length")]] / _FREE_LENGTH))
    return np.concatenate([1 - measures[..., : len(TERMS)], padding], -1)


def _paragraphs(reference_words: int) -> float:
    return max(1.0, reference_words / _PARAGRAPH)


def cost_share(reference_words: int) -> float:
    """People judge a line by its errors more than by their density: hence the root."""
    return float(1 / (min(reference_words, _PARAGRAPH) + 4) ** 0.5 / _paragraphs(reference_words))


def word_losses(verdicts: Sequence[Verdicts]) -> Array:
    """For the words of the hypothesis and then of the reference, before the wording's weight."""
    said, wanted = verdicts
    return np.asarray(cost_share(len(wanted.words)) * np.concatenate([said.cost, wanted.cost]))


def overlap_loss(line_gaps: Array, weights: Mapping[str, float]) -> float:
    return sum(weights[name] * gap for name, gap in zip(GAPS, line_gaps.tolist(), strict=True))


def penalties(
    errors: Sequence[Suspect], reference_words: int, weights: Mapping[str, float]
) -> Array:
    """The likelier an error, the larger its penalty; each further error costs less."""
    harms = np.array([error.confidence for error in errors]) ** weights["steepness"]
    of_line = _FAULT_OF_THE_LINE / _paragraphs(reference_words)
    of_word = _SENTENCE / max(_SENTENCE, reference_words)
    harms *= [of_line if error.kind in LINE_KINDS else of_word for error in errors]
    if not harms.any():
        return np.zeros(len(errors))
    total = np.log1p(weights["first error"] * harms.sum())
    return np.asarray(weights["errors"] * total * harms / harms.sum())


def points(losses: Array) -> Array:
    """A line keeps 100 / e to the sum of its losses; each takes its share of what is lost."""
    total = losses.sum()
    return np.asarray(losses * (-100 * np.expm1(-total) / total if total else 0.0))


def losses_of(assessment: Assessment, gaps: Array, weights: Mapping[str, float]) -> Losses | None:
    """None with no verdicts."""
    if assessment.verdicts is None:
        return None
    return (
        weights["wording"] * word_losses(assessment.verdicts),
        overlap_loss(gaps, weights),
        penalties(assessment.suspects, len(assessment.verdicts[1].words), weights),
    )
