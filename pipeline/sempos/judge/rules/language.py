"""A line in another language than it should be, or in none."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import filterfalse
from statistics import fmean

import regex

from sempos.common.constants import LANGUAGES
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import WORD, forms_of
from sempos.data.findings import Kind
from sempos.judge.checks.plurals import has_plural_forms
from sempos.judge.details import Detail
from sempos.judge.suspects import Suspect, whole
from sempos.languages import load_language
from sempos.languages.detection import is_plainly_in, likelier_language

_NOT_LATIN = regex.compile(r"\P{Latin}")
_IN_NO_LANGUAGE = re.compile(r"[@#/\\<>{}_=]|^--|\w\.\w|([aeiouy])\1\1")
_FOREIGN_LETTER = re.compile("[ľĺŕôäłąęćśźżőű]")
"""Those of Czech's neighbours, whose short words may look like its own."""
_MOSTLY_KNOWN = 0.7
_ENOUGH_WORDS = 10
_FEW_WORDS = 3
"""Fewer words than this that are left as they were are `untranslated`, if they are wrong at all."""


def _plain_words(line: Line) -> list[str]:
    """Those that are in some language: no address, no markup, and no drawn-out cry."""
    return WORD.findall(" ".join(filterfalse(_IN_NO_LANGUAGE.search, line.prose.split())))


def _telling_words(line: Line, reference: Line | None) -> list[str]:
    """Those that show the line's language. Names, which stand in any, have capitals."""
    words = _plain_words(line)
    known = reference.prepared(forms_of) if reference else set()
    new = [word for word in words if word.lower() not in known]
    if sum(map(len, new)) <= 0.3 * sum(map(len, words)):
        return []
    if len(_NOT_LATIN.findall("".join(new))) >= 2 or line.plain.isupper():
        return [word.lower() for word in words]
    return [word.lower() for i, word in enumerate(words) if not i or not word[0].isupper()]


def _has_foreign_telltale(text: str, line: Line) -> bool:
    others = (load_language(code) for code in LANGUAGES if code != line.language.code)
    return any(re.search(other.meanings.telltale, text) for other in others)


def _is_foreign(words: list[str], unknown_share: float, line: Line) -> bool:
    """The word list knows the commonest English words too, from names and quotations."""
    text = " ".join(words)
    if unknown_share > 1 - _MOSTLY_KNOWN and line.language.proofreading:
        return len(words) >= _FEW_WORDS or bool(_NOT_LATIN.search("".join(words)))
    if unknown_share == 1:
        return True
    is_in_doubt = unknown_share > 1 - _MOSTLY_KNOWN or _has_foreign_telltale(text, line)
    return is_in_doubt and likelier_language(text, line.language.code) is not None


def _only_borrows(words: list[str], line: Line, source: Line | None) -> bool:
    """Its foreign words are the source's terms, and the words around them are its own."""
    if not source:
        return False
    own = [word for word in words if word not in source.prepared(forms_of)]
    if len(own) < max(2, len(words) / 3) or _has_foreign_telltale(" ".join(own), line):
        return False
    return all(is_word(word, line.language) for word in own)


def wrong_language(comparison: Comparison) -> Iterator[Suspect]:
    line, source = comparison.hypothesis, comparison.source
    # A plural message has English keywords.
    if not line.has_language or any(map(has_plural_forms, comparison.anchors)):
        return
    is_copy = source is not None and line.plain == source.plain
    is_plain = is_plainly_in(line.plain, line.language) and not _FOREIGN_LETTER.search(line.prose)
    if is_plain and not is_copy:
        return
    if not (words := _telling_words(line, comparison.reference)):
        return
    unknown_share = fmean(not is_word(word, line.language) for word in words)
    # A script with no spaces has few words.
    if is_copy and (len(words) >= _FEW_WORDS or _NOT_LATIN.search("".join(words))):
        detail, message = Detail.COPY, "the line is a copy of the source"
    elif is_copy or _only_borrows(words, line, source):
        return
    elif _is_foreign(words, unknown_share, line):
        detail, message = Detail.PLAIN, f"the line is not in {line.language.name}"
    else:
        return
    yield Suspect(
        kind=Kind.WRONG_LANGUAGE,
        detail=detail,
        message=message,
        span=whole(line),
        strength=unknown_share * min(len(words), _ENOUGH_WORDS),
        extent=1.0,
    )
