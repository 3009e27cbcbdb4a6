"""The length ratio, shown beside scores because recall alone lets padding go free."""

from __future__ import annotations

import re

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.data.examples import Text
from sempos.metrics.base import Metric, Needs

_WORD = re.compile(r"\w+")


def count_words(line: Line) -> int:
    return len(_WORD.findall(line.plain))


class LengthRatio(Metric):
    """Words of the hypothesis over the mean of the references'; tokenisation does not move it."""

    name, width, needs = "length", 2, Needs.NOTHING

    @property
    def settings(self) -> str:
        return ""

    def count(self, batch: Batch) -> Array:
        lengths = np.array([list(map(count_words, e.translations)) for e in batch.examples]).T
        wanted = np.array([list(map(count_words, e.references)) for e in batch.examples]).T
        mean = ratio(wanted.sum(0), (wanted > 0).sum(0))
        return np.stack(np.broadcast_arrays(lengths, mean), -1)

    def score(self, totals: Array) -> Array:
        return ratio(totals[..., 0], totals[..., 1])


def words_by_line(text: Text) -> list[int]:
    return [count_words(Line(segment)) for segment in text.segments]
