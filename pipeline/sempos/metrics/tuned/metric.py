"""`sempos-tuned` behind the interface of the other metrics."""

from __future__ import annotations

import json
import os
from functools import cache
from pathlib import Path

import numpy as np

from sempos.bundled import MODELS, content_hash
from sempos.errors import SemposError
from sempos.metrics.base import Array, Link, Streams, TreeMetric, ratio
from sempos.metrics.tuned.alignment import align
from sempos.metrics.tuned.content import Content
from sempos.metrics.tuned.lemmas import load_lemmas
from sempos.metrics.tuned.model import LOSSES, points_lost
from sempos.metrics.tuned.terms import TERMS, measure
from sempos.trees import Segment

TUNED_VERSION = 1
"""Raise it with any change to the terms or the formula."""
WEIGHTS_FILE = MODELS / "tuned-weights.json"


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


_hash_once = cache(content_hash)


class Tuned(TreeMetric):
    """Counts the points that each term cost, then the lines; the score is the lines' mean."""

    name, width = "sempos-tuned", len(LOSSES) + 1

    def __init__(self, language: str | None) -> None:
        if language is None:
            raise SemposError("sempos-tuned needs the language. Give -l cs or -l en.")
        self._language = language
        self._weights_file = Path(os.environ.get("SEMPOS_TUNED_WEIGHTS") or WEIGHTS_FILE)
        self._weights = _read_weights(self._weights_file)

    @property
    def settings(self) -> str:
        tables = _hash_once(MODELS / f"tuned-{self._language}")
        weights = content_hash(self._weights_file)
        return f"lang:{self._language}|tuned:{TUNED_VERSION}-{tables}-{weights}"

    def candidate_counts(self, systems: Streams, references: Streams) -> Array:
        losses = np.array(
            [points_lost(measure(systems, r, self._language), self._weights) for r in references]
        )
        # A line that is blank in every reference, and in the hypothesis, has nothing to score.
        present = np.array([[bool(segment.sentences) for segment in r] for r in references]).any(0)
        counted = np.broadcast_to(present | (losses[..., -1] == 0), losses.shape[:-1])[..., None]
        return np.concatenate([losses * counted, counted], -1)

    def score(self, totals: Array) -> Array:
        lost = ratio(totals[..., :-1].sum(-1), totals[..., -1], 100.0)
        return np.asarray(np.clip(100 - lost, 0, 100).round(10))

    def links(self, hypothesis: Segment, reference: Segment) -> list[Link]:
        table = load_lemmas(self._language)
        return align(Content(hypothesis, table), Content(reference, table))

    def breakdown(self, counts: Array) -> dict[str, object]:
        terms = dict(zip(LOSSES, counts[:-1].tolist(), strict=True))
        return {"terms": terms if counts[-1] else terms | {"blank": 100.0}}
