"""The table of translations: which Czech and English lemmas stand for each other, and how often."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from sempos.common.caching import word_cache
from sempos.weights.loading import load_table

BILINGUAL_FILE = "bilingual.json.gz"
USUAL = 10
"""From this strength on, a translation is a usual one."""
STEM = 5
_OFTEN_SEEN, _MOSTLY = 3, 40


class Table(Struct):
    entries: dict[str, dict[str, str]]
    """By language and lemma, or phrase of two lemmas: how often it was seen, and then each
    translation with its share and its strength, all apart by spaces."""
    negating: dict[str, list[str]]
    """English words that negate these Czech lemmas by themselves, as *lack* does *mít*."""


class Entry(NamedTuple):
    occurrences: int
    share: int
    """In percent, how often it is translated by one of the known lemmas."""
    strengths: dict[str, int]
    """By translation: in percent, how often the rarer of the two stands for the other."""
    stems: dict[str, int]
    """The same by their starts, which a verb shares with its noun and its other aspect."""


class Bilingual:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.entry = word_cache(self._entry)
        self.equivalents = word_cache(self._equivalents)
        """The translations of at least a given strength."""

    @cached_property
    def _table(self) -> Table:
        return load_table(self._folder / BILINGUAL_FILE, Table)

    def _entry(self, language: str, lemma: str) -> Entry:
        occurrences, *fields = self._table.entries[language].get(lemma, "0").split()
        strengths = dict(zip(fields[::3], map(int, fields[2::3]), strict=True))
        rising = sorted(strengths, key=strengths.__getitem__)
        stems = {other[:STEM]: strengths[other] for other in rising if len(other) >= STEM}
        return Entry(int(occurrences), min(100, sum(map(int, fields[1::3]))), strengths, stems)

    def phrase(self, language: str, first: str, second: str) -> Entry | None:
        phrase = f"{first} {second}"
        return self.entry(language, phrase) if phrase in self._table.entries[language] else None

    def translations(self, language: str, lemma: str) -> Mapping[str, int]:
        """Of a lemma of that language, with their strengths."""
        return self.entry(language, lemma).strengths

    def _equivalents(self, language: str, lemma: str, least: int) -> tuple[str, ...]:
        known = self.translations(language, lemma)
        return tuple(other for other, strength in known.items() if strength >= least)

    def is_usually_translated(self, language: str, lemma: str) -> bool:
        """Not so a brand, or a word that both languages have."""
        entry = self.entry(language, lemma)
        is_kept = any(
            entry.strengths[other] >= USUAL
            for other in entry.strengths
            if other[:STEM] == lemma[:STEM] and len(other) <= len(lemma)
        )
        return entry.occurrences >= _OFTEN_SEEN and entry.share >= _MOSTLY and not is_kept

    def negates(self, lemma: str, other: str) -> bool:
        return other in self._table.negating.get(lemma, ())
