"""What the network sees of a word. Training and analysis share this file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sempos.weights.loading import FeatureIndex

ROOT_KEY = "\0"
_AFFIX_LENGTHS = (1, 2, 3, 4, 5, 6)
_DIGITS = str.maketrans("123456789", "000000000")
_SAME_KEY = {"``": '"', "''": '"', ",,": '"', "`": "'", "---": "--", "@-@": "-"}
_REPEATS = re.compile(r"(.)\1+")


def sentence_keys(forms: Sequence[str], spaces: Sequence[bool]) -> list[str]:
    """The plain forms as the network reads them: a spaced hyphen is a dash, all-caps is lower."""
    keys = [f[1:] if f[0] == "-" and f[1:2].isdigit() else _SAME_KEY.get(f, f) for f in forms]
    if "-" in forms:
        for i, form in enumerate(forms):
            if form == "-" and spaces[i] and (i == 0 or spaces[i - 1]):
                keys[i] = "--"
    if "".join(keys).isupper():
        return [key.lower() for key in keys]
    return keys


def _shape(key: str) -> str:
    if key.isalpha():
        case = "x" if key.islower() else "X" if key.isupper() else "Xx" if key.istitle() else "xX"
        return f"{case}{min(len(key), 5)}"
    kinds = ["X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in key]
    return _REPEATS.sub(r"\1", "".join(kinds))[:5]


def feature_hashes(key: str) -> list[int]:
    """Hashes of the lower-cased form, the cased form, the shape, suffixes and prefixes."""
    folded = key if key.isalpha() else key.translate(_DIGITS)
    # Two bytes a letter, so that slices of bytes are slices of letters.
    letters = folded.lower().encode("utf-16-le")
    return [
        crc32(letters),
        0 if folded.islower() else crc32(folded.encode(), 1),
        crc32(_shape(key).encode(), 2),
        *[crc32(letters[-2 * n :], 10 + n) for n in _AFFIX_LENGTHS],
        *[crc32(letters[: 2 * n], 20 + n) for n in _AFFIX_LENGTHS[1:]],
    ]


def feature_rows(keys: Sequence[str], index: FeatureIndex) -> NDArray[np.intp]:
    return index.rows(np.array([feature_hashes(key) for key in keys], dtype=np.uint32))
