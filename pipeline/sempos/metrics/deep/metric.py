"""`sempos-deep` behind the interface of the other metrics."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from zlib import crc32

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison, Comparisons, Link
from sempos.data.settings import Settings
from sempos.judge.judge import JUDGE_VERSION, TABLES, Judge, judge_of
from sempos.judge.word_features import word_features
from sempos.metrics.base import Needs, NodeCosts
from sempos.metrics.deep.formula import (
    LOSSES,
    cost_shares,
    gaps_of,
    overlap_loss,
    penalties,
    points,
)
from sempos.metrics.deep.nodes import on_nodes
from sempos.metrics.points import PointsMetric
from sempos.weights.models import bundled_model, deep_model


@dataclass(frozen=True)
class _Losses:
    words: list[float]
    """Of the translation's, then of the anchor's."""
    overlap: float
    anchor_words: int


def _is_blank(comparison: Comparison) -> bool:
    return not (comparison.hypothesis.plain and comparison.anchor.plain)


def _losses_of(judge: Judge, comparison: Comparison) -> _Losses:
    inspection, costs = judge.inspect(comparison), judge.costs(comparison)
    assert inspection
    wording = costs.terms["wording"] * cost_shares(inspection) * costs(word_features(inspection))
    overlap = overlap_loss(gaps_of(comparison), costs.terms)
    return _Losses(wording.tolist(), overlap, len(inspection.readings.anchor.words))


class Deep(PointsMetric):
    needs = Needs.TREES | Needs.VECTORS | Needs.SOURCE
    needs_reference = False

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, LOSSES)
        self._language = settings.require_language(name)
        self.models = deep_model(settings.model), *map(bundled_model, TABLES)

    @property
    def settings(self) -> str:
        judge, *tables = (model.hash for model in self.models)
        hashes = f"{judge}-{crc32(''.join(tables).encode()):08x}"
        return f"lang:{self._language}|deep:{JUDGE_VERSION}-{hashes}"

    def _lost(self, comparison: Comparison) -> tuple[Array, float, Array] | None:
        """Of the words of both sides, of the overlap, and of each suspect."""
        judge = judge_of(self.models[0])
        if judge.assess(comparison).links is None:
            return None
        make = partial(_losses_of, judge, comparison)
        losses = comparison.cached(f"losses {judge.name}", _Losses, make)
        harms = penalties(
            judge.errors(comparison), losses.anchor_words, judge.costs(comparison).terms
        )
        return np.array(losses.words), losses.overlap, harms

    def points_lost(self, comparisons: Comparisons) -> Array:
        rows = np.zeros((len(comparisons), len(LOSSES)))
        for row, comparison in zip(rows, comparisons, strict=True):
            if losses := self._lost(comparison):
                row[:-1] = points(np.array([np.sum(part) for part in losses]))
            row[-1] = 100 * _is_blank(comparison)
        return rows

    def links(self, comparison: Comparison) -> list[Link]:
        if (links := judge_of(self.models[0]).assess(comparison).links) is not None:
            return links
        return comparison.links if comparison.reference else []

    def node_costs(self, comparison: Comparison) -> NodeCosts:
        """The overlap's loss falls on the words as their own costs do; an error's on its words."""
        judge = judge_of(self.models[0])
        if (losses := self._lost(comparison)) is None:
            return on_nodes(
                comparison, None, np.array([100.0 * _is_blank(comparison)]), np.zeros(1)
            )
        wording, overlap, harms = losses
        hypothesis, anchor = map(
            judge.inspector.encoder.words, (comparison.hypothesis, comparison.anchor)
        )
        by_word, chances = wording * (1 + overlap / wording.sum()), np.zeros(len(wording))
        for suspect, harm in zip(judge.errors(comparison), harms, strict=True):
            touched = np.zeros(len(by_word))
            touched[: len(hypothesis)][hypothesis.within(suspect.span)] = 1
            touched[len(hypothesis) :][anchor.within(suspect.anchor_span)] = 1
            by_word += harm * (touched / touched.sum() if touched.any() else 1 / len(touched))
            chances = np.maximum(chances, suspect.confidence * touched)
        return on_nodes(comparison, (hypothesis, anchor), points(by_word), chances)
