"""The content nodes of many comparisons as arrays, so that all are aligned in one pass."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.common.arrays import Array, numbered, ranges, starts_of
from sempos.comparison.content import TOP
from sempos.comparison.lemmas import LemmaTable, load_lemmas
from sempos.comparison.line import Line


class Nodes:
    """The nodes of distinct lines, end to end."""

    def __init__(self, lines: Sequence[Line]) -> None:
        contents = [line.content for line in lines]
        self.all = [node for content in contents for node in content.nodes]
        self.sizes = np.array([len(content.nodes) for content in contents], dtype=np.intp)
        """By line."""
        lemmas: dict[str, int] = {}
        self.lemmas = numbered((lemma for c in contents for lemma in c.lemmas), lemmas)
        """Rows of `table`."""
        self.table = LemmaTable(lemmas, load_lemmas(lines[0].language.code))
        self.parents = np.array([i for c in contents for i in c.parents], dtype=np.intp)
        self.is_name = np.array([flag for c in contents for flag in c.is_name], dtype=bool)


class Slots:
    """The translations of many comparisons, or their anchors: a slot for each node of each."""

    def __init__(self, nodes: Nodes, lines: Array) -> None:
        self.lines = lines
        self.sizes = nodes.sizes[lines]
        self.starts = starts_of(self.sizes)
        """By comparison, as `lines` and `sizes` are. The rest are by slot."""
        self.comparisons, self.nodes = ranges(starts_of(nodes.sizes)[lines], self.sizes)
        first_slots = self.starts[self.comparisons]
        self.places = np.arange(len(self.nodes)) - first_slots
        """Among the content nodes of its line."""
        self.lemmas = nodes.lemmas[self.nodes]
        parents = nodes.parents[self.nodes]
        self.parents = np.where(parents == TOP, TOP, first_slots + parents)

    def total(self, values: Array, slots: Array | slice = slice(None)) -> Array:
        """By comparison, the sum of `values`, which are those of `slots`."""
        return np.bincount(self.comparisons[slots], values, len(self.sizes))
