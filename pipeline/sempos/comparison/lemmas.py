"""What is known of a lemma: its meaning and spelling as vectors, its rarity and its synonyms."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from msgspec import Struct

from sempos.common.arrays import Array
from sempos.common.caching import word_cache
from sempos.common.plain_text import shared_start
from sempos.weights.loading import load_table
from sempos.weights.models import MODELS

_VECTOR_LENGTH = 255
"""Vectors are whole numbers, so their products are exact, whatever the order of summing."""
_FLOOR = 0.2
"""A cosine of this or less is no match; from here to 1, similarity runs from 0 to 1."""
_INEXACT = 0.9
"""The most that two different lemmas can get."""
_SYNONYM = 0.8
_CELLS_FOR_A_PAIR, _MAX_CELLS = 30, 1 << 23
"""A product of whole matrices works out this many cells in the time that one chosen pair takes."""
_PAIRS_AT_ONCE = 512
_SHARED_STEM = 5
_PRONOUN_WEIGHT = 0.3


class _Table(Struct):
    lemmas: list[str]
    rarity: list[int]
    synonyms: dict[str, str]


class LemmaFacts(NamedTuple):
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
        self.entry = word_cache(self._entry)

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

    def has(self, t_lemma: str) -> bool:
        lemma, lemmas = t_lemma.partition("_")[0], self._table.lemmas
        return lemmas[bisect(lemmas, lemma) - 1] == lemma

    def has_stem(self, form: str) -> bool:
        """Whether a known lemma differs from the form in no more than an ending."""
        return self._nearest(form)[1] >= max(len(form) - 2, min(len(form), 3))

    def _spelling(self, lemma: str) -> bytes:
        """Letter triples, hashed to places in a vector."""
        marked = f"^{lemma}$".encode("utf-16-le", "replace")
        places = {crc32(marked[i : i + 6]) % self.dimensions for i in range(0, len(marked) - 4, 2)}
        vector = bytearray(self.dimensions)
        value = min(127, int(_VECTOR_LENGTH / max(1, len(places)) ** 0.5))
        for place in places:
            vector[place] = value
        return bytes(vector)

    def _entry(self, t_lemma: str) -> LemmaFacts:
        lemma = t_lemma.partition("_")[0]
        row, shared = self._nearest(lemma)
        is_known = self._table.lemmas[row] == lemma
        has_meaning = is_known or shared >= _SHARED_STEM
        meaning = self._vectors[row].tobytes() if has_meaning else bytes(self.dimensions)
        weight = self._table.rarity[row] / self._rarest if is_known else 1.0
        synonyms = tuple(self._table.synonyms.get(t_lemma, "").split())
        spelling = self._spelling(t_lemma) if lemma.isalpha() else bytes(self.dimensions)
        return LemmaFacts(
            meaning + spelling, _PRONOUN_WEIGHT if t_lemma[:1] == "#" else weight, synonyms
        )


load_lemmas = cache(Lemmas)


class LemmaTable:
    """The lemmas of one batch, by number."""

    def __init__(self, rows: Mapping[str, int], known: Lemmas) -> None:
        self.rows = rows
        entries = list(map(known.entry, rows))
        values = np.frombuffer(b"".join([entry.vectors for entry in entries]), dtype=np.int8)
        vectors = values.reshape(len(entries), 2, known.dimensions).astype(np.float32)
        self.meanings, self._spellings = vectors[:, 0].copy(), vectors[:, 1].copy()
        self.weights = np.array([entry.weight for entry in entries])
        """From 0 to 1; a rare lemma weighs more."""
        self._synonyms = [
            rows[synonym] * len(rows) + row
            for row, entry in enumerate(entries)
            for synonym in entry.synonyms
            if synonym in rows
        ]

    def __len__(self) -> int:
        return len(self.rows)

    def _products(self, first: Array, second: Array) -> Array:
        """For each pair, the greater product: that of the meanings, or that of the spellings."""
        both = self.meanings, self._spellings
        if len(self) ** 2 <= min(_CELLS_FOR_A_PAIR * len(first), _MAX_CELLS):
            return np.asarray(np.maximum(*(vectors @ vectors.T for vectors in both))[first, second])
        products = np.empty(len(first), dtype=np.float32)
        for start in range(0, len(first), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            products[part] = np.maximum(
                *(np.einsum("ij,ij->i", v[first[part]], v[second[part]]) for v in both)
            )
        return products

    def alike(self, first: Array, second: Array) -> tuple[Array, Array]:
        """Which of these pairs of different lemmas have something in common, and how much."""
        products = self._products(first, second)
        are_synonyms = np.isin(first * len(self) + second, self._synonyms)
        alike = np.flatnonzero(are_synonyms | (products > _FLOOR * _VECTOR_LENGTH**2))
        cosines = products[alike].astype(float) / _VECTOR_LENGTH**2
        similarity = np.minimum(_INEXACT, (cosines - _FLOOR) / (1 - _FLOOR))
        return alike, np.maximum(similarity, _SYNONYM * are_synonyms[alike])
