"""Cuts a stream into batches, and shows how far a run has come."""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import TypeVar

BATCH_CHARACTERS = 100_000
_LINE_OVERHEAD = 20
_T = TypeVar("_T")


def batched(
    items: Iterable[_T],
    size: Callable[[_T], int],
    may_start: Callable[[_T], bool] = lambda _: True,
    limit: int = BATCH_CHARACTERS,
) -> Iterator[list[_T]]:
    """Batches of about equal size, cut only before an item that `may_start` one."""
    batch: list[_T] = []
    total = 0
    for item in items:
        if may_start(item) and total >= limit:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size(item) + _LINE_OVERHEAD
    if batch:
        yield batch


def dwindling(
    items: Sequence[_T], sizes: Sequence[int], workers: int, least: int, most: int
) -> Iterator[Sequence[_T]]:
    """Large batches first, which are faster, and small ones last, so that no worker waits long."""
    ends = list(accumulate((size + _LINE_OVERHEAD for size in sizes), initial=0))
    start = 0
    while start < len(items):
        limit = min(most, max(least, (ends[-1] - ends[start]) // (2 * workers)))
        end = bisect_left(ends, ends[start] + limit)
        yield items[start:end]
        start = end


@contextmanager
def progress_bar(shown: bool, total: int | None) -> Iterator[Callable[[int], object]]:
    """Gives a function to count lines with. A long run shows a bar, if it has a terminal."""
    if not (shown and sys.stderr is not None and not sys.stderr.closed and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # Its thread would keep the workers from being forked.

    with Bar(total=total, unit="line", delay=1, leave=False) as bar:
        yield bar.update
