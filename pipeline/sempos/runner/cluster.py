"""Maps a function over tasks on a Dask cluster."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from sempos.errors import SemposError, missing_extra
from sempos.runner.in_order import TASKS_PER_WORKER, in_order

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_WORKER_WAIT_SECONDS = 60
_CONNECT_SECONDS = 5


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


def on_cluster(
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
            in_flight = TASKS_PER_WORKER * max(2, len(client.nthreads()))
            submit = partial(client.submit, function, pure=False)
            yield from in_order(submit, tasks, in_flight, partial(_wait_on_cluster, client))
    except SemposError:
        raise
    except Exception as error:  # Dask's failures share no narrower class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise SemposError(
            f"the Dask cluster at {address} failed ({cause}). Check that its scheduler and "
            "workers run, with this version of sempos installed."
        ) from error
