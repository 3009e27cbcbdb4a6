"""This version against another one that is installed beside it."""

from __future__ import annotations

import os
from collections.abc import Iterator

from benchmarks.timing import SEMPOS, Bench, Row, ratio, run_once

_SYSTEMS = 5


def _against(bench: Bench, what: str, *arguments: object) -> Row:
    """The two take turns, so that a slow spell of the machine hits both."""
    runs = [
        [
            run_once([*command, *arguments, "--no-cache"])[0]
            for command in (SEMPOS, [bench.baseline])
        ]
        for _ in range(bench.repeats)
    ]
    return ratio(f"{what} / the baseline", *map(min, zip(*runs, strict=True)))


def baseline_rows(bench: Bench) -> Iterator[Row]:
    if not bench.baseline:
        return
    folder = bench.wmt / "wmt09.en-cs"
    systems, reference = sorted((folder / "systems").iterdir()), folder / "ref.A.txt"
    score = "score", *systems, "-r", reference, "-l", "cs"
    yield _against(bench, "cold score", *score)
    yield _against(bench, "cold score on one core", *score, "-j", 1)
    yield _against(bench, "annotate", "annotate", *systems[:3], "-l", "cs")
    line = bench.written("line.txt", ["Pes honil inspektora."])
    yield _against(bench._replace(repeats=5), "one line", "score", line, "-r", line, "-l", "cs")

    folder = bench.wmt.parent / "modern/test/wmt24.en-cs"
    anchors = "-r", folder / "ref.A.txt", "-s", folder / "source.txt", "-l", "cs"
    files = *sorted((folder / "systems").iterdir())[:_SYSTEMS], *anchors
    deep, report = ("score", *files, "-m", "sempos-deep"), ("report", *files, "-o", os.devnull)
    yield _against(bench, "cold sempos-deep", *deep)
    yield _against(bench, "cold check", "check", *files)
    yield (cold := _against(bench, "cold report", *report))
    yield Row("sempos-deep, MB of the largest process", "", run_once([*SEMPOS, *deep])[1])
    after = bench._replace(repeats=1).seconds(*SEMPOS, *report)
    yield ratio("report after sempos-deep / a cold one", after, float(cold.behind.split()[0]))
