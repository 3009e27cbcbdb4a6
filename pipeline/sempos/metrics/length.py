"""The length ratio, shown beside scores because recall alone lets padding go free."""

from __future__ import annotations

import re

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.metrics.base import Metric, Needs

_WORD = re.compile(r"[\u2e80-\u9fff]{1,2}|[^\W\u2e80-\u9fff]+")


_BLANK = Line(Segment(""))


def count_words(line: Line) -> int:
    return len(_WORD.findall(line.plain))


class LengthRatio(Metric):
    """Words of the hypothesis over the mean of the references', or else over the source's."""

    name, width, needs, needs_reference = "length", 2, Needs.NOTHING, False

    @property
    def settings(self) -> str:
        return ""

    def count(self, batch: Batch) -> Array:
        lengths = np.array([list(map(count_words, e.translations)) for e in batch.examples]).T
        reference_lengths = np.array(
            [list(map(count_words, e.references or [e.source or _BLANK])) for e in batch.examples]
        ).T
        mean = ratio(reference_lengths.sum(0), (reference_lengths > 0).sum(0))
        return np.stack(np.broadcast_arrays(lengths, mean), -1)

    def score(self, totals: Array) -> Array:
        return ratio(totals[..., 0], totals[..., 1])


def words_by_line(text: Text) -> list[int]:
    return [count_words(Line(segment)) for segment in text.segments]
