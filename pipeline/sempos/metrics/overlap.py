"""SemPOS and its eight relatives."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from sempos.metrics.base import Array, Link, Streams, TreeMetric, ratio
from sempos.metrics.items import CountedItem, items_of
from sempos.tecto.inventory import COARSE_SEMPOS, FUNCTORS, SEMPOS
from sempos.trees import Segment, coarse_class

OVERLAP_METRICS = tuple(
    family + suffix for family in ("sempos", "functor", "void") for suffix in ("", "-par", "-sons")
)
_LABELS = {
    "fine": SEMPOS,
    "coarse": COARSE_SEMPOS,
    "functor": FUNCTORS,
    "void": ("all",),
}
MATCHED, HYPOTHESIS, REFERENCE = range(3)


class Overlap(TreeMetric):
    """Counts (matched, hypothesis, reference) for each class, then the non-blank hypotheses."""

    def __init__(
        self, name: str, overlap: str, classes: str, extra_labels: Sequence[str] = ()
    ) -> None:
        """`extra_labels` are classes beyond PDT's, which annotated input may bring."""
        family, _, self._context = name.partition("-")
        self.name, self._overlap, self._class_set = name, overlap, classes
        self._classes = classes if family == "sempos" else family
        if self._classes == "coarse":
            extra_labels = [coarse_class(label) for label in extra_labels]
        self.labels = tuple(
            dict.fromkeys([*_LABELS[self._classes], *(() if family == "void" else extra_labels)])
        )
        self._columns = {label: 3 * i for i, label in enumerate(self.labels)}
        self.width = 3 * len(self.labels) + 1

    @property
    def settings(self) -> str:
        return f"overlap:{self._overlap}|classes:{self._class_set}"

    def items(self, segment: Segment) -> list[CountedItem]:
        return items_of(segment, self._classes, self._context)

    def _row(
        self, hypothesis: list[CountedItem], reference: Counter[CountedItem], start: list[int]
    ) -> list[int]:
        row, left, columns = start.copy(), dict(reference), self._columns
        for item in hypothesis:
            column = columns[item[0]]
            row[column + HYPOTHESIS] += 1
            if left.get(item):
                left[item] -= 1
                row[column + MATCHED] += 1
        return row

    def candidate_counts(self, systems: Streams, references: Streams) -> Array:
        hypotheses = [[self.items(segment) for segment in system] for system in systems]
        counts = np.zeros((len(references), len(systems), len(references[0]), self.width), np.int32)
        for r, reference in enumerate(references):
            for line, segment in enumerate(reference):
                items, start = self.items(segment), [0] * self.width
                for label, _, _ in items:
                    start[self._columns[label] + REFERENCE] += 1
                bag = Counter(items)
                counts[r, :, line] = [self._row(system[line], bag, start) for system in hypotheses]
        counts[..., -1] = [[bool(segment.sentences) for segment in system] for system in systems]
        return counts

    def links(self, hypothesis: Segment, reference: Segment) -> list[Link]:
        places = defaultdict(list)
        for j, item in enumerate(self.items(reference)):
            places[item].append(j)
        return [
            (i, places[item].pop(0), 1.0)
            for i, item in enumerate(self.items(hypothesis))
            if places[item]
        ]

    def breakdown(self, counts: Array) -> dict[str, object]:
        rows = zip(self.labels, self.by_class(counts).tolist(), strict=True)
        names = "matched", "hypothesis", "reference"
        return {
            "counts": {label: dict(zip(names, row, strict=True)) for label, row in rows if any(row)}
        }

    def by_class(self, totals: Array) -> Array:
        """The counts with the shape (..., class, 3)."""
        return totals[..., :-1].reshape(*totals.shape[:-1], -1, 3)

    def score(self, totals: Array) -> Array:
        matched, hypothesis, reference = np.moveaxis(self.by_class(totals), -1, 0)
        # With no content words on either side nothing is missing, unless nothing was written.
        vacuous = (hypothesis.sum(-1) == 0) & (totals[..., -1] > 0)
        if self._overlap == "cap-micro":
            return 100 * ratio(matched.sum(-1), reference.sum(-1), vacuous)
        size = reference if self._overlap == "cap-macro" else hypothesis + reference - matched
        return 100 * ratio(ratio(matched, size).sum(-1), (size > 0).sum(-1), vacuous)
