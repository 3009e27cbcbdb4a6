"""A line's words, for checks that look past the trees."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from sempos.common.caching import word_cache
from sempos.common.plain_text import plain_text
from sempos.comparison.line import Line
from sempos.data.offsets import Span
from sempos.data.trees import Word

WORD = re.compile(r"[^\W\d_]+")
WORD_OR_NUMBER = re.compile(r"\w+")


@word_cache
def folded(text: str) -> str:
    """Lower-cased, with no accents."""
    letters = unicodedata.normalize("NFKD", plain_text(text).lower())
    return "".join(c for c in letters if not unicodedata.combining(c))


@word_cache
def _plain_form(form: str) -> str:
    return plain_text(form).lower()


def forms_of(line: Line) -> set[str]:
    """Lower-cased runs of letters. A line with no trees has these too."""
    return set(WORD.findall(line.prose.lower()))


class LineWord(NamedTuple):
    word: Word
    form: str
    lemma: str
    """Both lower-cased."""
    span: Span
    node: int | None
    """The content node that it is a word of."""


def _owners(line: Line) -> dict[int, int]:
    """By the `id` of a word. A word that a copy shares is its original's."""
    content, owners = line.content, dict[int, int]()
    for i, (node, sentence) in enumerate(zip(content.nodes, content.sentences, strict=True)):
        for k in () if node.is_generated or node.lex is None else (node.lex, *node.aux):
            owners[id(sentence.words[k])] = i
    return owners


class Vocabulary:
    """Protected spans are no words."""

    def __init__(self, line: Line) -> None:
        self.forms, self.words = line.prepared(forms_of), list[LineWord]()
        owners = _owners(line) if line.has_trees else {}
        for word in (word for sentence in line.placed.sentences for word in sentence.words):
            form, span = _plain_form(word.form), (word.start or 0, word.end or 0)
            if not (line.protected and line.is_protected(span)):
                self.words.append(
                    LineWord(word, form, word.lemma.lower(), span, owners.get(id(word)))
                )
        self.lemmas = {word.lemma for word in self.words}
        self._starts = [word.span[0] for word in self.words]
        self._ends = [word.span[1] for word in self.words]

    def within(self, span: Span | None) -> list[LineWord]:
        if span is None:
            return []
        return self.words[bisect_right(self._ends, span[0]) : bisect_left(self._starts, span[1])]


@lru_cache(maxsize=32)
def letter_grams(text: str) -> set[str]:
    """A reference is asked for by each of its neighbours in turn."""
    letters = f" {' '.join(WORD_OR_NUMBER.findall(text.lower()))} "
    return {letters[i : i + 4] for i in range(len(letters) - 3)}
