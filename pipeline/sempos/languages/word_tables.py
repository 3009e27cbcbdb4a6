"""A lexicon's tables, by UPOS. Each is decoded when it is first asked."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from msgspec import Raw, json


class FormTable:
    """Lower-cased forms and their lemmas, commonest first, joined by spaces."""

    def __init__(self, stored: Mapping[str, Raw]) -> None:
        self._table = cache(lambda upos: json.decode(stored.get(upos, b"{}")))

    def lemmas(self, upos: str, form: str) -> str:
        """Empty for an unknown form."""
        lemmas: str = self._table(upos).get(form, "")
        return lemmas


class LemmaSet:
    def __init__(self, stored: Mapping[str, Raw]) -> None:
        self._table = cache(lambda upos: set(json.decode(stored.get(upos, b"[]"))))

    def has(self, upos: str, lemma: str) -> bool:
        return lemma in self._table(upos)
