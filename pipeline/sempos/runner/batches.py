"""Cuts a stream into batches, and shows how far a run has come."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NoReturn, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

BATCH_CHARACTERS = 100_000
_LINE_OVERHEAD = 20
_T = TypeVar("_T")


def batched(
    items: Iterable[_T], size: Callable[[_T], int], may_start: Callable[[_T], bool] = lambda _: True
) -> Iterator[list[_T]]:
    """Batches of about equal size, cut only between two items that `may_start` one."""
    batch: list[_T] = []
    total, has_start = 0, False
    for item in items:
        if total >= BATCH_CHARACTERS and has_start and may_start(item):
            yield batch
            batch, total, has_start = [], 0, False
        batch.append(item)
        total += size(item) + _LINE_OVERHEAD
        has_start = has_start or may_start(item)
    if batch:
        yield batch


def progress_bar(shown: bool, total: int | None, description: str = "") -> tqdm[NoReturn]:
    """A bar on standard error, if that is a terminal and the run is long."""
    from tqdm import tqdm

    return tqdm(
        total=total,
        desc=description,
        unit="line",
        delay=1,
        leave=False,
        disable=None if shown else True,
    )
