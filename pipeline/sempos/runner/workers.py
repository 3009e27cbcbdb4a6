"""Maps a function over tasks, in order: here, in local processes, or on a Dask cluster."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from numbers import Integral
from pathlib import Path
from typing import TypeVar

from sempos.errors import SemposError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_TASKS_WORTH_A_POOL = 3
_CLUSTER_WORKERS = 32


def quota_of(root: Path) -> int | None:
    """The processors that a container may use, by version 2 or 1 of Linux's control groups."""
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((root / name).read_text() for name in names).split())
            return math.ceil(quota / period) if quota > 0 else None
    return None


def usable_cores() -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min(cores, quota_of(Path("/sys/fs/cgroup")) or cores)


@dataclass(frozen=True)
class Workers:
    """Where work runs. `jobs=None` takes every usable core, if there is enough work to gain."""

    jobs: int | None = 1
    scheduler: str | None = None
    may_fork: bool = False

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, Integral) and self.jobs >= 1):
            raise SemposError(f"the number of jobs must be at least 1, not {self.jobs}.")

    @property
    def count(self) -> int:
        """As far as it is known before they start."""
        return _CLUSTER_WORKERS if self.scheduler else self.jobs or usable_cores()

    def map(
        self, function: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Iterator[_Result]:
        if self.scheduler:
            from sempos.runner.cluster import on_cluster

            return on_cluster(function, tasks, self.scheduler)
        tasks, jobs = iter(tasks), self.jobs
        if jobs is None:
            first = list(islice(tasks, max(_TASKS_WORTH_A_POOL, usable_cores())))
            jobs = min(len(first), usable_cores()) if len(first) >= _TASKS_WORTH_A_POOL else 1
            tasks = chain(first, tasks)
        if jobs == 1:
            return map(function, tasks)
        from sempos.runner.processes import in_processes

        return in_processes(function, tasks, jobs, self.may_fork)
