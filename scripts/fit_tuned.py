"""Fit the weights of `sempos-tuned` on judged sets, and test them a year left out at a time."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from figures import markdown, publish
from sempos.common.constants import LANGUAGES
from sempos.errors import SemposError
from sempos.metrics.tuned.contradictions import CONTRADICTIONS
from sempos.metrics.tuned.metric import WEIGHTS_FILE
from sempos.metrics.tuned.terms import TERMS
from sempos.report.tables import Table
from sempos.studies.correlation import Correlation
from training.common.manifests import write_manifest
from training.tuned.fit import MeasuredSet, cross_validate, fit

ABLATIONS = {
    "letters": ("missing letters", "added letters"),
    "soft matches": ("missing content", "added content", "gist", "missing names"),
    "structure": ("parents", "functors", "order", "missing verbs", "syntax"),
    "fluency": ("inflection", "punctuation", "fluency", "agreement"),
    "brevity": ("brevity",),
    "contradictions": CONTRADICTIONS,
}
PUBLISHED = ("COMET-A", "bleurt-20-A", "BLEURT-20-A", "MetricX-A", "MetricX-23-A")


def _means(sets: Sequence[MeasuredSet], rows: Sequence[Correlation]) -> list[float | None]:
    """Mean tau and mean Spearman for each language."""
    means = []
    for language in LANGUAGES:
        own = [
            row for row, measured in zip(rows, sets, strict=True) if measured.language == language
        ]
        for values in ([row.segment_tau for row in own], [row.spearman for row in own]):
            known = [value for value in values if value is not None]
            means.append(fmean(known) if known else None)
    return means


def held_out_tables(sets: Sequence[MeasuredSet]) -> dict[str, str]:
    tuned = cross_validate(sets)
    others = [list(measured.scored.correlations()) for measured in sets]
    chrf = [rows[0] for rows in others]
    header = [
        "metric",
        *(f"{language} {name}" for language in LANGUAGES for name in ("tau", "Spearman")),
    ]
    means = [["chrF", *_means(sets, chrf)], ["sempos-tuned", *_means(sets, tuned)]]
    ablated = [
        [f"without {name}", *_means(sets, cross_validate(sets, terms))]
        for name, terms in ABLATIONS.items()
    ]
    by_set = [
        [t.set, t.systems, c.segment_tau, t.segment_tau, c.spearman, t.spearman]
        for t, c in zip(tuned, chrf, strict=True)
    ]
    published = [
        [t.set, row.metric.removesuffix("-A"), row.spearman, t.spearman, rows[0].spearman]
        for t, rows in zip(tuned, others, strict=True)
        for row in rows
        if row.metric in PUBLISHED
    ]
    return {
        "means": markdown(Table(header, means + ablated, 3)),
        "sets": markdown(
            Table(
                ["set", "systems", "chrF tau", "tuned tau", "chrF Spearman", "tuned Spearman"],
                by_set,
                3,
            )
        ),
        "published": markdown(
            Table(["set", "neural metric", "its Spearman", "sempos-tuned", "chrF"], published, 3)
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sets", type=Path, nargs="+", help="folders named YEAR.SOURCE-cs or YEAR.SOURCE-en"
    )
    parser.add_argument(
        "--out", type=Path, help="write the weights here; with no --page, nothing is tested"
    )
    parser.add_argument(
        "--page", type=Path, help="write the tables into this page, such as docs/figures.md"
    )
    args = parser.parse_args()
    is_tested = bool(args.page or not args.out)

    try:
        sets = [MeasuredSet.read(folder, is_tested) for folder in args.sets if not folder.is_file()]
    except SemposError as error:
        raise SystemExit(str(error)) from error
    weights = {term: round(float(weight), 4) for term, weight in zip(TERMS, fit(sets), strict=True)}
    blocks = {
        "weights": markdown(
            Table(["term", "weight"], sorted(weights.items(), key=lambda row: -row[1]), 3)
        )
    }
    if is_tested and len({m.scored.judged.year for m in sets if m.scored.judged.pairs}) > 1:
        blocks |= held_out_tables(sets)
    if args.out:
        args.out.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
        if args.out.resolve() == WEIGHTS_FILE.resolve():
            write_manifest("tuned", WEIGHTS_FILE.parent)
    publish(blocks, args.page)


if __name__ == "__main__":
    main()
