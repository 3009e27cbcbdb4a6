"""One hypothesis against one anchor, which is a reference or the source; and many at once."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Protocol, TypeVar

from sempos.common.arrays import numbered
from sempos.comparison.alignment import Links, align, pair_by_lemmas
from sempos.comparison.bilingual import USUAL, Bilingual
from sempos.comparison.line import Line, Preparable
from sempos.comparison.nodes import Nodes, Slots
from sempos.comparison.passages import Part, Passage
from sempos.comparison.sentences import Pairing
from sempos.data.offsets import Span

Link = tuple[int, int, float]
"""A content node of the translation, one of the anchor, and how alike they are."""
Sides = tuple[Line, Line, Line | None]
"""The hypothesis, its anchor and the source. With no reference, the last two are one line."""


_T = TypeVar("_T")


class DiskCache(Protocol):
    def __call__(self, name: str, sides: Sides, kind: type[_T], make: Callable[[], _T]) -> _T:
        """What is stored under a name for these sides; else it is made and stored."""


class Comparison(Preparable):
    """Its sentences are paired and its nodes linked by their lemmas, unless a judge has done so."""

    bilingual: Bilingual | None = None

    def __init__(self, among: Comparisons, number: int) -> None:
        super().__init__()
        self.among, self.number = among, number
        self.hypothesis, self.anchor, self.source = among.sides[number]
        self.reference = None if self.anchor is self.source else self.anchor
        self.anchors = [line for line in (self.reference, self.source) if line]

    def cached(self, name: str, kind: type[_T], make: Callable[[], _T]) -> _T:
        """Like `prepared`, but it may outlast the run, so `name` names the models that make it."""
        if name not in self._prepared:
            cache, sides = self.among.disk_cache, self.among.sides[self.number]
            self._prepared[name] = cache(name, sides, kind, make) if cache else make()
        value: _T = self._prepared[name]
        return value

    def relinked(
        self, pairings: list[Pairing], links: list[Link], bilingual: Bilingual
    ) -> Comparison:
        other = Comparison(self.among, self.number)
        other.pairings, other.links, other.bilingual = pairings, links, bilingual
        return other

    def without_source(self) -> Comparison:
        other = Comparison(self.among, self.number)
        other.source, other.reference, other.anchors = None, self.anchor, [self.anchor]
        return other

    def equivalents(self, lemma: str, least: int = USUAL) -> Collection[str]:
        """What says a lemma of the anchor in the translation's language."""
        if self.reference or not self.bilingual:
            return (lemma,)
        return self.bilingual.equivalents(self.anchor.language.code, lemma, least)

    @cached_property
    def pairings(self) -> list[Pairing]:
        return self.among.pairings[self.number]

    @cached_property
    def passages(self) -> list[Passage]:
        return [
            Passage(Part(self.hypothesis, nodes), Part(self.anchor, anchor_nodes), self.equivalents)
            for nodes, anchor_nodes in self.pairings
        ]

    def passage_at(self, span: Span | None, anchor_span: Span | None = None) -> Passage:
        """That of a place in the translation or, with none, in the anchor."""
        passages, start = self.passages, (span or anchor_span or (0, 0))[0]
        after = bisect_right(
            passages, start, key=lambda p: (p.hypothesis if span else p.anchor).span[0]
        )
        return passages[max(0, after - 1)]

    @cached_property
    def partners(self) -> dict[int, tuple[int, float]]:
        """For a node of the translation, that of the anchor and how alike they are."""
        return {i: (j, similarity) for i, j, similarity in self.links}

    def links_in(self, passage: Passage) -> list[Link]:
        links = ((i, *self.partners[i]) for i in passage.hypothesis.nodes if i in self.partners)
        return [link for link in links if link[1] in passage.anchor.nodes]

    def partner(self, node: int | None) -> int | None:
        return self.partners[node][0] if node in self.partners else None

    @cached_property
    def links(self) -> list[Link]:
        """In the order of the translation."""
        hypotheses, anchors = self.among.hypotheses, self.among.anchors
        start = hypotheses.starts[self.number]
        bounds = start, start + hypotheses.sizes[self.number]
        first, last = self.among.links.hypothesis.searchsorted(bounds)
        rows, others, similarity = (values[first:last] for values in self.among.links)
        columns = hypotheses.places[rows], anchors.places[others], similarity
        return list(zip(*(column.tolist() for column in columns), strict=True))


class Comparisons(Preparable):
    """Nothing is aligned until somebody asks, and then all are, in one pass."""

    def __init__(self, sides: Sequence[Sides], disk_cache: DiskCache | None = None) -> None:
        super().__init__()
        self.sides, self.disk_cache = sides, disk_cache
        lines: dict[Line, int] = {}
        self.hypothesis_lines = numbered((hypothesis for hypothesis, _, _ in sides), lines)
        self.anchor_lines = numbered((anchor for _, anchor, _ in sides), lines)
        self.lines = list(lines)
        """The distinct ones, which the two arrays above index."""

    def __len__(self) -> int:
        return len(self.sides)

    def __getitem__(self, number: int) -> Comparison:
        return self._comparisons[number]

    def __iter__(self) -> Iterator[Comparison]:
        return iter(self._comparisons)

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        return [Comparison(self, number) for number in range(len(self))]

    @cached_property
    def nodes(self) -> Nodes:
        return Nodes(self.lines)

    @cached_property
    def hypotheses(self) -> Slots:
        return Slots(self.nodes, self.hypothesis_lines)

    @cached_property
    def anchors(self) -> Slots:
        return Slots(self.nodes, self.anchor_lines)

    @cached_property
    def pairings(self) -> list[list[Pairing]]:
        return [pair_by_lemmas(hypothesis, anchor) for hypothesis, anchor, _ in self.sides]

    @cached_property
    def links(self) -> Links:
        """Only for references: a source's nodes take a judge to link."""
        pairings = [pairing for of_comparison in self.pairings for pairing in of_comparison]
        return align(self.hypotheses, self.anchors, pairings, self.nodes.table)
