"""What is known of a lemma: its meaning and spelling as vectors, its rarity and its synonyms."""

from __future__ import annotations

from bisect import bisect
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from msgspec import Struct

from sempos.bundled import MODELS, load_table
from sempos.metrics.base import Array
from sempos.plain_text import shared_start

VECTOR_LENGTH = 255
"""Vectors are whole numbers, so their products are exact, whatever the order of summing."""
_GIST_LEVELS = 16
_SHARED_STEM = 5
_PRONOUN_WEIGHT = 0.3


class _Table(Struct):
    lemmas: list[str]
    rarity: list[int]
    synonyms: dict[str, str]


class Entry(NamedTuple):
    vectors: bytes
    """The meaning, then the spelling."""
    weight: float
    synonyms: tuple[str, ...]


class Lemmas:
    def __init__(self, language: str) -> None:
        folder = MODELS / f"tuned-{language}"
        self._table = load_table(folder / "lemmas.json.gz", _Table)
        self._vectors = np.load(folder / "vectors.npy", mmap_mode="r").view(np.ndarray)
        self._rarest = max(self._table.rarity)
        self.dimensions = self._vectors.shape[1]
        self.entry = lru_cache(maxsize=1 << 15)(self._entry)

    def _nearest(self, lemma: str) -> tuple[int, int]:
        """The known lemma with the longest start in common, and the length of that start."""
        lemmas = self._table.lemmas
        after = bisect(lemmas, lemma)
        if lemmas[after - 1] == lemma:
            return after - 1, len(lemma)
        shared, row = max(
            (shared_start(lemmas[i], lemma), i) for i in (after - 1, after % len(lemmas))
        )
        return row, shared

    def _spelling(self, lemma: str) -> bytes:
        """Letter triples, hashed to places in a vector."""
        marked = f"^{lemma}$".encode("utf-16-le", "replace")
        places = {crc32(marked[i : i + 6]) % self.dimensions for i in range(0, len(marked) - 4, 2)}
        vector, value = (
            bytearray(self.dimensions),
            min(127, int(VECTOR_LENGTH / max(1, len(places)) ** 0.5)),
        )
        for place in places:
            vector[place] = value
        return bytes(vector)

    def _entry(self, t_lemma: str) -> Entry:
        lemma = t_lemma.partition("_")[0]
        row, shared = self._nearest(lemma)
        is_known = self._table.lemmas[row] == lemma
        meaning = (
            self._vectors[row].tobytes()
            if is_known or shared >= _SHARED_STEM
            else bytes(self.dimensions)
        )
        weight = self._table.rarity[row] / self._rarest if is_known else 1.0
        synonyms = tuple(self._table.synonyms.get(t_lemma, "").split())
        spelling = self._spelling(t_lemma) if lemma.isalpha() else bytes(self.dimensions)
        return Entry(
            meaning + spelling,
            _PRONOUN_WEIGHT if t_lemma[:1] == "#" else weight,
            synonyms,
        )

    def matrices(self, entries: list[Entry]) -> Array:
        """Of the shape (2, lemmas, dimensions): the meanings, and the spellings."""
        values = np.frombuffer(b"".join([entry.vectors for entry in entries]), dtype=np.int8)
        return (
            values.reshape(len(entries), 2, self.dimensions).transpose(1, 0, 2).astype(np.float32)
        )

    @staticmethod
    def gist(entries: list[Entry], matrices: Array) -> Array:
        """The sum of the meanings, weighted by rarity."""
        weights = np.array(
            [round(_GIST_LEVELS * entry.weight) for entry in entries], dtype=np.float32
        )
        return np.asarray(weights @ matrices[0], dtype=float)


load_lemmas = cache(Lemmas)
