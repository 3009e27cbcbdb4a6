"""What the network reads in the words of a comparison."""

from __future__ import annotations

import weakref
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.offsets import Span
from sempos.judge.encoder.network import KEYS, VALUE, Encoded, Found, Network

_ALIKE = 0.45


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
        self._starts, self._ends = [s for s, _ in self.spans], [e for _, e in self.spans]
        self._found: dict[str, Found] = {}

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def encoded(self) -> Encoded:
        return self._network.encode(self._text)

    def within(self, span: Span | None) -> slice:
        """The words that the span touches."""
        if span is None:
            return slice(0, 0)
        return slice(bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1]))

    @cached_property
    def spellings(self) -> list[str]:
        return [text.lower() for text in self.texts]

    @cached_property
    def content_nodes(self) -> Array:
        """For each word, the content node that it is the main word of; -1 for none."""
        nodes = [-1] * len(self)
        for i, span in enumerate(self.line.node_spans if self.line.has_trees else ()):
            words = self.within(span)
            nodes[words] = [i] * (words.stop - words.start)
        return np.array(nodes, dtype=np.intp)

    @cached_property
    def keys(self) -> Array:
        """The product of two is the mean of their cosines at each level."""
        return np.asarray(self.encoded.vectors[:, :-VALUE] / np.float32(KEYS**0.5))

    @cached_property
    def node_keys(self) -> Array:
        """Zeros for a node with no word."""
        vectors = self.encoded.vectors[:, :-VALUE]
        keys = np.zeros((len(self.line.content.nodes), vectors.shape[1]), np.float32)
        for word, node in enumerate(self.content_nodes.tolist()):
            if node >= 0:
                keys[node] += vectors[word]
        keys /= np.maximum(1e-6, np.sqrt(np.vecdot(keys, keys)))[:, None]
        return keys

    def nearest_in(self, span: Span, other: Words) -> Span | None:
        """The word of the other line that is most like these, if any is much like them."""
        cosines = other.keys @ self.keys[self.within(span)].T
        if not cosines.size or cosines.max() < _ALIKE:
            return None
        return other.spans[int(cosines.max(1).argmax())]

    def found_in(self, other: Words) -> Found:
        """Both must have words."""
        if other._text not in self._found:
            self._found[other._text] = self._network.match(self.encoded, other.encoded)
        return self._found[other._text]


class Reading(NamedTuple):
    """One line against another, word by word."""

    words: Words
    other: Words
    outputs: Array
    hidden: Array
    likeness: Array
    by_source: Reading | None = None
    """The same line against the source alone, if the other is a translation too."""


class Readings(NamedTuple):
    hypothesis: Reading
    anchor: Reading
    source: Reading | None
    """Against the hypothesis. With no reference, it is `anchor`."""


class Encoder:
    def __init__(self, network: Network) -> None:
        self.network = network

    def _words(self, line: Line) -> Words:
        return Words(line, self.network)

    def words(self, line: Line) -> Words:
        return line.prepared(self._words)

    def likeness(self, first: Line, second: Line) -> float:
        """The mean of each word's best cosine with a word of the other line."""
        a, b = self.words(first), self.words(second)
        return float(np.mean([x.found_in(y).likeness[:, -1].mean() for x, y in ((a, b), (b, a))]))

    def _across(self, words: Words, other: Words) -> Reading:
        found = words.found_in(other)
        return Reading(words, other, *self.network.read(found.across), found.likeness)

    def _beside(self, words: Words, other: Words, source: Words | None) -> Reading:
        found = words.found_in(other)
        summed = found.as_other + words.found_in(source).as_source if source else found.as_other
        by_source = self._across(words, source) if source else None
        return Reading(words, other, *self.network.read(summed), found.likeness, by_source)

    def read(self, comparison: Comparison) -> Readings | None:
        """None if the translation or its anchor is blank."""
        hypothesis, anchor = self.words(comparison.hypothesis), self.words(comparison.anchor)
        if not (hypothesis and anchor):
            return None
        source = self.words(comparison.source) if comparison.source else None
        of_source = self._across(source, hypothesis) if source else None
        if of_source and not comparison.reference:
            return Readings(self._across(hypothesis, anchor), of_source, of_source)
        return Readings(
            self._beside(hypothesis, anchor, source),
            self._beside(anchor, hypothesis, source),
            of_source,
        )
