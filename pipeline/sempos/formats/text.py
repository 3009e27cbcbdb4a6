"""Raw text: warnings about lines that are probably not what the user meant to give."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sempos.errors import SemposWarning
from sempos.plain_text import repair

_SAMPLE_LINES = 100
_COMMON_WORDS = {
    "cs": frozenset(
        "se na je že v ve z ze k pro ale jsou byl byla jako od po za však jsem aby který".split()
    ),
    "en": frozenset(
        "the of and in is that for with was are it this have from be has you not will".split()
    ),
}
_NAMES = {"cs": "Czech", "en": "English"}
_CZECH_LETTERS = re.compile("[ěščřžůýňť]")
_OTHER_FORMATS = {
    "conllu": ("CoNLL-U", re.compile(r"\d+(\t[^\t]+){9}$|# (sent_id|text) =")),
    "jsonl": ("JSON Lines", re.compile(r'\{".*"nodes":')),
    "factored": ("Moses' factored format", re.compile(r"([^ |]+\|[\w.-]+( |$)){2,}$")),
}
_MISDECODED = re.compile("Ã[¡©\xad½]|Ă[ˇ©\xad˝]|[ĹÅ][ˇ¡™ľ¾]|Ä[›Ť]")


def _suspicion(sample: list[str], language: str | None) -> str | None:
    for option, (name, pattern) in _OTHER_FORMATS.items():
        if 2 * sum(bool(pattern.match(line)) for line in sample) > sum(map(bool, sample)):
            return f"this looks like {name}, but is read as text. Use --input {option}."
    text = " ".join(line[:1000] for line in sample)
    if len(sample) == 1 and text.strip().count("\r") > 1:
        return (
            "its lines seem to end in CR alone, so it is read as one line. Save it with LF or CRLF."
        )
    if len(_MISDECODED.findall(text)) > max(2, len(text) / 200):
        return (
            "this looks like UTF-8 read in another encoding. "
            "Give each file its own: --encoding FILE=NAME."
        )
    words = re.findall(r"\w+", text.lower())
    votes = Counter(
        {code: sum(word in common for word in words) for code, common in _COMMON_WORDS.items()}
    )
    votes["cs"] += sum(bool(_CZECH_LETTERS.search(word)) for word in words)
    likeliest, count = votes.most_common(1)[0]
    if language and count >= max(3, len(words) / 20, 4 * votes[language] + 1):
        return (
            f"this looks like {_NAMES[likeliest]}, not {_NAMES[language]}. "
            f"Did you mean -l {likeliest}?"
        )
    return None


class TextInspector:
    """Passes lines through unchanged. One inspector reports repairs once, however many files."""

    def __init__(self, language: str | None) -> None:
        """With no `language`, nothing will be analysed, and so nothing repaired."""
        self._language = language
        self._reports_repairs = language is not None

    def __call__(self, lines: Iterable[str], name: str) -> Iterator[str]:
        lines = iter(lines)
        sample = list(islice(lines, _SAMPLE_LINES))
        if suspicion := _suspicion(sample, self._language):
            warnings.warn(f"{name}: {suspicion}", SemposWarning, stacklevel=2)
        for number, line in enumerate(chain(sample, lines), 1):
            if self._reports_repairs and repair(line) != line:
                self._reports_repairs = False
                warnings.warn(
                    f"{name}, line {number}: HTML escapes or misdecoded Windows characters are "
                    "repaired for analysis, here and wherever else they occur.",
                    SemposWarning,
                    stacklevel=2,
                )
            yield line
