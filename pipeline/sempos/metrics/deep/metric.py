"""`sempos-deep` behind the interface of the other metrics."""

from __future__ import annotations

import numpy as np

from sempos.arrays import Array
from sempos.bundled import MODELS, bundled_hash
from sempos.checks.weighing import assess
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.metrics.base import Needs, NodeCosts
from sempos.metrics.deep.formula import LOSSES, gaps, overlap_loss, penalties, points, word_losses
from sempos.metrics.deep.nodes import on_nodes
from sempos.metrics.points import PointsMetric
from sempos.metrics.settings import Settings
from sempos.metrics.tuned.terms import measure
from sempos.neural.head import load_head
from sempos.neural.network import model_folder

DEEP_VERSION = 2
"""Raise it with any change to the features, the checks, the terms or the formula."""


def _losses(comparison: Comparison) -> tuple[Array, float, Array] | None:
    """Of the words of both sides, of the overlap, and of each error; None with no verdicts."""
    assessment, weights = assess(comparison), load_head().weights.terms
    if assessment.verdicts is None:
        return None
    own_gaps = gaps(comparison.among.prepared(measure)[comparison.number])
    return (
        weights["wording"] * word_losses(assessment.verdicts),
        overlap_loss(own_gaps, weights),
        penalties(assessment.errors, len(assessment.verdicts[1].words), weights),
    )


def _is_blank(comparison: Comparison) -> bool:
    return not (comparison.hypothesis.plain and comparison.reference.plain)


class Deep(PointsMetric):
    needs = Needs.TREES | Needs.VECTORS | Needs.SOURCE

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, LOSSES)
        self._language = settings.require_language(name)

    @property
    def settings(self) -> str:
        hashes = bundled_hash(model_folder()), bundled_hash(MODELS / f"tuned-{self._language}")
        return f"lang:{self._language}|deep:{DEEP_VERSION}-{'-'.join(hashes)}"

    def points_lost(self, comparisons: Comparisons) -> Array:
        rows = np.zeros((len(comparisons), len(LOSSES)))
        for row, comparison in zip(rows, comparisons, strict=True):
            if losses := _losses(comparison):
                row[:-1] = points(np.array([np.sum(part) for part in losses]))
            row[-1] = 100 * _is_blank(comparison)
        return rows

    def node_costs(self, comparison: Comparison) -> NodeCosts:
        """The overlap's loss falls on the words as their own costs do; an error's on its words."""
        assessment, losses = assess(comparison), _losses(comparison)
        if losses is None or assessment.verdicts is None:
            return on_nodes(comparison, None, np.array([100.0 * _is_blank(comparison)]))
        wording, overlap, harms = losses
        by_word, (own, wanted) = wording * (1 + overlap / wording.sum()), assessment.verdicts
        for error, harm in zip(assessment.errors, harms, strict=True):
            touched = np.zeros(len(by_word))
            touched[: len(own.words)][own.words.within(error.suspect.own)] = 1
            touched[len(own.words) :][wanted.words.within(error.suspect.wanted)] = 1
            by_word += harm * (touched / touched.sum() if touched.any() else 1 / len(touched))
        return on_nodes(comparison, assessment.verdicts, points(by_word))
