"""The encoder's log-odds that each word is wrong."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.judge.encoder.network import ANCHOR_FATAL, ERROR, FATAL
from sempos.judge.encoder.readings import Readings, Words

NEVER = -12.0
"""As log-odds."""
_CONTEXT = 12


class ErrorLogits(NamedTuple):
    words: Words
    error: Array
    """That a reader would mark the word."""
    fatal: Array
    """That it changes the meaning or, in an anchor, that its meaning is lost."""
    is_copied: Array
    """Whether the other line has it too: among the same neighbours, or as markup. The network
    doubts every word a little, which would drown one change in a long line."""


def _contexts(words: Words) -> list[tuple[str, ...]]:
    edge = [""] * _CONTEXT
    texts = [*edge, *words.texts, *edge]
    return [tuple(texts[i : i + 2 * _CONTEXT + 1]) for i in range(len(words))]


def _of_side(
    words: Words, other: Words, error: Array, fatal: Array, is_copied: Array
) -> ErrorLogits:
    """Only the check of markup looks into a protected span."""
    is_trusted = is_copied.copy()
    for piece in words.line.protected:
        inside = words.within(words.line.given_span(piece.span))
        is_trusted[inside] = True
        is_copied[inside] |= piece.text in other.line.plain
    error, fatal = np.where(is_trusted, NEVER, error), np.where(is_trusted, NEVER, fatal)
    return ErrorLogits(words, error, fatal, is_copied)


def error_logits(readings: Readings, has_reference: bool) -> tuple[ErrorLogits, ErrorLogits]:
    """Of the hypothesis, and of its anchor."""
    hypothesis, anchor, _ = readings
    sides = hypothesis.words, anchor.words
    copied = [np.zeros(len(words), bool) for words in sides]
    if has_reference and min(map(len, sides)) > _CONTEXT:
        contexts = list(map(_contexts, sides))
        shared = set(contexts[0]).intersection(contexts[1])
        copied = [np.array([context in shared for context in side]) for side in contexts]
    return (
        _of_side(*sides, hypothesis.outputs[:, ERROR], hypothesis.outputs[:, FATAL], copied[0]),
        _of_side(*sides[::-1], np.array(NEVER), anchor.outputs[:, ANCHOR_FATAL], copied[1]),
    )
