"""Gets every metric's counts for all lines, analysing each batch once and keeping no trees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from sempos.metrics.base import Array, Metric
from sempos.runner.annotator import Annotator, Item, text_of
from sempos.runner.batches import batched, progress_bar
from sempos.runner.workers import Workers
from sempos.trees import Segment

Row = tuple[Item, ...]
"""One line of every reference, then of every system."""


def _count_rows(
    annotator: Annotator, metrics: Sequence[Metric], references: int, rows: Sequence[Row]
) -> list[Array]:
    items = [item for row in rows for item in row]
    if any(metric.needs_trees for metric in metrics):
        segments = annotator(items)
    else:
        segments = [Segment(text_of(item)) for item in items]
    streams = [segments[i :: len(rows[0])] for i in range(len(rows[0]))]
    return [metric.count(streams[references:], streams[:references]) for metric in metrics]


def _row_batches(streams: Sequence[Sequence[Item]], lines: Iterable[int]) -> Iterator[list[Row]]:
    rows = (tuple(stream[line] for stream in streams) for line in lines)
    return batched(rows, lambda row: sum(len(text_of(item)) for item in row))


def analyse_rows(
    streams: Sequence[Sequence[Item]],
    lines: Sequence[int],
    annotator: Annotator,
    workers: Workers,
    progress: bool,
) -> Iterator[list[Segment]]:
    """For those who need the trees themselves: each line's segment of every stream."""
    tasks = ([item for row in rows for item in row] for rows in _row_batches(streams, lines))
    with progress_bar(progress, len(lines)) as bar:
        for segments in workers.map(annotator, tasks):
            for start in range(0, len(segments), len(streams)):
                yield segments[start : start + len(streams)]
            bar.update(len(segments) // len(streams))


def count_all(
    metrics: Sequence[Metric],
    systems: Sequence[Sequence[Item]],
    references: Sequence[Sequence[Item]],
    annotator: Annotator,
    workers: Workers,
    progress: bool = False,
) -> dict[str, Array]:
    """Arrays of the shape (systems, lines, width), by each metric's `counts_name`."""
    distinct = list({metric.counts_name: metric for metric in metrics}.values())
    in_batches = [metric for metric in distinct if not metric.needs_whole_corpus]
    streams, lines = [*references, *systems], len(references[0])
    counts: dict[str, Array] = {}

    # Lines with equal references come together, so that their repeats are analysed once.
    first_seen: dict[str, int] = {}
    ranks = [first_seen.setdefault(text_of(item), i) for i, item in enumerate(references[0])]
    order = sorted(range(lines), key=ranks.__getitem__)
    remaining = iter(order)
    count_rows = partial(_count_rows, annotator, in_batches, len(references))
    with progress_bar(progress, lines) as bar:
        for arrays in workers.map(count_rows, _row_batches(streams, order)):
            done = list(islice(remaining, arrays[0].shape[1]))
            for metric, array in zip(in_batches, arrays, strict=True):
                if metric.counts_name not in counts:
                    counts[metric.counts_name] = np.zeros(
                        (len(systems), lines, metric.width), array.dtype
                    )
                counts[metric.counts_name][:, done] = array
            bar.update(len(done))
    for metric in distinct:
        if metric.needs_whole_corpus:
            rows = list(zip(*(map(text_of, stream) for stream in streams), strict=True))
            counts[metric.counts_name] = _count_rows(annotator, [metric], len(references), rows)[0]
    return counts
