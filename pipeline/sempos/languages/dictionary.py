"""A dictionary of stems and inflection rules, which says what real words a form can be."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import adler32, crc32

import numpy as np

from sempos.common.constants import WORD_CACHE
from sempos.common.plain_text import shared_start
from sempos.languages.dictionary_tables import Tables
from sempos.weights.loading import load_table

_LONGEST_ENDING = 9


class Analysis(NamedTuple):
    stem: str
    paradigm: str
    """That which made the form; for the stem itself, all that it has."""


def stem_key(stem: str) -> int:
    data = stem.encode(errors="replace")
    return crc32(data) << 32 | adler32(data)


class Dictionary:
    """The stems are kept as sorted hashes, which take no time to load."""

    def __init__(self, folder: Path) -> None:
        self._tables = load_table(folder / "tables.json.gz", Tables)
        self._keys = memoryview(np.load(folder / "stems.npy", mmap_mode="r"))
        self._classes = memoryview(np.load(folder / "classes.npy", mmap_mode="r"))
        self.paradigms = lru_cache(maxsize=WORD_CACHE)(self._paradigms)
        self.irregular = self._tables.irregular

    def _paradigms(self, stem: str) -> str | None:
        place = bisect_left(self._keys, key := stem_key(stem))
        is_there = place < len(self._keys) and self._keys[place] == key
        return self._tables.classes[self._classes[place]] if is_there else None

    def makes(self, stem: str, paradigms: Collection[str], form: str) -> bool:
        if not paradigms or stem == form:
            return bool(paradigms)
        shared = shared_start(stem, form)
        return any(
            ending.paradigm in paradigms and ending.cut == stem[start:]
            for start in range(shared, max(-1, shared - 4), -1)
            for ending in self._tables.endings.get(form[start:], ())
        )

    def analyses(self, form: str) -> Iterator[Analysis]:
        if (of_form := self.paradigms(form)) is not None:
            yield Analysis(form, of_form)
        for start in range(max(0, len(form) - _LONGEST_ENDING), len(form) + 1):
            stems: dict[str, str] = {}
            for ending in self._tables.endings.get(form[start:], ()):
                if (stem := form[:start] + ending.cut) not in stems:
                    stems[stem] = self.paradigms(stem) or ""
                if ending.paradigm in stems[stem]:
                    yield Analysis(stem, ending.paradigm)
