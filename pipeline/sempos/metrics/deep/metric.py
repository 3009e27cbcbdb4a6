"""`sempos-deep` behind the interface of the other metrics."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.data.settings import Settings
from sempos.judge.judge import JUDGE_VERSION, judge_of
from sempos.judge.weighing import Assessment
from sempos.metrics.base import Needs, NodeCosts
from sempos.metrics.deep.formula import (
    LOSSES,
    Losses,
    gaps,
    losses_of,
    points,
)
from sempos.metrics.deep.nodes import on_nodes
from sempos.metrics.points import PointsMetric
from sempos.metrics.tuned.terms import measure
from sempos.weights.models import bundled_model, deep_model


def _is_blank(comparison: Comparison) -> bool:
    return not (comparison.translation.plain and comparison.anchor.plain)


class Deep(PointsMetric):
    needs = Needs.TREES | Needs.VECTORS | Needs.SOURCE

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, LOSSES)
        self._language = settings.require_language(name)
        self.models = deep_model(settings.model), bundled_model(f"tuned-{self._language}")

    @property
    def settings(self) -> str:
        hashes = "-".join(model.hash for model in self.models)
        return f"lang:{self._language}|deep:{JUDGE_VERSION}-{hashes}"

    def _assess(self, comparison: Comparison) -> tuple[Assessment, Losses | None]:
        judge = judge_of(self.models[0])
        assessment, measures = judge.assess(comparison), comparison.among.prepared(measure)
        weights = judge.head.weights.terms
        return assessment, losses_of(assessment, gaps(measures[comparison.number]), weights)

    def points_lost(self, comparisons: Comparisons) -> Array:
        rows = np.zeros((len(comparisons), len(LOSSES)))
        for row, comparison in zip(rows, comparisons, strict=True):
            if losses := self._assess(comparison)[1]:
                row[:-1] = points(np.array([np.sum(part) for part in losses]))
            row[-1] = 100 * _is_blank(comparison)
        return rows

    def node_costs(self, comparison: Comparison) -> NodeCosts:
        """The overlap's loss falls on the words as their own costs do; an error's on its words."""
        assessment, losses = self._assess(comparison)
        if losses is None or assessment.verdicts is None:
            return on_nodes(comparison, None, np.array([100.0 * _is_blank(comparison)]))
        wording, overlap, harms = losses
        by_word, (said, wanted) = wording * (1 + overlap / wording.sum()), assessment.verdicts
        for suspect, harm in zip(assessment.suspects, harms, strict=True):
            touched = np.zeros(len(by_word))
            touched[: len(said.words)][said.words.within(suspect.span)] = 1
            touched[len(said.words) :][wanted.words.within(suspect.anchor_span)] = 1
            by_word += harm * (touched / touched.sum() if touched.any() else 1 / len(touched))
        return on_nodes(comparison, assessment.verdicts, points(by_word))
