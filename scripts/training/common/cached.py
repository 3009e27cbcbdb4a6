"""Results that take long, kept for as long as the files that they were made from are the same."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from sempos.weights.models import content_hash

_T = TypeVar("_T")


def fingerprint(inputs: Iterable[Path], *choices: object) -> str:
    files = [path for path in inputs if path.exists()]
    return hashlib.sha256(f"{content_hash(*files)}{choices!r}".encode()).hexdigest()[:12]


def cached(path: Path, key: str, make: Callable[[], _T], dependents: Iterable[Path] = ()) -> _T:
    """`dependents` were made from the last result, and are deleted if this one replaces it."""
    if path.exists():
        with path.open("rb") as file:
            if pickle.load(file) == key:
                return pickle.load(file)
        for dependent in dependents:
            dependent.unlink(missing_ok=True)
    result, partial = make(), path.with_name(f"{path.name}.part")
    partial.write_bytes(pickle.dumps(key) + pickle.dumps(result))
    partial.replace(path)
    return result
