"""Maps a function over tasks in local processes."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from sempos.common.garbage import relax_garbage_collector
from sempos.errors import SemposError
from sempos.runner.in_order import TASKS_PER_WORKER, in_order

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_MAX_WINDOWS_WORKERS = 61
_THREADS = "/proc/self/task"


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    relax_garbage_collector()

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _has_one_thread() -> bool:
    """A fork spares each worker the imports, but is safe only then, and only Linux tells."""
    return os.path.isdir(_THREADS) and len(os.listdir(_THREADS)) == 1


def in_processes(
    function: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int, may_fork: bool = False
) -> Iterator[_Result]:
    # A worker of the caller's own pool may have no children.
    if multiprocessing.current_process().daemon:
        yield from map(function, tasks)
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MAX_WINDOWS_WORKERS)
    method = "fork" if may_fork and _has_one_thread() else "spawn"
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(method), _start_worker)
    try:
        yield from in_order(
            lambda task: pool.submit(function, task), tasks, TASKS_PER_WORKER * jobs, Future.result
        )
    except BrokenProcessPool as error:
        raise SemposError(
            "a worker process died, perhaps for lack of memory. Run again with a lower -j; "
            "'annotate -o' can go on with --resume. In a script, guard the call with "
            "if __name__ == '__main__'."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
