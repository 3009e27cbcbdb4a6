"""Cuts a line into tokens, by its language's rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import regex

from sempos.common.caching import word_cache
from sempos.languages.tokens import Token, TokenRules, in_case_of


class Tokeniser:
    def __init__(self, rules: TokenRules, multiwords: Mapping[str, Sequence[str]]) -> None:
        """`multiwords` maps lower-cased tokens that follow no rule to their words."""
        self._rules, self._multiwords = rules, multiwords
        self._pattern = regex.compile("|".join(rules.patterns), regex.IGNORECASE)
        self._cut = word_cache(self._cut_chunk)

    def __call__(self, text: str) -> list[Token]:
        text = self._rules.before_cutting(text)
        tokens: list[Token] = []
        for chunk in text.split():
            tokens += self._cut(chunk)
        return self._rules.after_cutting(tokens, text) if tokens else tokens

    def _cut_chunk(self, chunk: str) -> tuple[Token, ...]:
        forms = [chunk] if chunk.isalpha() else [m[0] for m in self._pattern.finditer(chunk)]
        last = len(forms) - 1
        return tuple([Token(form, i == last, self._words(form)) for i, form in enumerate(forms)])

    def _words(self, form: str) -> tuple[str, ...]:
        if listed := self._multiwords.get(form.lower()):
            return in_case_of(form, listed)
        return self._rules.split_multiword(form)
