"""SemPOS and its eight relatives."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.comparisons import Comparison, Comparisons, Link
from sempos.comparison.line import Line
from sempos.data.examples import Text
from sempos.data.settings import Settings
from sempos.data.trees import coarse_class
from sempos.errors import SemposError
from sempos.metrics.base import Needs, TreeMetric
from sempos.metrics.items import CountedItem, items_of
from sempos.tecto.inventory import COARSE_SEMPOS, FUNCTORS, SEMPOS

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

    def __init__(self, name: str, settings: Settings) -> None:
        family, _, self._context = name.partition("-")
        self.name, self._overlap, self._class_set = name, settings.overlap, settings.classes
        self._classes = settings.classes if family == "sempos" else family
        self.needs = Needs.TREES if self._context else Needs.NODES
        if family == "functor":
            self.needs |= Needs.STRUCTURE
        self._set_labels(_LABELS[self._classes])

    def _set_labels(self, labels: Iterable[str]) -> None:
        self.labels = tuple(dict.fromkeys(labels))
        self._columns = {label: 3 * i for i, label in enumerate(self.labels)}
        self.width = 3 * len(self.labels) + 1

    def adapt(self, texts: Sequence[Text]) -> None:
        """Annotated texts may bring classes beyond PDT's."""
        sempos = sorted({label for text in texts for label in text.stored.sempos})
        functors = sorted({label for text in texts for label in text.stored.functors})
        for text in texts if self._class_set == "fine" and "n.denot" in sempos else ():
            # Verbs have one name in both sets.
            if text.stored.sempos - {"v"} and text.stored.sempos <= set(COARSE_SEMPOS):
                raise SemposError(f"{text.name} has only coarse classes. Use --classes coarse.")
        brought = {"fine": sempos, "coarse": list(map(coarse_class, sempos)), "functor": functors}
        self._set_labels([*self.labels, *brought.get(self._classes, ())])

    @property
    def settings(self) -> str:
        return f"overlap:{self._overlap}|classes:{self._class_set}"

    def _items(self, line: Line) -> list[CountedItem]:
        return items_of(line.segment, self._classes, self._context)

    def _reference_items(self, reference: Line) -> tuple[Counter[CountedItem], list[int]]:
        """A reference's items, and a row of counts that has only those."""
        items, row = reference.prepared(self._items), [0] * self.width
        for label, _, _ in items:
            row[self._columns[label] + REFERENCE] += 1
        return Counter(items), row

    def _row(self, hypothesis: Line, reference: Line) -> list[int]:
        items, start = reference.prepared(self._reference_items)
        row, left, columns = start.copy(), dict(items), self._columns
        for item in hypothesis.prepared(self._items):
            column = columns[item[0]]
            row[column + HYPOTHESIS] += 1
            if left.get(item):
                left[item] -= 1
                row[column + MATCHED] += 1
        row[-1] = not hypothesis.is_blank
        return row

    def measure(self, comparisons: Comparisons) -> Array:
        return np.array(
            [self._row(hypothesis, reference) for hypothesis, reference, _ in comparisons.sides],
            np.int32,
        )

    def credited(self, comparison: Comparison) -> list[Link]:
        """The links between equal items, then any equal items that those leave."""
        hypothesis = comparison.hypothesis.prepared(self._items)
        reference = comparison.anchor.prepared(self._items)
        partners = {i: j for i, j, _ in comparison.links if hypothesis[i] == reference[j]}
        left, taken = defaultdict(list), set(partners.values())
        for j in reversed(range(len(reference))):
            if j not in taken:
                left[reference[j]].append(j)
        for i, item in enumerate(hypothesis):
            if i not in partners and left[item]:
                partners[i] = left[item].pop()
        return [(i, j, 1.0) for i, j in sorted(partners.items())]

    def breakdown(self, counts: Array) -> dict[str, Any]:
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
