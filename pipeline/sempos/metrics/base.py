"""What every metric is: counts that add up over segments, and a formula over the sums."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.comparison.comparisons import Comparison, Comparisons, Link
from sempos.data.examples import Text
from sempos.errors import SemposError
from sempos.weights.models import Model

NodeCosts = list[tuple[float, float]]
"""For each t-node, the translation's first: the points lost there, and the chance of an error."""


class Needs(Flag):
    """What a piece of work reads. Nothing else is computed for it."""

    NOTHING = 0
    TEXT = auto()
    NODES = auto()
    """The lemmas and classes of the content nodes."""
    STRUCTURE = auto()
    """Their functors and all else that the t-layer has."""
    TREES = TEXT | NODES | STRUCTURE
    VECTORS = auto()
    """The encoder's. They take long, so batches are smaller."""
    SOURCE = auto()
    """If there is one; the signature says whether there was."""
    NEIGHBOURS = auto()
    WHOLE_CORPUS = auto()
    """All examples in one batch."""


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


def needs_of(formulas: Sequence[Formula]) -> Needs:
    return reduce(or_, (part.needs for f in formulas for part in f.parts), Needs.NOTHING)


class Metric(Formula):
    needs = Needs.TEXT
    needs_reference = True
    """If not, it can judge by the source alone."""
    width: int
    count_names: Sequence[str] = ()
    """What each count is, unless the metric has a breakdown of its own."""
    max_words: int | None = None
    """A longer line is refused before any work starts."""
    models: Sequence[Model] = ()
    """Those that its signature names. A worker must have the very same."""

    def adapt(self, texts: Sequence[Text]) -> None:
        """Gets ready for these texts, or refuses them."""
        for text in texts if self.max_words else ():
            for number, line in enumerate(text.lines, 1):
                if (words := len(line.split())) > (self.max_words or 0):
                    raise SemposError(
                        f"{text.name}, line {number}: {words:,} words, and the limit for "
                        f"{self.name} is {self.max_words:,}. Split the line, or use another metric."
                    )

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
    def count(self, batch: Batch) -> Array:
        """Counts of the shape (systems, examples, width)."""

    def best_references(self, candidates: Array, present: Array) -> Array:
        """From counts by (reference, system, example), the reference that scores best on each."""
        if len(candidates) == 1:
            return np.zeros(candidates.shape[1:3], dtype=int)
        scores = self.segment_scores(candidates) * (-1 if self.is_error_rate else 1)
        scores = np.where((present | ~present.any(0))[:, None], scores, -np.inf)
        # Ties go by the counts themselves, so that the order of the references decides nothing.
        return np.asarray(np.lexsort([*np.moveaxis(candidates, -1, 0), scores], axis=0)[-1])


def against(candidates: Array, references: Array) -> Array:
    """From values by (reference, system, example), those of the chosen `references`."""
    systems, examples = np.indices(references.shape)
    return np.asarray(candidates[references, systems, examples])


class TreeMetric(Metric):
    """A metric over comparisons of t-trees, which can show what it matched."""

    needs = Needs.TREES

    @abstractmethod
    def measure(self, comparisons: Comparisons) -> Array:
        """Counts of the shape (comparisons, width)."""

    @abstractmethod
    def breakdown(self, counts: Array) -> dict[str, Any]:
        """What lies behind the score of one row of counts, as fields of an explanation."""

    def credited(self, comparison: Comparison) -> list[Link]:
        """The links that earn something."""
        return comparison.links

    def node_costs(self, comparison: Comparison) -> NodeCosts:
        """Empty, unless the score is a sum over the nodes."""
        return []

    def count_and_choose(self, batch: Batch) -> tuple[Array, Array]:
        """The counts, and for each system and example the reference that they are against."""
        candidates = self.measure(batch.comparisons)[batch.numbers]
        chosen = self.best_references(candidates, batch.has_reference)
        return against(candidates, chosen), chosen

    def count(self, batch: Batch) -> Array:
        return self.count_and_choose(batch)[0]
