"""The characters or words of many segments as flat arrays of hashes, and their n-grams."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from sempos.metrics.base import Array
from sempos.plain_text import plain_text, visible_text
from sempos.trees import Segment

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FUNCTION_UPOS = frozenset("ADP AUX CCONJ DET PART PRON PUNCT SCONJ".split())
_SHAPING_FEATURES = ("Case=", "Number=", "Gender=", "VerbForm=", "Tense=")


def combine(first: Array, second: Array) -> Array:
    return np.asarray((first ^ (first >> np.uint64(29))) * _MIXER + second)


@dataclass(frozen=True)
class Units:
    values: Array
    owners: Array
    """The number of each unit's segment, in rising order."""

    def where(self, kept: Array) -> Units:
        return Units(self.values[kept], self.owners[kept])

    def previous(self) -> Array:
        """The value before each unit; 1 at the start of a segment."""
        before = np.roll(self.values, 1)
        before[np.diff(self.owners, prepend=-1) != 0] = 1
        return before

    def extended(self, shorter: Units) -> Units:
        """Each unit with the n-gram of `shorter` that ends just before it."""
        return Units(combine(shorter.previous(), self.values), self.owners)


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@lru_cache(maxsize=1 << 16)
def _word_hashes(form: str, lemma: str, upos: str, feats: str) -> tuple[int, ...]:
    form = plain_text(form)
    lemma = form if lemma.startswith("&") else plain_text(lemma).lower()
    shape = upos + "".join(pair for pair in feats.split("|") if pair.startswith(_SHAPING_FEATURES))
    is_function = upos in _FUNCTION_UPOS
    return (
        _hash("0" if upos == "NUM" else form.lower()),
        _hash(form),
        _hash(lemma),
        _hash(upos),
        _hash(shape + lemma * is_function),
        is_function + (upos == "PUNCT"),
    )


_relation_hash = lru_cache(maxsize=256)(_hash)


class Words:
    def __init__(self, segments: Sequence[Segment]) -> None:
        sentences = [sentence for segment in segments for sentence in segment.sentences]
        words = [word for sentence in sentences for word in sentence.words]
        sizes = [
            sum([len(sentence.words) for sentence in segment.sentences]) for segment in segments
        ]
        self.owners = np.repeat(np.arange(len(segments)), sizes)
        flat = [value for w in words for value in _word_hashes(w.form, w.lemma, w.upos, w.feats)]
        columns = np.array(flat, dtype=np.uint64).reshape(-1, 6).T.copy()
        self.folded, self.forms, self.lemmas, self.upos, self.shapes = (
            Units(c, self.owners) for c in columns[:5]
        )
        """`shapes` are function words themselves, and the inflection of content words."""
        self.is_function, self.is_punctuation = columns[5] == 1, columns[5] == 2
        self._relations = np.array([_relation_hash(word.deprel) for word in words], dtype=np.uint64)
        lengths = np.array([len(sentence.words) for sentence in sentences], dtype=int)
        heads = np.array([word.head for word in words], dtype=int)
        starts = np.repeat(np.cumsum(lengths) - lengths, lengths)
        self._heads = np.where(heads > 0, starts + heads - 1, np.arange(len(words)))

    def edges(self, own: Units, head: Units, labelled: bool) -> Units:
        """Each word with its head; the root is its own head."""
        values = combine(head.values[self._heads], own.values)
        return Units(combine(values, self._relations) if labelled else values, self.owners)


def characters(segments: Sequence[Segment]) -> Units:
    texts = [plain_text(visible_text(segment.text)).replace(" ", "") for segment in segments]
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), dtype=np.uint32).astype(np.uint64)
    return Units(codes, np.repeat(np.arange(len(texts)), list(map(len, texts))))
