"""One translation against one anchor, which is a reference or the source; and many at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from sempos.common.arrays import numbered
from sempos.comparison.alignment import Links, align
from sempos.comparison.line import Line, Preparable
from sempos.comparison.nodes import Nodes, Side

Link = tuple[int, int, float]
"""A content node of the translation, one of the anchor, and how alike they are."""
Sides = tuple[Line, Line, Line | None]
"""The translation, its anchor and the source. With no reference, the last two are one line."""


class Comparison:
    """Metrics, explanations, checks and the report all read this, so they cannot disagree."""

    def __init__(self, among: Comparisons, number: int) -> None:
        self.among, self.number = among, number
        self.translation, self.anchor, self.source = among.sides[number]

    @property
    def reference(self) -> Line | None:
        return None if self.anchor is self.source else self.anchor

    @cached_property
    def links(self) -> list[Link]:
        """In the order of the translation."""
        translations, anchors = self.among.translations, self.among.anchors
        start = translations.starts[self.number]
        bounds = start, start + translations.sizes[self.number]
        first, last = self.among.links.translation.searchsorted(bounds)
        said, wanted, similarity = (values[first:last] for values in self.among.links)
        columns = translations.places[said], anchors.places[wanted], similarity
        return list(zip(*(column.tolist() for column in columns), strict=True))


class Comparisons(Preparable):
    """Nothing is aligned until somebody asks, and then all are, in one pass."""

    def __init__(self, sides: Sequence[Sides]) -> None:
        super().__init__()
        self.sides = sides
        lines: dict[Line, int] = {}
        self.translation_lines = numbered((translation for translation, _, _ in sides), lines)
        self.anchor_lines = numbered((wanted for _, wanted, _ in sides), lines)
        self.lines = list(lines)
        """The distinct ones, which the two arrays above index."""

    def __len__(self) -> int:
        return len(self.sides)

    def __getitem__(self, number: int) -> Comparison:
        return Comparison(self, number)

    def __iter__(self) -> Iterator[Comparison]:
        return (Comparison(self, number) for number in range(len(self)))

    @cached_property
    def nodes(self) -> Nodes:
        return Nodes(self.lines)

    @cached_property
    def translations(self) -> Side:
        return Side(self.nodes, self.translation_lines)

    @cached_property
    def anchors(self) -> Side:
        return Side(self.nodes, self.anchor_lines)

    @cached_property
    def links(self) -> Links:
        return align(self.translations, self.anchors, self.nodes.table)
