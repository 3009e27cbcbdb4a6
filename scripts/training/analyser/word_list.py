"""Writes the Czech word list: all forms that Hunspell's files make, and those that people use."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from sempos.comparison.spelling import WORDS_FILE, bits_of
from sempos.comparison.vocabulary import WORD

_BITS_FOR_A_WORD = 9
"""About one word in 70 that does not exist then passes for one that does."""
_NUMERAL_PREFIXES, _FORBIDDEN = "F", "q"
_LEAST_USES, _LOAN_SHARE = 3, 0.3


def hunspell_forms(stems_file: Path) -> set[str]:
    """Without the prefixes that any word may have."""
    suffixes, prefixes = defaultdict(list), []
    for line in stems_file.with_suffix(".aff").read_text(encoding="utf-8").splitlines():
        kind, flag, cut, added, condition, *_ = [*line.partition("#")[0].split(), *[""] * 5]
        added, _, further = added.partition("/")
        if kind == "SFX" and condition:
            rule = len(cut.replace("0", "")), added.replace("0", ""), further
            suffixes[flag].append((re.compile(f"(?:{condition})$").search, *rule))
        elif (kind, flag) == ("PFX", _NUMERAL_PREFIXES) and condition:
            prefixes.append(added)
    fitting: dict[tuple[str, str], list[tuple[int, str, str]]] = {}

    def forms(stem: str, flags: str) -> Iterator[str]:
        yield stem
        for flag in flags:
            if (key := (flag, stem[-9:])) not in fitting:
                fitting[key] = [tuple(rule) for fits, *rule in suffixes[flag] if fits(stem)]
            for cut, added, further in fitting[key]:
                form = stem[: len(stem) - cut] + added
                yield from forms(form, further.replace(flag, "")) if further else (form,)

    found = set()
    for line in stems_file.read_text(encoding="utf-8").splitlines()[1:]:
        stem, _, flags = line.strip().partition("/")
        for prefix in () if _FORBIDDEN in flags else ("", *prefixes * (_NUMERAL_PREFIXES in flags)):
            found.update(prefix + form.lower() for form in forms(stem, flags))
    return found


def used_forms(pairs: Iterable[tuple[str, str]]) -> set[str]:
    """Of English and Czech lines. An English word counts if translators often keep it."""
    english, czech = Counter[str](), Counter[str]()
    for source, translation in pairs:
        english.update(set(WORD.findall(source.lower())))
        czech.update({word for word in WORD.findall(translation) if word.islower()})
    return {w for w, uses in czech.items() if uses >= max(_LEAST_USES, _LOAN_SHARE * english[w])}


def write_word_list(forms: set[str], folder: Path) -> None:
    bits = bytearray(_BITS_FOR_A_WORD * len(forms) // 8 + 1)
    size = 8 * len(bits)
    for form in forms:
        for bit in bits_of(form, size):
            bits[bit >> 3] |= 1 << (bit & 7)
    np.save(folder / WORDS_FILE, np.frombuffer(bits, dtype=np.uint8))
