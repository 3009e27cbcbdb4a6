"""How much the encoder doubts each word."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.judge.encoder.network import ERROR, FATAL, REFERENCE_FATAL
from sempos.judge.encoder.readings import Readings, Words

NEVER = -12.0
"""As log-odds."""
_CONTEXT = 12


class Doubts(NamedTuple):
    words: Words
    error: Array
    """The log-odds that people would mark the word."""
    fatal: Array
    """The log-odds that it changes the meaning or, in an anchor, that its meaning is lost."""
    is_copied: Array
    """Whether both lines have it among the same neighbours. The network doubts every word a
    little, which would drown one change in a long line."""


def _contexts(words: Words) -> list[tuple[str, ...]]:
    edge = [""] * _CONTEXT
    texts = [*edge, *words.texts, *edge]
    return [tuple(texts[i : i + 2 * _CONTEXT + 1]) for i in range(len(words))]


def _of_side(words: Words, error: Array, fatal: Array, is_copied: Array) -> Doubts:
    """Only the rule for markup looks into a protected span."""
    is_trusted = is_copied.copy()
    for piece in words.line.protected:
        is_trusted[words.within(words.line.given_span(piece.span))] = True
    return Doubts(
        words, np.where(is_trusted, NEVER, error), np.where(is_trusted, NEVER, fatal), is_copied
    )


def doubts_of(readings: Readings, has_reference: bool) -> tuple[Doubts, Doubts]:
    said, wanted, _ = readings
    contexts = _contexts(said.words), _contexts(wanted.words)
    shared = set(contexts[0]).intersection(contexts[1]) if has_reference else set()
    copied = [np.array([context in shared for context in side]) for side in contexts]
    return (
        _of_side(said.words, said.outputs[:, ERROR], said.outputs[:, FATAL], copied[0]),
        _of_side(wanted.words, np.array(NEVER), wanted.outputs[:, REFERENCE_FATAL], copied[1]),
    )
