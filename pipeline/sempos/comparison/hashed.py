"""The characters or words of many segments as flat arrays of hashes, and their n-grams."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from sempos.common.arrays import Array
from sempos.common.plain_text import plain_text
from sempos.data.trees import Segment

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FUNCTION_UPOS = frozenset("ADP AUX CCONJ DET PART PRON PUNCT SCONJ".split())
_SHAPING_FEATURES = ("Case=", "Number=", "Gender=", "VerbForm=", "Tense=")


def combine(first: Array, second: Array | np.uint64) -> Array:
    return np.asarray((first ^ (first >> np.uint64(29))) * _MIXER + second)


@dataclass(frozen=True)
class Units:
    values: Array
    owners: Array
    """The number of each unit's segment, in rising order."""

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


@lru_cache(maxsize=1 << 13)
def _shape(lemma: str, upos: str, feats: str) -> int:
    inflection = "".join(pair for pair in feats.split("|") if pair.startswith(_SHAPING_FEATURES))
    return _hash(upos + inflection + plain_text(lemma).lower())


_short_hash = lru_cache(maxsize=256)(_hash)


class Words:
    def __init__(self, segments: Sequence[Segment]) -> None:
        sentences = [sentence for segment in segments for sentence in segment.sentences]
        words = [word for sentence in sentences for word in sentence.words]
        sizes = [
            sum([len(sentence.words) for sentence in segment.sentences]) for segment in segments
        ]
        owners = np.repeat(np.arange(len(segments)), sizes)
        shapes = [
            _shape(w.lemma if w.upos in _FUNCTION_UPOS else "", w.upos, w.feats) for w in words
        ]
        self.shapes = Units(np.array(shapes, dtype=np.uint64), owners)
        """Function words themselves, and of content words their inflection."""
        upos = np.array([_short_hash(word.upos) for word in words], dtype=np.uint64)
        is_punctuation = upos == _hash("PUNCT")
        self.punctuation = Units(self.shapes.values[is_punctuation], owners[is_punctuation])

        lengths = np.array([len(sentence.words) for sentence in sentences], dtype=int)
        heads = np.array([word.head for word in words], dtype=int)
        starts = np.repeat(np.cumsum(lengths) - lengths, lengths)
        heads = np.where(heads > 0, starts + heads - 1, np.arange(len(words)))
        labels = np.array([_short_hash(word.deprel) for word in words], dtype=np.uint64)
        self.relations = Units(combine(combine(upos[heads], upos), labels), owners)
        """Each word's part of speech, relation, and head's part of speech."""


def characters(plain_lines: Sequence[str]) -> Units:
    texts = [line.replace(" ", "") for line in plain_lines]
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), dtype=np.uint32).astype(np.uint64)
    return Units(codes, np.repeat(np.arange(len(texts)), list(map(len, texts))))
