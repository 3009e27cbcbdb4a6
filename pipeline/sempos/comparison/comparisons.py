"""One translation against one anchor, which is a reference or the source; and many at once."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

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
"""The translation, its anchor and the source. With no reference, the last two are one line."""


_T = TypeVar("_T")
Keep = Callable[[str, Sides, type[Any], Callable[[], Any]], Any]
"""Gives what is stored under a name for these sides, or else makes and stores it."""


class Comparison:
    """Its sentences are paired and its nodes linked by their lemmas, unless a judge has done so."""

    bilingual: Bilingual | None = None

    def __init__(self, among: Comparisons, number: int) -> None:
        self.among, self.number = among, number
        self.translation, self.anchor, self.source = among.sides[number]
        self.reference = None if self.anchor is self.source else self.anchor

    def once(self, name: str, make: Callable[[], _T]) -> _T:
        """What `make` gives, made once in the batch."""
        if (key := (name, self.number)) not in self.among.made:
            self.among.made[key] = make()
        value: _T = self.among.made[key]
        return value

    def kept(self, name: str, kind: type[_T], make: Callable[[], _T]) -> _T:
        """The same, but it may outlast the run. So `name` must name the models that make it."""
        if keep := self.among.keep:
            make = partial(keep, name, self.among.sides[self.number], kind, make)
        return self.once(name, make)

    def relinked(
        self, pairings: list[Pairing], links: list[Link], bilingual: Bilingual
    ) -> Comparison:
        other = Comparison(self.among, self.number)
        other.pairings, other.links, other.bilingual = pairings, links, bilingual
        return other

    def without_source(self) -> Comparison:
        other = Comparison(self.among, self.number)
        other.source, other.reference = None, self.anchor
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
            Passage(Part(self.translation, said), Part(self.anchor, wanted), self.equivalents)
            for said, wanted in self.pairings
        ]

    def passage_at(self, span: Span | None, anchor_span: Span | None = None) -> Passage:
        """That of a place in the translation or, with none, in the anchor."""
        passages, start = self.passages, (span or anchor_span or (0, 0))[0]
        after = bisect_right(passages, start, key=lambda p: (p.said if span else p.wanted).span[0])
        return passages[max(0, after - 1)]

    @cached_property
    def partners(self) -> dict[int, tuple[int, float]]:
        """For a node of the translation, that of the anchor and how alike they are."""
        return {i: (j, similarity) for i, j, similarity in self.links}

    def links_in(self, passage: Passage) -> list[Link]:
        links = ((i, *self.partners[i]) for i in passage.said.nodes if i in self.partners)
        return [link for link in links if link[1] in passage.wanted.nodes]

    def partner(self, node: int | None) -> int | None:
        return self.partners[node][0] if node in self.partners else None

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

    def __init__(self, sides: Sequence[Sides], keep: Keep | None = None) -> None:
        super().__init__()
        self.sides, self.keep = sides, keep
        self.made: dict[tuple[str, int], Any] = {}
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
    def translations(self) -> Slots:
        return Slots(self.nodes, self.translation_lines)

    @cached_property
    def anchors(self) -> Slots:
        return Slots(self.nodes, self.anchor_lines)

    @cached_property
    def pairings(self) -> list[list[Pairing]]:
        return [pair_by_lemmas(translation, anchor) for translation, anchor, _ in self.sides]

    @cached_property
    def links(self) -> Links:
        """Only for references: a source's nodes take a judge to link."""
        pairings = [pairing for of_comparison in self.pairings for pairing in of_comparison]
        return align(self.translations, self.anchors, pairings, self.nodes.table)
