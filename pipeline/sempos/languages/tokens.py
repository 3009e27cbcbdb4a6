"""The form of a language's rules for tokens and sentences, and the rules that all share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

LETTER = r"[\p{L}\p{M}\p{N}]"
END = rf"(?!{LETTER})"
DOMAINS = "com|org|net|edu|gov|info|cz|sk|eu|uk|de|io|html?|pdf|docx?|xlsx?|jpe?g|png|txt"
ADDRESSES = (
    r"""(?:(?:https?|ftp)://|mailto:|www\.)[^\s<>"]*[^\s<>".,;:!?')\]]""",
    r"\w[\w.+-]{0,63}@\w(?:[\w.-]*\w)?",
    rf"(?:\w[\w-]{{0,63}}\.){{1,5}}(?:{DOMAINS}){END}",
)
HANDLE = regex.compile(r"[#@]\p{L}\w+")
EVERYDAY = (
    r"(?:^|(?<=\())-\d+(?:[.,]\d+)?(?![\w-])",
    rf"(?:^|(?<=\()){HANDLE.pattern}",
)
"""Negative numbers, hashtags and mentions, which the treebanks lack."""


class Token(NamedTuple):
    form: str
    space_after: bool
    words: tuple[str, ...] = ()
    """The syntactic words of a multiword token."""


@dataclass(frozen=True)
class TokenRules:
    patterns: Sequence[str]
    """What a token may be, inside a run with no space; the first that matches wins."""
    split_multiword: Callable[[str], tuple[str, ...]]
    titles: frozenset[str]
    """Lower-cased abbreviations whose period never ends a sentence."""
    final_abbreviations: frozenset[str] = frozenset()
    """Those whose period does, if a capital follows."""
    sentence_starters: frozenset[str] = frozenset()
    """Words that show a new sentence after a token that holds its own period."""
    before_cutting: Callable[[str], str] = str
    after_cutting: Callable[[list[Token], str], list[Token]] = lambda tokens, text: tokens
    ordinals_take_period: bool = False
    speaker_may_follow_question: bool = False
    """As in *"Why?" John asked*, where the capital starts no sentence."""
    sentences_need_capital: bool = False
    commas_group_digits: bool = False


def in_case_of(form: str, words: Sequence[str]) -> tuple[str, ...]:
    if form.isupper():
        return tuple(word.upper() for word in words)
    return (words[0].capitalize() if form[0].isupper() else words[0], *words[1:])
