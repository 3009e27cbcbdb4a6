"""Runs a model's networks. Each line is encoded alone, and each pair matched alone.

Hence no result depends on what else is in the batch.
"""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.judge.encoder.bands import bands
from sempos.judge.encoder.pieces import END, START, Pieces, Vocabulary
from sempos.weights.loading import load_network

ERROR_KINDS = (
    *("wrong-word", "style", "grammar", "spelling", "name", "untranslated", "tense", "roles"),
    *("pronoun", "addition", "number", "negation"),
)
OUTPUTS = ("cost", "error", "major", "fatal", "anchor cost", "anchor fatal", *ERROR_KINDS)
"""For a word of the hypothesis: its cost, and the log-odds that it is marked as an error, as a
major one, and that it changes the meaning. For an anchor's word: the first and the last of those.
Then, for a word that is an error, the log-odds of each kind."""
COST, ERROR, MAJOR, FATAL, ANCHOR_COST, ANCHOR_FATAL, FIRST_KIND = range(7)
KEYS, VALUE, HIDDEN = 3, 128, 48
_REMEMBERED_WORDS = 20_000


class Encoded(NamedTuple):
    pieces: Pieces
    vectors: Array
    """For each word, `KEYS` vectors of length 1 to match by, then `VALUE` numbers to compare."""


class Found(NamedTuple):
    """What each word of a line found in another line."""

    as_other: Array
    as_source: Array
    across: Array
    """What the reader takes in, if that line is the other translation, if it is the source beside
    that, or if one of the two lines is the source and there is no other."""
    likeness: Array
    """The best cosine at each of the `KEYS` levels."""


class Network:
    def __init__(self, folder: Path) -> None:
        self.vocabulary = Vocabulary(folder)
        self._network = cache(lambda name: load_network(folder / f"{name}.onnx"))
        self._recent: OrderedDict[str, Encoded] = OrderedDict()
        self._recent_words = 0
        self._lock = threading.Lock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._lock.acquire,
                after_in_parent=self._lock.release,
                after_in_child=self._lock.release,
            )

    def _encode_window(self, words: list[tuple[int, ...]]) -> Array:
        pieces = [START, *(piece for word in words for piece in word), END]
        pooling = np.zeros((len(words), len(pieces)), dtype=np.float32)
        owners = np.repeat(np.arange(len(words)), list(map(len, words)))
        pooling[owners, np.arange(1, len(pieces) - 1)] = 1
        inputs = {"embedded": self.vocabulary.embed(pieces), "pooling": pooling}
        return np.asarray(self._network("encoder").run(None, inputs)[0])

    def encode(self, text: str) -> Encoded:
        """`text` is plain, with single spaces. The latest lines are remembered."""
        with self._lock:
            if text not in self._recent:
                pieces = self.vocabulary.cut(text)
                windows = list(map(self._encode_window, pieces.windows()))
                self._recent[text] = Encoded(pieces, np.concatenate(windows or [np.empty((0, 0))]))
                self._recent_words += len(pieces.words)
            self._recent.move_to_end(text)
            while self._recent_words > _REMEMBERED_WORDS and len(self._recent) > 1:
                self._recent_words -= len(self._recent.popitem(last=False)[1].vectors)
            return self._recent[text]

    def match(self, encoded: Encoded, other: Encoded) -> Found:
        """Both must have words."""
        parts = []
        for seen, kept, against in bands(encoded.pieces.words, other.pieces.words):
            inputs = {"own": encoded.vectors[None, seen], "other": other.vectors[None, against]}
            parts.append([values[0, kept] for values in self._network("matcher").run(None, inputs)])
        return Found(*map(np.concatenate, zip(*parts, strict=True)))

    def read(self, summed: Array) -> tuple[Array, Array]:
        """Each word's `OUTPUTS`, and the `HIDDEN` numbers that they come from."""
        outputs, hidden = self._network("reader").run(None, {"summed": summed})
        return outputs, hidden
