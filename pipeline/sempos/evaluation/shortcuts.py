"""In a menu's text, `_` or `&` marks the letter that is its key. It is no part of the word."""

from __future__ import annotations

import re
from dataclasses import replace

from msgspec import structs

from sempos.comparison.spelling import is_word
from sempos.data.examples import TestSet, Text
from sempos.languages import load_language

HIDDEN = "\u2060"
"""An invisible character stands in its place, so that all offsets hold."""
_MARKED = re.compile(r"(?<![\w&%$/.{@-])([^\W\d_]*)[_&]([^\W_]+)(?![\w;}(/=])")


def _has_shortcut(text: str, language: str) -> bool:
    marked = (
        _MARKED.findall(text) if text.count("_") + text.replace("&&", "").count("&") == 1 else []
    )
    return any(is_word("".join(parts).lower(), load_language(language)) for parts in marked)


def _hidden(text: Text, lines: set[int]) -> Text:
    segments = list(text.segments)
    for i in lines:
        if segments[i].is_raw:
            hidden = _MARKED.sub(rf"\1{HIDDEN}\2", segments[i].text, 1)
            segments[i] = structs.replace(segments[i], text=hidden)
    return replace(text, segments=segments)


def without_shortcuts(test_set: TestSet, language: str) -> TestSet:
    source, anchor = test_set.source, test_set.source or test_set.references[0]
    code = "en" if source and language == "cs" else "cs" if source else language
    if not (lines := {i for i, line in enumerate(anchor.lines) if _has_shortcut(line, code)}):
        return test_set
    return replace(
        test_set,
        references=[_hidden(text, lines) for text in test_set.references],
        systems=[_hidden(text, lines) for text in test_set.systems],
        source=source and _hidden(source, lines),
    )
