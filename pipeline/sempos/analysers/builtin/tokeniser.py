"""Tokens as the UD treebanks of Czech and English cut them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from sempos.analysers.builtin.abbreviations import ENGLISH_WITH_PERIOD
from sempos.constants import WORD_CACHE


class Token(NamedTuple):
    form: str
    space_after: bool
    words: tuple[str, ...] = ()
    """The syntactic words of a multiword token."""


_LETTER = r"[\p{L}\p{M}\p{N}]"
_END = rf"(?!{_LETTER})"
_DOMAINS = "com|org|net|edu|gov|info|cz|sk|eu|uk|de|io|html?|pdf|docx?|xlsx?|jpe?g|png|txt"
_ADDRESSES = [
    r"""(?:(?:https?|ftp)://|mailto:|www\.)[^\s<>"]*[^\s<>".,;:!?')\]]""",
    r"\w[\w.+-]{0,63}@\w(?:[\w.-]*\w)?",
    rf"(?:\w[\w-]{{0,63}}\.){{1,5}}(?:{_DOMAINS}){_END}",
]
_ENGLISH_PREFIXES = (
    "e|x|anti|arch|bi|co|counter|cross|de|eco|ex|extra|inter|intra|macro|mega|micro|mid|mini|mis|"
    "multi|neo|non|over|pan|para|post|pre|pro|pseudo|quasi|re|semi|sub|super|tri|ultra|un|uni|vice"
)
_ABBREVIATIONS = "|".join(map(re.escape, sorted(ENGLISH_WITH_PERIOD)))
_PATTERNS = {
    "cs": [
        *_ADDRESSES,
        rf"\d+(?:[.,]\d+)+{_END}",
        rf"{_LETTER}+(?:'\p{{L}}+)?",
        r"^,,(?=\w)|``|''|--+|@-@",
        r"\X",
    ],
    "en": [
        *_ADDRESSES,
        rf"(?:{_ABBREVIATIONS})\.(?![.]{{2}}|\p{{Ll}}{{3}})",
        rf"(?:\p{{L}}\.){{2,}}(?![.]{{2}})|(?:\p{{L}}\.)+\p{{L}}{_END}",
        r"(?-i:\p{Lu})\.$",
        rf"(?-i:[a-z]{{2,20}}(?:\.[a-z]{{2,20}}){{2,}}){_END}|^\.(?:{_DOMAINS}){_END}",
        rf"(?:(?:1-)?\d{{3}}-)?\d{{3}}-\d{{4}}{_END}|\d{{4}}-\d\d-\d\d{_END}|\d{{5}}-\d{{4}}{_END}",
        r"\d+(?:[.,:]\d+)*(?=(?:[ap]m|[kmc]?m|k|[mk]?g|[gmk]b|bn|lbs?|ft|oz|mph|hrs?|mins?)\b)",
        rf"\d+(?:[.,:/]\d+)+{_LETTER}*|^\.\d+|^'\d\ds?{_END}",
        rf"(?:'(?:s|m|re|ve|ll|d|t|em)|w/o|b/c|n/a|s/he){_END}|^w/",
        rf"^[#@]\p{{L}}\w+|\p{{L}}{{1,3}}&\p{{L}}{{1,2}}{_END}",
        rf"(?:(?:{_ENGLISH_PREFIXES})-(?=\p{{L}}))*{_LETTER}+(?:['`_]{_LETTER}+)*",
        r"^[:;=]-?[()dp]+$|[:;]-?[()]$|\^_\^",
        r"[.!?]{2,}|``|''|@-@|([-*=_+~<>$#])\1+",
        r"\X",
    ],
}
_CLITIC = re.compile(r"(.+?)(n't|['`](?:s|m|re|ve|ll|d))", re.IGNORECASE)
_CZECH_CONDITIONAL = re.compile(r"(a|kdy)(by(?:ch|s|chom|ste)?)", re.IGNORECASE)
_MOSES_NEGATION = re.compile(r"(?<=\wn) ?' ?t\b", re.IGNORECASE)
_OPENING_QUOTE = re.compile(r"(?:^|[\s(\"])'\w")


class Tokeniser:
    def __init__(self, language: str, multiwords: Mapping[str, Sequence[str]]) -> None:
        """`multiwords` maps lower-cased tokens that follow no rule to their words."""
        self._english = language == "en"
        self._pattern = regex.compile("|".join(_PATTERNS[language]), regex.IGNORECASE)
        self._multiwords = multiwords
        self._cut = lru_cache(maxsize=WORD_CACHE)(self._cut_chunk)

    def __call__(self, text: str) -> list[Token]:
        has_apostrophe = self._english and "'" in text
        if has_apostrophe:
            text = _MOSES_NEGATION.sub(lambda match: match[0].replace(" ", ""), text)
        tokens: list[Token] = []
        for chunk in text.split():
            tokens += self._cut(chunk)
        if not self._english or not tokens:
            return tokens
        if has_apostrophe and not _OPENING_QUOTE.search(text):
            tokens = _join_plural_possessives(tokens)
        last = tokens[-1].form
        if last[-1] == "." and last[0].isalpha():
            # The period of a last abbreviation also ends the sentence, and UD gives it to that.
            tokens[-1:] = [Token(last[:-1], False), Token(".", True)]
        return tokens

    def _cut_chunk(self, chunk: str) -> tuple[Token, ...]:
        forms = [chunk] if chunk.isalpha() else [m[0] for m in self._pattern.finditer(chunk)]
        last = len(forms) - 1
        return tuple([Token(form, i == last, self._words(form)) for i, form in enumerate(forms)])

    def _words(self, form: str) -> tuple[str, ...]:
        if listed := self._multiwords.get(form.lower()):
            return _in_case_of(form, listed)
        if not self._english:
            if match := _CZECH_CONDITIONAL.fullmatch(form):
                first = "aby" if len(match[1]) == 1 else "když"
                return _in_case_of(form, (first, match[2].lower()))
        elif not form.isalpha() and (match := _CLITIC.fullmatch(form)):
            # Twice at most, as in "shouldn't've".
            inner = _CLITIC.fullmatch(match[1])
            return (*(inner.groups() if inner else [match[1]]), match[2])
        return ()


def _in_case_of(form: str, words: Sequence[str]) -> tuple[str, ...]:
    if form.isupper():
        return tuple(word.upper() for word in words)
    return (words[0].capitalize() if form[0].isupper() else words[0], *words[1:])


def _join_plural_possessives(tokens: list[Token]) -> list[Token]:
    joined = tokens[:1]
    for token in tokens[1:]:
        before = joined[-1]
        if (
            token.form == "'"
            and not before.space_after
            and before.form[-1] in "sS"
            and not before.words
        ):
            joined[-1] = Token(before.form + "'", token.space_after, (before.form, "'"))
        else:
            joined.append(token)
    return joined
