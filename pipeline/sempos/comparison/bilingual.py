"""Which Czech and English lemmas translate each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from sempos.common.caching import word_cache
from sempos.weights.loading import load_table

BILINGUAL_FILE = "bilingual.json.gz"
USUAL = 10
"""From this strength on, a translation is a usual one."""


class Table(Struct):
    strengths: dict[str, dict[str, int]]
    """By Czech and English lemma: in percent, how often the rarer of them stands for the other."""
    negating: dict[str, list[str]]
    """English words that negate these Czech lemmas by themselves, as *lack* does *mít*."""


class Bilingual:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.equivalents = word_cache(self._equivalents)
        """The translations of at least a given strength."""

    @cached_property
    def _table(self) -> Table:
        return load_table(self._folder / BILINGUAL_FILE, Table)

    @cached_property
    def _by_language(self) -> dict[str, dict[str, dict[str, int]]]:
        by_english: dict[str, dict[str, int]] = defaultdict(dict)
        for czech, strengths in self._table.strengths.items():
            for english, strength in strengths.items():
                by_english[english][czech] = strength
        return {"cs": self._table.strengths, "en": dict(by_english)}

    def translations(self, language: str, lemma: str) -> Mapping[str, int]:
        """Of a lemma of that language, with their strengths."""
        return self._by_language[language].get(lemma, {})

    def _equivalents(self, language: str, lemma: str, least: int) -> tuple[str, ...]:
        known = self.translations(language, lemma)
        return tuple(other for other, strength in known.items() if strength >= least)

    def negates(self, lemma: str, other: str) -> bool:
        return other in self._table.negating.get(lemma, ())
