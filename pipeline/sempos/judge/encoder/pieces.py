"""Plain text as the encoder's pieces, grouped into words. Training and scoring share this file."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sempos.common.caching import word_cache

START, END = 1, 2
"""The pieces that open and close a window."""
WINDOW = 120
"""The most pieces that are encoded together."""
LEVELS = np.array([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733], dtype=np.float32)
LEVELS = np.concatenate([-LEVELS[::-1], LEVELS])
"""The 16 values that best stand for a normal distribution; an embedding has 4 bits a number."""
_PAIRS_OF_LEVELS = np.stack([LEVELS.repeat(16), np.tile(LEVELS, 16)], -1)
_STOPS = ".!?。"
_MAX_WORD_PIECES, _LONGEST_REMEMBERED = 16, 20
_FIRST_IDEOGRAPH = "\u2e80"


@dataclass
class Pieces:
    words: list[tuple[int, ...]] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Where each word stands in the text."""
    stops: set[int] = field(default_factory=set)
    """The words that may start a sentence."""

    def windows(self) -> list[list[tuple[int, ...]]]:
        """The words in runs of even size, cut between sentences where possible."""
        before = np.cumsum([0, *map(len, self.words)])
        windows, start = [], 0
        while (left := before[-1] - before[start]) > WINDOW:
            ideal = before[start] + left / math.ceil(left / WINDOW)
            last = int(before.searchsorted(before[start] + WINDOW, "right")) - 1
            ends = range(start + 1, last + 1)
            end = min(ends, key=lambda i: abs(before[i] - ideal) - 40 * (i in self.stops))
            windows.append(self.words[start:end])
            start = end
        return [*windows, self.words[start:]] if self.words else []


def _continues_word(before: str, piece: str) -> bool:
    if not before or not piece:
        return not before
    return (before[-1] + piece[0]).isalnum() and max(before[-1], piece[0]) < _FIRST_IDEOGRAPH


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._processor = SentencePieceProcessor(model_proto=(folder / "pieces.model").read_bytes())
        self._codes = np.load(folder / "embeddings.npy", mmap_mode="r").view(np.ndarray)
        self._scales = np.load(folder / "scales.npy").astype(np.float32)
        self._cut_chunk = word_cache(self._words_of)

    def __len__(self) -> int:
        return len(self._scales)

    def _words_of(self, chunk: str) -> list[tuple[tuple[int, ...], int]]:
        """The pieces and the length of each word of a run of characters with no space."""
        words: list[tuple[tuple[int, ...], str]] = []
        for piece in self._processor.encode(chunk, out_type=str):
            number, text = self._processor.piece_to_id(piece), piece.lstrip("▁")
            if (
                words
                and _continues_word(words[-1][1], text)
                and len(words[-1][0]) < _MAX_WORD_PIECES
            ):
                words[-1] = (*words[-1][0], number), words[-1][1] + text
            else:
                words.append(((number,), text))
        return [(pieces, len(text)) for pieces, text in words]

    def cut(self, text: str) -> Pieces:
        """`text` is plain, with single spaces."""
        cut, position = Pieces(), 0
        for chunk in text.split(" "):
            start, limit = position, position + len(chunk)
            # A line of Chinese is one chunk, and not worth remembering.
            words_of = self._cut_chunk if len(chunk) <= _LONGEST_REMEMBERED else self._words_of
            for pieces, length in words_of(chunk):
                end = min(start + length, limit)
                cut.words.append(pieces)
                cut.spans.append((min(start, limit - 1), end))
                if text[end - 1] in _STOPS:
                    cut.stops.add(len(cut.words))
                start = end
            position = limit + 1
        return cut

    def embed(self, pieces: list[int]) -> NDArray[np.float32]:
        values = _PAIRS_OF_LEVELS.take(self._codes[pieces], axis=0).reshape(len(pieces), -1)
        return np.asarray(values * self._scales[pieces, None])
