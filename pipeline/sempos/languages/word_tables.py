"""A lexicon's tables, by UPOS. Decoding one would take longer than analysing a few lines."""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec import Raw, json

_SEARCHES = 40
"""A table is searched as stored JSON this many times, and then decoded."""
_PLAIN = re.compile(r"\w[\w.'-]*")
"""JSON spells such a word as it is, and no syntax between two strings looks like it."""


class _Stored:
    def __init__(self, stored: Mapping[str, Raw]) -> None:
        self._texts = {upos: bytes(text) for upos, text in stored.items()}
        self._searches = dict.fromkeys(stored, 0)

    def _is_worth_decoding(self, upos: str, word: str) -> bool:
        self._searches[upos] += 1
        return self._searches[upos] > _SEARCHES or not _PLAIN.fullmatch(word)

    def _end_of(self, upos: str, word: str, after: str) -> int:
        """0 if the word is no whole string with `after` behind it."""
        text, wanted, start = self._texts[upos], f'"{word}"{after}'.encode(), 0
        while (start := text.find(wanted, start + 1)) > 0:
            if text[start - 1] != ord("\\"):
                return start + len(wanted)
        return 0


class FormTable(_Stored):
    """Lower-cased forms and their lemmas, commonest first, joined by spaces."""

    def __init__(self, stored: Mapping[str, Raw]) -> None:
        super().__init__(stored)
        self._decoded: dict[str, dict[str, str]] = {}

    def whole(self, upos: str) -> dict[str, str]:
        if upos not in self._decoded:
            self._decoded[upos] = json.decode(self._texts.pop(upos, b"{}"))
        return self._decoded[upos]

    def lemmas(self, upos: str, form: str) -> str:
        """Empty for an unknown form."""
        if upos in self._texts and not self._is_worth_decoding(upos, form):
            if not (start := self._end_of(upos, form, ':"')):
                return ""
            text = self._texts[upos]
            if b"\\" not in (found := text[start : text.index(b'"', start)]):
                return found.decode()
        return self.whole(upos).get(form, "")


class LemmaSet(_Stored):
    def __init__(self, stored: Mapping[str, Raw]) -> None:
        super().__init__(stored)
        self._decoded: dict[str, set[str]] = {}

    def has(self, upos: str, lemma: str) -> bool:
        if upos in self._texts and not self._is_worth_decoding(upos, lemma):
            return self._end_of(upos, lemma, "") > 0
        if upos not in self._decoded:
            self._decoded[upos] = set(json.decode(self._texts.pop(upos, b"[]")))
        return lemma in self._decoded[upos]
