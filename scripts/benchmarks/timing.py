"""Times commands, and holds one figure against another."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SEMPOS = [str(Path(sys.executable).with_name("sempos"))]


class Row(NamedTuple):
    what: str
    behind: str
    value: float


class Bench(NamedTuple):
    wmt: Path
    scratch: Path
    repeats: int
    udpipe: str | None
    baseline: str | None

    def seconds(self, *command: object) -> float:
        return min(run_once(command)[0] for _ in range(self.repeats))

    def written(self, name: str, lines: Sequence[str]) -> Path:
        (path := self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes("".join(line + "\n" for line in lines).encode())
        return path


def ratio(what: str, first: float, second: float, unit: str = "s") -> Row:
    return Row(what, f"{first:.1f} / {second:.1f} {unit}", first / second)


def run_once(command: Sequence[object]) -> tuple[float, float]:
    """Wall seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    # A fresh, small parent: a child's peak counts what its parent held when it forked.
    meter = (
        "import resource as r, subprocess as s, sys; "
        "s.run(sys.argv[1:], check=True, stdout=s.DEVNULL); "
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    result = subprocess.run(
        [sys.executable, "-S", "-c", meter, *map(str, command)], capture_output=True, check=True
    )
    return time.perf_counter() - started, int(result.stdout) / (
        2**20 if sys.platform == "darwin" else 2**10
    )
