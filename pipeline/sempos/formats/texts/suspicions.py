"""Warnings about text that may be meant, but is probably not."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sempos.common.constants import LANGUAGES
from sempos.common.plain_text import repair, visible_text
from sempos.data.trees import Segment
from sempos.errors import SemposWarning
from sempos.formats.lines import display_name
from sempos.formats.texts.layouts import SAMPLE_LINES, is_misdecoded
from sempos.languages import load_language
from sempos.languages.detection import is_plainly_in, likelier_language

_SAMPLE_CHARACTERS = 1000
_LEFTOVERS = (
    (r"\w@@( |$)", "pieces of BPE (@@). Join them: sed -E 's/@@( |$)//g'"),
    (r"(^| )▁\w", "pieces of SentencePiece (▁). Decode them with its model"),
    (
        r"<pad>|</s>|<s>|<\|\w+\|>|<eos>",
        "special tokens, such as <pad> or </s>. Decode without them",
    ),
    (r"\x1b\[[\d;]*m", "ANSI colour codes. Write the output without colours"),
)
_TOKENISED_LINES = 50
_WORDS_TO_SHOW_ACCENTS = 12


def wrong_language_of(text: str, code: str) -> str | None:
    """Only another language of ours is worth a word: a few words can look like many others."""
    language = load_language(code)
    others = [load_language(other) for other in LANGUAGES if other != code]
    if len(text.split()) < 3 or not any(is_plainly_in(text, other) for other in others):
        return None
    if (likeliest := likelier_language(text, code)) not in LANGUAGES:
        return None
    name = load_language(likeliest).name
    return f"this looks like {name}, not {language.name}. Did you mean -l {likeliest}?"


def _lacks_accents(text: str, code: str) -> str | None:
    language, words = load_language(code), re.findall(r"\w+", visible_text(text).lower())
    is_of_language = re.search(language.meanings.telltale, text.lower())
    if not (language.has_accents and is_of_language) or len(words) < _WORDS_TO_SHOW_ACCENTS:
        return None
    if sum(not word.isascii() for word in words) > len(words) / 50:
        return None
    return f"this looks like {language.name} without diacritics, which is analysed badly. Add them."


def _wrong_text(sample: list[str], language: str | None, is_tokenised: bool) -> str | None:
    lines = [line[:_SAMPLE_CHARACTERS] for line in sample]
    text = " ".join(lines)
    if is_misdecoded(lines):
        return "this looks like UTF-8 that was once read in another encoding. Decode it anew."
    for pattern, cause in _LEFTOVERS:
        if sum(bool(re.search(pattern, line)) for line in lines) > len(lines) / 20:
            return f"the text has {cause}."
    if (
        not is_tokenised
        and sum(line.rstrip().endswith(" .") for line in sample) >= _TOKENISED_LINES
    ):
        return "many lines end in ' .', so the text seems tokenised. Detokenise it first."
    return language and (wrong_language_of(text, language) or _lacks_accents(text, language))


class TextInspector:
    """Passes segments through. One inspector reports repairs once, however many files."""

    def __init__(self, language: str | None, is_tokenised: bool = False) -> None:
        """With no `language`, nothing will be analysed, and so nothing repaired."""
        self._language, self._is_tokenised = language, is_tokenised
        self._reports_repairs = language is not None

    def __call__(self, segments: Iterable[Segment], name: str) -> Iterator[Segment]:
        segments = iter(segments)
        sample = list(islice(segments, SAMPLE_LINES))
        lines = [segment.text for segment in sample if segment.is_raw]
        if suspicion := _wrong_text(lines, self._language, self._is_tokenised):
            warnings.warn(f"{display_name(name)}: {suspicion}", SemposWarning, stacklevel=2)
        for number, segment in enumerate(chain(sample, segments), 1):
            if self._reports_repairs and segment.is_raw and repair(segment.text) != segment.text:
                self._reports_repairs = False
                entry = segment.entry
                file, line = (entry.file or name, entry.line) if entry else (name, number)
                warnings.warn(
                    f"{display_name(file)}, line {line}: HTML escapes or misdecoded Windows "
                    "characters are repaired for analysis, here and wherever else they occur.",
                    SemposWarning,
                    stacklevel=2,
                )
            yield segment
