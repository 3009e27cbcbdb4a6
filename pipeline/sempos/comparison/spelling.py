"""Which words exist."""

from __future__ import annotations

from functools import cache
from hashlib import blake2b

import numpy as np

from sempos.common.caching import word_cache
from sempos.comparison.lemmas import load_lemmas
from sempos.languages.record import Language
from sempos.weights.models import MODELS

WORDS_FILE = "words.npy"
_HASHES = 5


def bits_of(form: str, size: int) -> list[int]:
    """The word list is a Bloom filter: it holds a form if all these bits are set."""
    digest = blake2b(form.encode(errors="replace"), digest_size=16).digest()
    first, step = int.from_bytes(digest[:8]), int.from_bytes(digest[8:])
    return [(first + k * step) % size for k in range(_HASHES)]


@cache
def _word_list(code: str) -> memoryview:
    return memoryview(np.load(MODELS / f"spelling-{code}" / WORDS_FILE, mmap_mode="r"))


@word_cache
def is_word(form: str, language: Language) -> bool:
    """`form` is lower-cased. With no word list, any ending on a known stem will do."""
    if not language.proofreading:
        return load_lemmas(language.code).has_stem(form)
    words = _word_list(language.code)
    bases = {form.removeprefix(prefix) for prefix in ("", *language.proofreading.free_prefixes)}
    return any(
        all(words[bit >> 3] >> (bit & 7) & 1 for bit in bits_of(base, 8 * len(words)))
        for base in bases
    )
