"""A passage is some sentences of a translation, and those of its anchor that say the same."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cached_property

from sempos.comparison.line import Line
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.offsets import Span

Equivalents = Callable[[str], Collection[str]]
"""For a lemma of the anchor, those that say it in the translation's language."""


class Part:
    """One line's side of a passage. That of a line with no trees is all of it, and has no words."""

    def __init__(self, line: Line, nodes: range) -> None:
        self.line, self.nodes = line, nodes

    def _start_of(self, node: int) -> int:
        if node == len(self.line.content.nodes):
            return len(self.line.text)
        return (self.line.sentence_words(node)[0].start or 0) if node else 0

    @cached_property
    def span(self) -> Span:
        if not (self.line.has_trees and self.line.content.nodes):
            return 0, len(self.line.text)
        start, end = self._start_of(self.nodes.start), self._start_of(self.nodes.stop)
        return start, start + len(self.line.text[start:end].rstrip())

    def holds(self, span: Span) -> bool:
        return self.span[0] <= span[0] < self.span[1]

    @cached_property
    def words(self) -> list[LineWord]:
        return (
            self.line.prepared(Vocabulary).within(self.span) if self.span[0] < self.span[1] else []
        )

    @cached_property
    def spellings(self) -> set[str]:
        return {spelling for word in self.words for spelling in (word.form, word.lemma)}


class Passage:
    def __init__(self, hypothesis: Part, anchor: Part, equivalents: Equivalents) -> None:
        self.hypothesis, self.anchor, self._equivalents = hypothesis, anchor, equivalents

    @cached_property
    def surplus(self) -> list[LineWord]:
        """The translation's words that the anchor's part lacks."""
        expected = self.anchor.spellings.union(
            *(self._equivalents(w.lemma) for w in self.anchor.words)
        )
        return [
            word for word in self.hypothesis.words if expected.isdisjoint((word.form, word.lemma))
        ]

    @cached_property
    def missing(self) -> list[LineWord]:
        return [
            word
            for word in self.anchor.words
            if self.hypothesis.spellings.isdisjoint(
                (word.form, word.lemma, *self._equivalents(word.lemma))
            )
        ]
