"""What the network reads in the words of a comparison."""

from __future__ import annotations

import weakref
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.offsets import Span
from sempos.judge.encoder.network import Encoded, Found, Network


class Words:
    """A line's words, as the encoder cuts them."""

    def __init__(self, line: Line, network: Network) -> None:
        # A proxy, since the line keeps this object, and a cycle would keep both for long.
        self.line: Line = weakref.proxy(line)
        self._network, text = network, line.plain
        # The encoder has seen little text in capitals, and would cut it into single letters.
        if text.isupper() and len(text.capitalize()) == len(text) and " " in text:
            text = text.capitalize()
        self._text, spans = text, network.vocabulary.cut(text).spans
        self.texts = [text[start:end] for start, end in spans]
        self.spans = list(map(line.given_span, spans))
        """In the line as the user gave it."""
        self._found: dict[str, Found] = {}

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def encoded(self) -> Encoded:
        return self._network.encode(self._text)

    @cached_property
    def _bounds(self) -> Array:
        return np.array(self.spans).reshape(-1, 2).T

    def within(self, span: Span | None) -> slice:
        """The words that the span touches."""
        if span is None:
            return slice(0, 0)
        starts, ends = self._bounds
        return slice(int(ends.searchsorted(span[0], "right")), int(starts.searchsorted(span[1])))

    @cached_property
    def spellings(self) -> list[str]:
        return [text.lower() for text in self.texts]

    @cached_property
    def content_nodes(self) -> Array:
        """For each word, the content node that it is the main word of; -1 for none."""
        nodes = np.full(len(self), -1)
        for i in range(len(self.line.content.nodes)):
            nodes[self.within(self.line.node_span(i))] = i
        return nodes

    def found_in(self, other: Words | None) -> Found | None:
        if not (self and other):
            return None
        if other._text not in self._found:
            self._found[other._text] = self._network.match(self.encoded, other.encoded)
        return self._found[other._text]


class Reading(NamedTuple):
    """One side of a comparison, word by word."""

    words: Words
    other: Words
    source: Words | None
    outputs: Array
    hidden: Array
    in_other: Found
    in_source: Found | None


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.network = Network(folder)

    def _words(self, line: Line) -> Words:
        return Words(line, self.network)

    def words(self, line: Line) -> Words:
        return line.prepared(self._words)

    def likeness(self, first: Line, second: Line) -> float:
        """The mean of each word's best cosine with a word of the other line."""
        a, b = self.words(first), self.words(second)
        both = a.found_in(b), b.found_in(a)
        return float(np.mean([found.likeness[:, -1].mean() if found else 0.0 for found in both]))

    def _read(self, words: Words, other: Words, source: Words | None) -> Reading | None:
        if (in_other := words.found_in(other)) is None:
            return None
        in_source = words.found_in(source)
        outputs, hidden = self.network.read(in_other, in_source)
        return Reading(words, other, source, outputs, hidden, in_other, in_source)

    def read(self, comparison: Comparison) -> tuple[Reading, Reading] | None:
        """The translation and its anchor, unless one is blank."""
        said, meant = self.words(comparison.translation), self.words(comparison.anchor)
        source = self.words(comparison.source) if comparison.source else None
        first, second = self._read(said, meant, source), self._read(meant, said, source)
        return (first, second) if first and second else None
