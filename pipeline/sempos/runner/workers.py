"""Maps a function over tasks, in order: here, in local processes, or on a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeVar

from sempos.common.garbage import relax_garbage_collector
from sempos.errors import SemposError, missing_extra

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_TASKS_PER_WORKER = 2
_TASKS_WORTH_A_POOL = 3
_WORKER_WAIT_SECONDS = 60
_CONNECT_SECONDS = 5
_MAX_WINDOWS_WORKERS = 61


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    relax_garbage_collector()

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _in_order(
    submit: Callable[[Any], Any], tasks: Iterable[Any], in_flight: int, wait: Callable[[Any], Any]
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for task in tasks:
        pending.append(submit(task))
        if len(pending) > in_flight:
            yield wait(pending.popleft())
    while pending:
        yield wait(pending.popleft())


def in_processes(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Iterator[_Result]:
    if sys.platform == "win32":
        jobs = min(jobs, _MAX_WINDOWS_WORKERS)
    # Not fork: the libraries behind the analysers keep threads.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from _in_order(
            lambda task: pool.submit(function, task), tasks, _TASKS_PER_WORKER * jobs, Future.result
        )
    except BrokenProcessPool as error:
        raise SemposError(
            "a worker process died, perhaps for lack of memory. Run again with a lower -j; "
            "'annotate -o' can go on with --resume. In a script, guard the call with "
            "if __name__ == '__main__'."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback of each failure that it also raises."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _wait_on_cluster(client: Any, future: Any) -> Any:
    """Dask itself would wait for ever once the last worker, or the scheduler, is gone."""
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=1)
        if client.status != "running":
            raise ConnectionError("its scheduler is gone")
        client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)


def _on_cluster(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], address: str
) -> Iterator[_Result]:
    try:
        import distributed
    except ImportError as error:
        raise missing_extra("dask", "--scheduler") from error

    try:
        with (
            _quiet_dask(),
            distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client,
        ):
            in_flight = _TASKS_PER_WORKER * max(2, len(client.nthreads()))
            submit = partial(client.submit, function, pure=False)
            yield from _in_order(submit, tasks, in_flight, partial(_wait_on_cluster, client))
    except SemposError:
        raise
    except Exception as error:  # Dask's failures share no narrower class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise SemposError(
            f"the Dask cluster at {address} failed ({cause}). Check that its scheduler and "
            "workers run, with this version of sempos installed."
        ) from error


@dataclass(frozen=True)
class Workers:
    """Where work runs. `jobs=None` takes every usable core, if there is enough work to gain."""

    jobs: int | None = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, Integral) and self.jobs >= 1):
            raise SemposError(f"the number of jobs must be at least 1, not {self.jobs}.")

    def map(
        self, function: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Iterator[_Result]:
        if self.scheduler:
            return _on_cluster(function, tasks, self.scheduler)
        # A worker of the caller's own pool may have no children.
        tasks, jobs = iter(tasks), 1 if multiprocessing.current_process().daemon else self.jobs
        if jobs is None:
            first = list(islice(tasks, max(_TASKS_WORTH_A_POOL, usable_cores())))
            jobs = min(len(first), usable_cores()) if len(first) >= _TASKS_WORTH_A_POOL else 1
            tasks = chain(first, tasks)
        return map(function, tasks) if jobs == 1 else in_processes(function, tasks, jobs)
