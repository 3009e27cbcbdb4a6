"""Examples that are worked on together, and the comparisons among their lines."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sempos.common.arrays import Array, numbered
from sempos.comparison.comparisons import Comparison, Comparisons, DiskCache, Sides
from sempos.comparison.line import Line
from sempos.data.examples import Example
from sempos.data.trees import Segment


def _anchors(example: Example[Line]) -> Sequence[Line]:
    """With no references, the source stands in their place."""
    return example.references or [example.source or Line(Segment(""))]


class Batch:
    def __init__(
        self, examples: Sequence[Example[Line]], disk_cache: DiskCache | None = None
    ) -> None:
        self.examples, self._disk_cache = examples, disk_cache

    @cached_property
    def _numbered(self) -> tuple[Comparisons, Array]:
        distinct: dict[Sides, int] = {}
        every = (
            (translation, reference, example.source if example.references else reference)
            for example in self.examples
            for translation in example.translations
            for reference in _anchors(example)
        )
        first = self.examples[0]
        shape = len(self.examples), len(first.translations), len(_anchors(first))
        numbers = numbered(every, distinct).reshape(shape).T
        return Comparisons(list(distinct), self._disk_cache), numbers

    @property
    def comparisons(self) -> Comparisons:
        """Systems often agree on a line, and then share its comparison."""
        return self._numbered[0]

    @property
    def numbers(self) -> Array:
        """Which of the `comparisons` is that of each (reference, system, example)."""
        return self._numbered[1]

    @cached_property
    def has_reference(self) -> Array:
        """By (reference, example)."""
        return np.array([[not r.is_blank for r in _anchors(e)] for e in self.examples]).T

    def anchored(self, number: int, system: int) -> dict[int, Comparison]:
        """An example's translation against each reference that has text, or else its source."""
        example = self.examples[number]
        found = {
            i: self.comparisons[self.numbers[i, system, number]]
            for i, reference in enumerate(_anchors(example))
            if reference.plain
        }
        if found or example.source is None:
            return found
        return {0: Comparisons([(example.translations[system], example.source, example.source)])[0]}
