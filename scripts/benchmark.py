"""Speed and memory, as ratios to other tools in the same run. Run it on an idle machine."""

from __future__ import annotations

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks import analysis, baseline, corpora, scoring, shares
from benchmarks.timing import Bench
from figures import markdown, publish
from sempos.report.tables import Table
from sempos.runner.workers import usable_cores

GROUPS = {
    "analyser": analysis.analyser_rows,
    "scoring": scoring.scoring_rows,
    "growth": scoring.growth_rows,
    "deep": scoring.deep_rows,
    "baseline": baseline.baseline_rows,
    "shares": shares.share_rows,
    "corpus": corpora.corpus_rows,
    "formats": corpora.format_rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds wmt/")
    parser.add_argument("--udpipe", help="a Czech UDPipe model to compare with")
    parser.add_argument("--baseline", help="the sempos command of another version, to compare with")
    parser.add_argument("--only", choices=GROUPS, action="append")
    parser.add_argument("--repeats", type=int, default=2, help="a time is the best of this many")
    parser.add_argument(
        "--page", type=Path, help="write the tables into this page, such as docs/figures.md"
    )
    args = parser.parse_args()

    if usable_cores() > 2:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SEMPOS_CACHE_DIR=scratch, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        bench = Bench(args.data / "wmt", Path(scratch), args.repeats, args.udpipe, args.baseline)
        for name in args.only or GROUPS:
            publish(
                {name: markdown(Table(["measure", "from", "value"], list(GROUPS[name](bench))))},
                args.page,
            )


if __name__ == "__main__":
    main()
