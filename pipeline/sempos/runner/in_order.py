"""Keeps workers busy, and gives their results in the order of the tasks."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

TASKS_PER_WORKER = 2


def in_order(
    submit: Callable[[Any], Any], tasks: Iterable[Any], in_flight: int, wait: Callable[[Any], Any]
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for task in tasks:
        pending.append(submit(task))
        if len(pending) > in_flight:
            yield wait(pending.popleft())
    while pending:
        yield wait(pending.popleft())
