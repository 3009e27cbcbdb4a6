"""Run the SemPOS poster's experiments on the WMT sets, and write the figures into the docs."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

from evaluating import count_formulas, evaluator_of, texts_of
from figures import DOCS, markdown, publish
from sempos.common.constants import CLASS_SETS, DEFAULT_RESAMPLES, DEFAULT_SEED, LANGUAGES, OVERLAPS
from sempos.data.settings import Settings
from sempos.metrics.overlap import OVERLAP_METRICS, Overlap
from sempos.metrics.registry import make_metric
from sempos.report.experiments import coverage_sections, section_tables, summary_table
from sempos.report.plots import plot_bleu
from sempos.report.tables import Table
from sempos.studies.correlation import ScoredSet, p_of_beating, summarise
from sempos.studies.coverage import measure_coverage, read_errors
from sempos.studies.judgments import read_set
from sempos.studies.statistics import spearman

MIXES = ("3*sempos+1*bleu4", "1*sempos+1*bleu4", "1*sempos+3*bleu4")
SURFACE = ("bleu", "chrf", "nist", "gtm", "per", "bleu1", "bleu2", "bleu3", "bleu4")
METRICS = (*OVERLAP_METRICS, *SURFACE, *MIXES)
POSTER_YEARS = ("wmt08", "wmt09")
ERROR_SET = "wmt24.en-cs"
CLAIMS = (
    ("cs", "SemPOS beats BLEU", "sempos", "bleu"),
    ("cs", "The mix beats SemPOS", MIXES[0], "sempos"),
    ("cs", "The mix beats BLEU", MIXES[0], "bleu"),
    ("cs", "3:1 beats 1:1", MIXES[0], MIXES[1]),
    ("cs", "3:1 beats 1:3", MIXES[0], MIXES[2]),
    ("cs", "Functors mislead", "sempos", "functor"),
    ("en", "SemPOS beats BLEU", "sempos", "bleu"),
    ("en", "Void beats SemPOS", "void", "sempos"),
    ("en", "Parents beat sons", "void-par", "void-sons"),
    ("en", "Sons beat no structure", "void-sons", "void"),
    ("en", "void-par is best", "void-par", None),
)


def variant(overlap: str, classes: str) -> Overlap:
    metric = Overlap("sempos", Settings(overlap=overlap, classes=classes))
    metric.name = f"{classes} {overlap}"
    return metric


def score_set(folder: Path) -> ScoredSet:
    judged = read_set(folder)
    formulas = [make_metric(name, Settings(judged.target)) for name in METRICS]
    formulas += [variant(*choice) for choice in product(OVERLAPS, CLASS_SETS)]
    return ScoredSet.of(judged, count_formulas(judged, formulas), DEFAULT_RESAMPLES, DEFAULT_SEED)


def rho(scored: ScoredSet, metric: str) -> float:
    return float(spearman(scored.metrics[metric].systems, scored.human))


def average(sets: Sequence[ScoredSet], metric: str) -> float:
    return fmean(rho(scored, metric) for scored in sets)


def sizes(sets: Sequence[ScoredSet]) -> str:
    return ", ".join(str(size) for size in sorted(len(scored.human) for scored in sets))


def correlation_block(sets: Sequence[ScoredSet]) -> str:
    summaries = [s for s in summarise(sets, "bleu", DEFAULT_SEED) if s.metric in METRICS]
    return (
        f"{len(sets)} sets, of {sizes(sets)} "
        f"systems.\n\n{markdown(summary_table(summaries, 'bleu'))}"
    )


def claim_rows(groups: dict[tuple[str, str], list[ScoredSet]]) -> Iterator[list]:
    for (language, claim, winner, loser), scope in product(CLAIMS, ("2008-09", "all")):
        sets = groups[language, scope]
        rival = loser or max(
            (m for m in METRICS if m != winner), key=lambda m, sets=sets: average(sets, m)
        )
        ours, theirs = average(sets, winner), average(sets, rival)
        p = p_of_beating(sets, winner, rival, DEFAULT_SEED)
        verdict = "no" if ours <= theirs + 1e-9 else "yes" if p < 0.05 else "yes, not significant"
        systems = f"{sum(len(s.human) for s in sets)} in {len(sets)}"
        yield [
            language,
            claim,
            scope,
            systems,
            f"{winner} {ours:.2f}",
            f"{rival} {theirs:.2f}",
            p,
            verdict,
        ]


def low_bleu_table(sets: Sequence[ScoredSet]) -> Table:
    rows = []
    for name, is_low in (("under 20", True), ("20 or more", False)):
        own = [s for s in sets if (s.metrics["bleu"].systems.mean() < 20) == is_low]
        rhos = [rho(scored, "bleu") for scored in own]
        rows.append(
            [name, len(own), sum(len(s.human) for s in own), fmean(rhos), min(rhos), max(rhos)]
        )
    return Table(["mean BLEU", "sets", "systems", "average rho", "worst", "best"], rows)


def error_table(folder: Path) -> Table:
    judged = read_set(folder)
    errors = read_errors(
        folder / "human.errors.tsv", folder / "human.seg.tsv", judged.systems, "utf-8"
    )
    covered = measure_coverage(evaluator_of(judged).runner, texts_of(judged), errors)
    return section_tables(coverage_sections(covered))[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds wmt/")
    parser.add_argument("--page", type=Path, default=DOCS / "figures.md")
    args = parser.parse_args()

    sets = [score_set(folder) for folder in sorted((args.data / "wmt").glob("wmt*"))]
    groups = {}
    for language in LANGUAGES:
        groups[language, "all"] = own = [s for s in sets if s.judged.name.endswith(language)]
        groups[language, "2008-09"] = [s for s in own if s.judged.year in POSTER_YEARS]
    blocks = {
        f"{language} {scope}": correlation_block(own) for (language, scope), own in groups.items()
    }
    header = [
        "language",
        "claim",
        "years",
        "systems in sets",
        "should win",
        "should lose",
        "p",
        "holds",
    ]
    blocks["claims"] = markdown(Table(header, list(claim_rows(groups)), 3))
    choices = [
        [
            overlap,
            classes,
            *(
                average(own, f"{classes} {overlap}")
                for own in (groups["cs", "all"], groups["en", "all"], sets)
            ),
        ]
        for overlap, classes in product(OVERLAPS, CLASS_SETS)
    ]
    blocks["defaults"] = markdown(
        Table(["overlap", "classes", "Czech", "English", "all sets"], choices, 3)
    )
    blocks["low bleu"] = markdown(low_bleu_table(sets))
    blocks["errors"] = markdown(error_table(args.data / "wmt" / ERROR_SET))
    plot_bleu(sets, args.page.with_name("bleu-correlation.svg"))
    publish(blocks, args.page)


if __name__ == "__main__":
    main()
