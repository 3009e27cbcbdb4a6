"""English tokens and sentences, as its UD treebanks cut them."""

from __future__ import annotations

import re
from itertools import pairwise

from sempos.languages.tokens import ADDRESSES, DOMAINS, END, EVERYDAY, LETTER, Token, TokenRules

_TITLES = frozenset(
    """mr mrs ms messrs dr drs prof rev hon gen sen rep gov lt col sgt capt cpl maj adm st mt ft
    vs cf e.g i.e approx vol pp figs eq""".split()
)
_WITH_PERIOD = _TITLES | frozenset(
    """jan feb apr aug sep sept oct nov dec tue tues thu thurs fri inc corp co ltd bros jr sr ph.d
    etc al ave blvd rd dept univ ext calif fla""".split()
)
_ABBREVIATIONS = "|".join(map(re.escape, sorted(_WITH_PERIOD)))
_STARTERS = frozenset(
    """The He She It They We This That But However In There If Then You Please After When What So
    And Our My These Later Those Your His Her Its Their Nobody Nothing Everyone Everybody Everything
    Someone Something Why How Where Who Now Here Before As At On For Do Did Let""".split()
)
_PREFIXES = (
    "e|x|anti|arch|bi|co|counter|cross|de|eco|ex|extra|inter|intra|macro|mega|micro|mid|mini|mis|"
    "multi|neo|non|over|pan|para|post|pre|pro|pseudo|quasi|re|semi|sub|super|tri|ultra|un|uni|vice"
)
_PATTERNS = (
    *ADDRESSES,
    *EVERYDAY,
    rf"(?:{_ABBREVIATIONS})\.(?![.]{{2}}|\p{{Ll}}{{3}})",
    rf"(?:\p{{L}}\.){{2,}}(?![.]{{2}})|(?:\p{{L}}\.)+\p{{L}}{END}",
    r"(?-i:\p{Lu})\.$",
    rf"(?-i:[a-z]{{2,20}}(?:\.[a-z]{{2,20}}){{2,}}){END}|^\.(?:{DOMAINS}){END}",
    rf"(?:(?:1-)?\d{{3}}-)?\d{{3}}-\d{{4}}{END}|\d{{4}}-\d\d-\d\d{END}|\d{{5}}-\d{{4}}{END}",
    r"\d+(?:[.,:]\d+)*(?=(?:[ap]m|[kmc]?m|k|[mk]?g|[gmk]b|bn|lbs?|ft|oz|mph|hrs?|mins?)\b)",
    rf"\d+(?:[.,:/]\d+)+{LETTER}*|^\.\d+|^'\d\ds?{END}",
    rf"(?:'(?:s|m|re|ve|ll|d|t|em)|w/o|b/c|n/a|s/he){END}|^w/",
    # A word that the speaker broke off.
    r"^(?-i:\p{Ll}{1,3}|\p{Lu}\p{Ll}?)-$",
    rf"(?:\p{{L}}{{1,3}}&\p{{L}}{{1,2}}|(?:wi|hi|sci|lo)-fi|t-shirts?){END}",
    rf"(?:(?:{_PREFIXES})-(?=\p{{L}}))*{LETTER}+(?:['`_]{LETTER}+)*",
    r"^[:;=]-?[()dp]+$|[:;]-?[()]$|\^_\^",
    r"[.!?]{2,}|``|''|@-@|([-*=_+~<>$#])\1+",
    r"\X",
)
_CLITIC = re.compile(r"(.+?)(n't|['`](?:s|m|re|ve|ll|d))", re.IGNORECASE)
_MOSES_NEGATION = re.compile(r"(?<=\wn) ?' ?t\b", re.IGNORECASE)
_BEFORE_NUMBERS = frozenset(["no", "nos", "p", "c", "ca", "fig", "art"])
_WITHOUT_APOSTROPHE = {"its": 2, "your": 3}
"""Possessives that stand for *it's* and *you're*, and where the clitic starts."""
_NEVER_OWNED = frozenset("a an the not been going gonna just so too like all about my our".split())
_NUMBERED = re.compile(r"[A-Za-z]\. ?\d")
_POSSESSIVE = re.compile(r"ts |our ")
_OPENING_QUOTE = re.compile(r"(?:^|[\s(\"])'\w")


def _split_clitics(form: str) -> tuple[str, ...]:
    if form.isalpha() or not (match := _CLITIC.fullmatch(form)):
        return ()
    # Twice at most, as in "shouldn't've".
    inner = _CLITIC.fullmatch(match[1])
    return (*(inner.groups() if inner else [match[1]]), match[2])


def _join_negations(text: str) -> str:
    """Moses writes *don 't*."""
    if "'" not in text:
        return text
    return _MOSES_NEGATION.sub(lambda match: match[0].replace(" ", ""), text)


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


def _join_numbering_abbreviations(tokens: list[Token]) -> None:
    """As in *No. 5*; without the number, each is a word or a letter."""
    for i in reversed(range(len(tokens) - 2)):
        word, period, number = tokens[i : i + 3]
        is_attached = period.form == "." and not word.space_after
        if is_attached and number.form[0].isdigit() and word.form.lower() in _BEFORE_NUMBERS:
            tokens[i : i + 2] = [Token(f"{word.form}.", period.space_after)]


def _split_false_possessives(tokens: list[Token]) -> None:
    for i, (token, following) in enumerate(pairwise(tokens)):
        cut = _WITHOUT_APOSTROPHE.get(token.form.lower())
        if cut and following.form in _NEVER_OWNED and following.space_after:
            tokens[i] = token._replace(words=(token.form[:cut], token.form[cut:]))


def _mend_tokens(tokens: list[Token], text: str) -> list[Token]:
    if _NUMBERED.search(text):
        _join_numbering_abbreviations(tokens)
    if _POSSESSIVE.search(text):
        _split_false_possessives(tokens)
    if "'" in text and not _OPENING_QUOTE.search(text):
        tokens = _join_plural_possessives(tokens)
    last = tokens[-1].form
    if last[-1] == "." and last[0].isalpha():
        # The period of a last abbreviation also ends the sentence, and UD gives it to that.
        tokens[-1:] = [Token(last[:-1], False), Token(".", True)]
    return tokens


TOKENS = TokenRules(
    _PATTERNS,
    _split_clitics,
    _TITLES,
    sentence_starters=_STARTERS,
    before_cutting=_join_negations,
    after_cutting=_mend_tokens,
    speaker_may_follow_question=True,
    commas_group_digits=True,
)
