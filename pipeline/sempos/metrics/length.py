"""The length ratio, shown beside scores because recall alone lets padding go free."""

from __future__ import annotations

import re

import numpy as np

from sempos.metrics.base import Array, Metric, Streams, ratio
from sempos.plain_text import plain_text, visible_text

_WORD = re.compile(r"\w+")


def _lengths(streams: Streams) -> Array:
    return np.array(
        [
            [len(_WORD.findall(plain_text(visible_text(s.text)))) for s in stream]
            for stream in streams
        ]
    )


class LengthRatio(Metric):
    """Words of the hypothesis over the mean of the references'; tokenisation does not move it."""

    name, width = "length", 2

    @property
    def settings(self) -> str:
        return ""

    def count(self, systems: Streams, references: Streams) -> Array:
        lengths = _lengths(references)
        mean = ratio(lengths.sum(0), (lengths > 0).sum(0))
        return np.stack(np.broadcast_arrays(_lengths(systems), mean), -1)

    def score(self, totals: Array) -> Array:
        return ratio(totals[..., 0], totals[..., 1])
