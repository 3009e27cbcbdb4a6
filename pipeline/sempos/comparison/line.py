"""A line of a batch, with all that has been worked out from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from sempos.common.constants import LANGUAGES
from sempos.common.plain_text import plain_line
from sempos.common.protected import Protected, blanked, protected_spans
from sempos.comparison.content import Content
from sempos.data.offsets import Span, place_words, plain_places
from sempos.data.trees import Segment, Word
from sempos.languages import load_language
from sempos.languages.record import Language

_T = TypeVar("_T")


class Preparable:
    """Remembers what functions made of it, so that metrics and checks share their work."""

    def __init__(self) -> None:
        self._prepared: dict[object, Any] = {}

    def prepared(self, prepare: Callable[[Any], _T]) -> _T:
        if prepare not in self._prepared:
            self._prepared[prepare] = prepare(self)
        value: _T = self._prepared[prepare]
        return value


class Line(Preparable):
    """Equal lines of a batch are one object. Its segment has trees only if a metric needs them."""

    def __init__(self, segment: Segment, language: str | None = None) -> None:
        super().__init__()
        self.segment, self.text, self._language = segment, segment.text, language

    @cached_property
    def language(self) -> Language:
        return load_language(self._language)

    @property
    def has_language(self) -> bool:
        return self._language is not None

    @property
    def possible_languages(self) -> tuple[str, ...]:
        """That of a source is not known, nor that of a line which is scored with no -l."""
        return (self._language,) if self._language else LANGUAGES

    @property
    def has_trees(self) -> bool:
        return bool(self._language and self.segment.origin)

    @property
    def is_blank(self) -> bool:
        return not (self.segment.sentences or (self.plain and not self.has_trees))

    @cached_property
    def plain(self) -> str:
        return plain_line(self.text)

    @cached_property
    def protected(self) -> list[Protected]:
        """With their places in the plain text."""
        return protected_spans(self.plain)

    @cached_property
    def prose(self) -> str:
        """The plain text, with spaces for what is protected."""
        return blanked(self.plain, self.protected)

    @cached_property
    def _protected_characters(self) -> set[int]:
        spans = (self.given_span(piece.span) for piece in self.protected)
        return {i for span in spans for i in range(*span)}

    def is_protected(self, span: Span | None) -> bool:
        return bool(
            span and self.protected and not self._protected_characters.isdisjoint(range(*span))
        )

    @cached_property
    def placed(self) -> Segment:
        """The segment, its words with their offsets."""
        return place_words(self.segment)

    @cached_property
    def content(self) -> Content:
        return Content(self.segment, self.language)

    @cached_property
    def _places(self) -> tuple[Sequence[int], Sequence[int]]:
        return plain_places(self.text, self.plain)

    def given_span(self, span: Span) -> Span:
        """From a span of the plain text to that of the line as the user gave it."""
        starts, ends = self._places
        return starts[span[0]], ends[max(span[0], span[1] - 1)]

    def sentence_words(self, node: int) -> list[Word]:
        """The words of a content node's sentence, with their offsets."""
        return self._placed_words[node]

    @cached_property
    def _placed_words(self) -> list[list[Word]]:
        words = {id(sentence): sentence.words for sentence in self.placed.sentences}
        return [words[id(sentence)] for sentence in self.content.sentences]

    @cached_property
    def node_spans(self) -> list[Span | None]:
        """Of each content node's main word; None if it has no word."""
        # Reading `_placed_words` gives the words their offsets.
        words = map(self.content.word, range(len(self._placed_words)))
        return [(word.start or 0, word.end or 0) if word else None for word in words]

    def node_span(self, node: int, with_auxiliaries: bool = False) -> Span | None:
        """A content node's place; None if it has no word."""
        if not (span := self.node_spans[node]) or not with_auxiliaries:
            return span
        words = self.sentence_words(node)
        shown = [words[i] for i in self.content.nodes[node].aux if words[i].upos in ("AUX", "VERB")]
        starts, ends = [word.start or 0 for word in shown], [word.end or 0 for word in shown]
        return min([span[0], *starts]), max([span[1], *ends])

    @cached_property
    def _dependents(self) -> dict[int, list[Word]]:
        below = defaultdict(list)
        for sentence in self.placed.sentences:
            for node in sentence.nodes:
                if node.parent is not None and node.lex is not None and not node.is_generated:
                    below[id(sentence.nodes[node.parent])].append(sentence.words[node.lex])
        return below

    def dependents(self, node: int) -> list[Word]:
        """The words of a content node's children."""
        return self._dependents.get(id(self.content.nodes[node]), [])
