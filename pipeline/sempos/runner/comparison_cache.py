"""Keeps what was worked out for a comparison in the disk cache, for later commands."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from sempos.comparison.comparisons import Sides
from sempos.runner.cache import LOCK, code_hash, open_cache

_T = TypeVar("_T")


class ComparisonCache:
    """Only for lines that came as raw text, since then their origin stands for their trees."""

    def __init__(self) -> None:
        self._made: dict[str, dict[str, object]] = defaultdict(dict)

    def __call__(self, name: str, sides: Sides, kind: type[_T], make: Callable[[], _T]) -> _T:
        lines = [line and (line.text, line.segment.origin, line.segment.codes) for line in sides]
        entry = sides[0].segment.entry
        demands = entry and (entry.part, entry.demands)
        maker, key = f"{code_hash()}|{name}", json.dumps([*lines, sides[1] is sides[2], demands])
        with LOCK:
            known = open_cache(True, 0).get(maker, [key], kind)
        if not known:
            known[key] = self._made[maker][key] = make()
        return known[key]

    def save(self) -> None:
        """A whole batch at once: each write locks the other workers out."""
        with LOCK:
            for maker, values in self._made.items():
                open_cache(True, 0).put(maker, values)
