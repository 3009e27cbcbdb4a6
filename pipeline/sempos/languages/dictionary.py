"""A dictionary of stems and inflection rules, which says what real words a form can be."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import adler32, crc32

import numpy as np

from sempos.common.plain_text import shared_start
from sempos.languages.dictionary_tables import Tables
from sempos.weights.loading import load_table
from sempos.weights.models import MODELS

_LONGEST_ENDING = 9
_SHIFT = 50
"""What is left of a key after this shift says among which few stems to look."""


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
        keys = np.load(folder / "stems.npy", mmap_mode="r")
        buckets = np.arange(1 << (64 - _SHIFT), dtype=np.uint64) << np.uint64(_SHIFT)
        self._keys = memoryview(keys)
        self._starts: list[int] = [*keys.searchsorted(buckets).tolist(), len(keys)]
        self._classes = memoryview(np.load(folder / "classes.npy", mmap_mode="r"))
        self.irregular, self.spellings = self._tables.irregular, self._tables.spellings

    def paradigms(self, stem: str) -> str | None:
        bucket = (key := stem_key(stem)) >> _SHIFT
        place = bisect_left(self._keys, key, self._starts[bucket], end := self._starts[bucket + 1])
        is_there = place < end and self._keys[place] == key
        return self._tables.classes[self._classes[place]] if is_there else None

    def has(self, stem: str) -> bool:
        return self.paradigms(stem) is not None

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


def dictionary_folder(language: str) -> Path:
    return MODELS / f"dictionary-{language}"


@cache
def load_dictionary(language: str) -> Dictionary:
    return Dictionary(dictionary_folder(language))
