"""Python's collector of cycles, which by default takes a tenth of a run."""

from __future__ import annotations

import atexit
import gc
import time

_SECONDS_BETWEEN_COLLECTIONS = 3.0
_last_collection = time.monotonic()
_is_relaxed = False


def relax_garbage_collector() -> None:
    """Analysis makes millions of objects and few cycles, so most collections find nothing."""
    global _is_relaxed
    _is_relaxed = True
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)


def collect_now_and_then() -> None:
    """The cycles of a judged batch hold its vectors, and a relaxed collector would keep many."""
    global _last_collection
    if _is_relaxed and time.monotonic() - _last_collection > _SECONDS_BETWEEN_COLLECTIONS:
        gc.collect()
        # What lives between two batches is the models' tables, which need no second look.
        gc.freeze()
        _last_collection = time.monotonic()
