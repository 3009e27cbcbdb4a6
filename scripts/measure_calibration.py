"""How often a finding of each confidence stands on a marked error."""

from __future__ import annotations

import argparse
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import sempos
from figures import markdown, publish
from sempos.judge.suspects import overlaps
from sempos.report.tables import Table
from training.deep.judged import rows

_SETS = {
    "model": "labelled/test/wmt22.en-cs labelled/test/wmt24.en-cs",
    "human": "modern/test/wmt24.en-cs",
}
_EDGES = (0.55, 0.65, 0.8, 0.9, 1.0)
_BANDS = ("55 to 64", "65 to 79", "80 to 89", "90 to 99", "100, a check")


def outcomes(folder: Path, marker: str) -> Iterator[tuple[float, bool, bool]]:
    """Each placed finding's confidence, whether it is marked, and whether its system is good."""
    scores, marked = defaultdict(dict), defaultdict(list)
    for row in rows(folder / f"{marker}.seg.tsv"):
        scores[row["system"]][int(row["line"])] = float(row["score"])
    for row in rows(folder / f"{marker}.errors.tsv"):
        marked[row["system"], int(row["line"])].append((int(row["start"]), int(row["end"])))
    ranked = sorted(scores, key=lambda system: fmean(scores[system].values()), reverse=True)
    source, reference = (list(sempos.read_lines(folder / n)) for n in ("source.txt", "ref.A.txt"))
    for rank, system in enumerate(ranked):
        lines = list(sempos.read_lines(folder / "systems" / f"{system}.txt"))
        for found in sempos.check(lines, [reference], "cs", source, cache=True, jobs=None):
            if found.start is not None and found.line in scores[system]:
                spans = marked[system, found.line]
                is_marked = any(overlaps((found.start, found.end), span) for span in spans)
                yield found.confidence, is_marked, rank < len(ranked) // 3


def _share(flags: list[bool]) -> str:
    return f"{100 * fmean(flags):.0f}% of {len(flags)}" if flags else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds labelled/ and modern/")
    parser.add_argument("--page", type=Path, help="write the table into this page")
    args = parser.parse_args()

    flags = defaultdict(list)
    for marker, names in _SETS.items():
        for name in names.split():
            for confidence, is_marked, is_good in outcomes(args.data / name, marker):
                band = max(0, bisect_right(_EDGES, confidence) - 1)
                flags[band, marker, False].append(is_marked)
                if is_good:
                    flags[band, marker, True].append(is_marked)
    table = [
        [name, *(_share(flags[band, marker, good]) for marker in _SETS for good in (False, True))]
        for band, name in enumerate(_BANDS)
    ]
    header = [
        "confidence, %",
        "by a model's labels",
        "in good systems",
        "by people",
        "in good systems",
    ]
    publish({"calibration": markdown(Table(header, table))}, args.page)


if __name__ == "__main__":
    main()
