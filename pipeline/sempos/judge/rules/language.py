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
from sempos.judge.suspects import Suspect, whole
from sempos.languages import load_language
from sempos.languages.detection import is_plainly_in, likelier_language

_NOT_LATIN = regex.compile(r"\P{Latin}")
_IN_NO_LANGUAGE = re.compile(r"[@#/\\<>{}_]|\w\.\w|([aeiouy])\1\1")
_FOREIGN_LETTER = re.compile("[ľĺŕôäłąęćśźżőű]")
"""Those of Czech's neighbours, whose short words may look like its own."""
_CODE = re.compile(r"[=_\\]|(?<!\w)--?[a-z]|\w\.[a-z]+\.\w")
_MOSTLY_KNOWN = 0.8
_FEW_WORDS = 5
"""Among fewer, one unknown word does not make a line foreign."""


def _plain_words(line: Line) -> list[str]:
    """Those that are in some language: no address, no markup, and no drawn-out cry."""
    return WORD.findall(" ".join(filterfalse(_IN_NO_LANGUAGE.search, line.prose.split())))


def foreign_text(line: Line, reference: Line | None) -> str:
    """The words to tell the language by, if nothing shows at a glance that it is the right one."""
    has_foreign_letters = _FOREIGN_LETTER.search(line.prose)
    if is_plainly_in(line.plain, line.language) and not has_foreign_letters:
        return ""
    known = reference.prepared(forms_of) if reference else set()
    words = _plain_words(line)
    new = [word for word in words if word.lower() not in known]
    # Names, which stand in any language, have capitals.
    telling = [word for word in new if not word[0].isupper()]
    enough = (
        len(telling) >= min(2, max(1, len(words))) or len(_NOT_LATIN.findall("".join(new))) >= 2
    )
    return " ".join(words) if enough and sum(map(len, new)) > 0.3 * sum(map(len, words)) else ""


def known_share(text: str, line: Line) -> float:
    return fmean(is_word(word, line.language) for word in text.lower().split())


def _needs_translating(source: Line, reference: Line | None, foreign: str) -> bool:
    if reference is None:
        return len(foreign.split()) > 3
    forms = {word.lower() for word in _plain_words(source)}
    return bool(foreign or (forms and forms.isdisjoint(reference.prepared(forms_of))))


def _has_foreign_telltale(text: str, line: Line) -> bool:
    others = (load_language(code) for code in LANGUAGES if code != line.language.code)
    return any(re.search(other.meanings.telltale, text.lower()) for other in others)


def _is_foreign(text: str, line: Line, reference: Line | None) -> bool:
    share, words = known_share(text, line), len(text.split())
    looks_known = share > _MOSTLY_KNOWN or (words < _FEW_WORDS and share > 0.5)
    # The Czech lemmas include the commonest English words, from names and quotations.
    if looks_known and not _has_foreign_telltale(text, line):
        return False
    if share == 0 and reference and known_share(" ".join(forms_of(reference)) or text, line) > 0.5:
        return True
    return likelier_language(text, line.language.code) is not None


def _is_prose(text: str) -> bool:
    """Commands and lists of names stay as they are, and are in no language."""
    words = text.split()
    if _NOT_LATIN.search("".join(words)):
        return True
    return sum(word.islower() for word in words) >= _FEW_WORDS - 1 and len(words) >= _FEW_WORDS


def wrong_language(comparison: Comparison) -> Iterator[Suspect]:
    line, reference, source = comparison.translation, comparison.reference, comparison.source
    text = foreign_text(line, reference)
    if source and line.plain == source.plain and _needs_translating(source, reference, text):
        rule, message = "wrong-language:copy", "the line is a copy of the source"
    elif text and _is_foreign(text, line, reference):
        rule, message = "wrong-language:other", f"the line is not in {line.language.name}"
    else:
        return
    has_code = line.protected or _CODE.search(line.plain)
    # Words that the source has too may be names, whatever their case.
    original = source.prepared(forms_of) if source and line.plain != source.plain else set()
    own_words = " ".join(word for word in text.split() if word.lower() not in original)
    is_sure = bool(reference) or (_is_prose(own_words) and not has_code)
    rule = "wrong-language" if is_sure else rule
    yield Suspect(
        rule, whole(line), None, message, is_sure=is_sure, strength=len(text.split()), extent=1.0
    )
