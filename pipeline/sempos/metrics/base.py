"""What every metric is: counts that add up over segments, and a formula over the sums."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sempos.trees import Segment

Array = NDArray[Any]
Streams = Sequence[Sequence[Segment]]
"""Segments by file, then by line."""


class Formula(ABC):
    """Turns counts into scores. The last axis holds the counts; any others are kept."""

    name: str
    is_error_rate = False

    @abstractmethod
    def score(self, totals: Array) -> Array: ...

    def segment_scores(self, counts: Array) -> Array:
        return self.score(counts)

    @property
    @abstractmethod
    def parts(self) -> Sequence[Metric]:
        """The metrics whose counts, side by side, this formula reads."""


class Metric(Formula):
    needs_trees = False
    needs_whole_corpus = False
    """Whether `count` must see all lines at once."""
    width: int

    @property
    def parts(self) -> Sequence[Metric]:
        return (self,)

    @property
    def counts_name(self) -> str:
        """Metrics with the same name here share their counts."""
        return self.name

    @property
    @abstractmethod
    def settings(self) -> str:
        """This metric's own fields of the signature."""

    @abstractmethod
    def count(self, systems: Streams, references: Streams) -> Array:
        """Counts of the shape (systems, lines, width)."""

    def best_references(self, candidates: Array, present: Array) -> Array:
        """From counts by (reference, system, line), the reference that scores best on each."""
        if len(candidates) == 1:
            return np.zeros(candidates.shape[1:3], dtype=int)
        scores = self.segment_scores(candidates) * (-1 if self.is_error_rate else 1)
        scores = np.where((present | ~present.any(0))[:, None], scores, -np.inf)
        # Ties go by the counts themselves, so that the order of the references decides nothing.
        return np.asarray(np.lexsort([*np.moveaxis(candidates, -1, 0), scores], axis=0)[-1])


def counts_against(candidates: Array, references: Array) -> Array:
    return np.asarray(np.take_along_axis(candidates, references[None, ..., None], 0)[0])


Link = tuple[int, int, float]
"""A content node of the hypothesis, one of the reference, and how alike they are."""


class TreeMetric(Metric):
    """A metric over t-trees, which can show what it matched."""

    needs_trees = True

    @abstractmethod
    def candidate_counts(self, systems: Streams, references: Streams) -> Array:
        """Counts against each reference in turn."""

    @abstractmethod
    def links(self, hypothesis: Segment, reference: Segment) -> list[Link]: ...

    @abstractmethod
    def breakdown(self, counts: Array) -> dict[str, object]:
        """What lies behind the score of one row of counts, as fields of an explanation."""

    def count_and_choose(self, systems: Streams, references: Streams) -> tuple[Array, Array]:
        """The counts, and for each system and line the reference that they are against."""
        candidates = self.candidate_counts(systems, references)
        present = np.array([[bool(segment.sentences) for segment in r] for r in references])
        chosen = self.best_references(candidates, present)
        return counts_against(candidates, chosen), chosen

    def count(self, systems: Streams, references: Streams) -> Array:
        return self.count_and_choose(systems, references)[0]


def ratio(numerator: Array, denominator: Array, otherwise: float | Array = 0.0) -> Array:
    return np.where(
        denominator > 0, numerator / np.where(denominator > 0, denominator, 1), otherwise
    )
