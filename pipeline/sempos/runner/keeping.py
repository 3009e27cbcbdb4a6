"""Keeps what was worked out for a comparison in the disk cache, for later commands."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TypeVar

from sempos.comparison.comparisons import Sides
from sempos.runner.cache import LOCK, code_hash, open_cache

_T = TypeVar("_T")


def keep_on_disk(name: str, sides: Sides, kind: type[_T], make: Callable[[], _T]) -> _T:
    """Only for lines that came as raw text, since then their origin stands for their trees."""
    lines = [line and (line.text, line.segment.origin, line.segment.codes) for line in sides]
    maker, key = f"{code_hash('.')}|{name}", json.dumps([*lines, sides[1] is sides[2]])
    with LOCK:
        known = open_cache(True, 0).get(maker, [key], kind)
    if not known:
        known[key] = make()
        with LOCK:
            open_cache(True, 0).put(maker, known)
    return known[key]
