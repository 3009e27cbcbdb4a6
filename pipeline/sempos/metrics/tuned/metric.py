"""`sempos-tuned` behind the interface of the other metrics."""

from __future__ import annotations

import json
import os
from pathlib import Path

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparisons
from sempos.data.settings import Settings
from sempos.errors import SemposError
from sempos.metrics.points import PointsMetric
from sempos.metrics.tuned.formula import LOSSES, contradictions_above, overlap_of, points_lost
from sempos.metrics.tuned.terms import TERMS, measure
from sempos.weights.models import MODELS, bundled_model, content_hash

TUNED_VERSION = 4
"""Raise it with any change to the terms or the formula."""
WEIGHTS_FILE = MODELS / "tuned" / "weights.json"


def _read_weights(path: Path) -> Array:
    try:
        by_term = json.loads(path.read_bytes())
        weights = np.array([by_term[term] for term in TERMS], dtype=float)
        if not (weights.min() >= 0 < weights.sum() < np.inf):
            raise ValueError("weights must not be negative, nor all zero")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SemposError(
            f"{path} has no usable weights ({error}). Write it with scripts/fit_tuned.py."
        ) from error
    return np.asarray(weights / weights.sum())


class Tuned(PointsMetric):
    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, LOSSES)
        self._language = settings.require_language(name)
        self._weights_file = Path(os.environ.get("SEMPOS_TUNED_WEIGHTS") or WEIGHTS_FILE)
        self._weights = _read_weights(self._weights_file)
        self.models = [bundled_model(f"tuned-{self._language}")]

    @property
    def settings(self) -> str:
        tables, weights = self.models[0].hash, content_hash(self._weights_file)
        return f"lang:{self._language}|tuned:{TUNED_VERSION}-{tables}-{weights}"

    def points_lost(self, comparisons: Comparisons) -> Array:
        measures = comparisons.prepared(measure)
        found = contradictions_above(comparisons, overlap_of(measures, self._weights))
        return points_lost(measures, found, self._weights)
