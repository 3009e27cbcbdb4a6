"""`sempos correlate`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sempos.cli import options
from sempos.constants import LANGUAGES
from sempos.errors import SemposError

if TYPE_CHECKING:
    from sempos.cli.run import Run
    from sempos.evaluation.judgments import JudgedSet


def _read_sets(
    run: Run,
    folders: Sequence[Path],
    references: Sequence[str],
    human: str | None,
    scores: Path | None,
) -> Iterator[JudgedSet]:
    from sempos.evaluation import mtme
    from sempos.evaluation.judgments import read_set

    for folder in dict.fromkeys(folders):
        if mtme.is_test_set(folder):
            sets = list(
                mtme.read_test_set(folder, run.language or "", references, human, run.encoding_of)
            )
        else:
            sets = [read_set(folder, references or ["A"], run.encoding_of)]
        for judged in sets:
            target = judged.language_pair.rpartition("-")[2]
            if target in LANGUAGES and target != run.language:
                raise SemposError(
                    f"{folder} holds translations into '{target}', not '{run.language}'. "
                    "Run each language apart."
                )
            lines = len(next(iter(judged.references.values())))
            for root in (folder, *([scores, scores / judged.year] if scores else [])):
                judged.published |= mtme.read_metric_scores(root, judged.language_pair, lines)
            yield judged


@click.command()
@click.argument("folders", metavar="SET_DIR...", nargs=-1, required=True, type=Path)
@options.language()
@options.metrics("sempos", "bleu", "chrf")
@options.overlap
@click.option(
    "-r",
    "--reference",
    "references",
    multiple=True,
    metavar="NAME",
    help="Use ref.NAME.txt; repeat for several.  [default: A]",
)
@options.output_format("text", "json", "tsv", "latex")
@click.option("--summary", is_flag=True, help="Print only the table over all sets.")
@click.option(
    "--baseline",
    metavar="METRIC",
    help="Test the others against it.  [default: bleu, else the first]",
)
@click.option(
    "--search", metavar="A+B", help="Search this sum's weights, leaving out a year at a time."
)
@click.option(
    "--plot",
    type=Path,
    metavar="FILE",
    help="Draw BLEU against its correlation: .svg, .png or .pdf.",
)
@click.option(
    "--human", metavar="NAME", help="Which human scores of an mt-metrics-eval set, such as mqm."
)
@click.option(
    "--scores",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Add the mt-metrics-eval score files below this folder.",
)
@click.option(
    "--write-scores",
    type=Path,
    metavar="DIRECTORY",
    help="Write mt-metrics-eval score files below this folder.",
)
@options.resampling
@options.encoding
@options.analysis
def correlate(
    folders: tuple[Path, ...],
    metrics: tuple[str, ...],
    references: tuple[str, ...],
    output_format: str,
    summary: bool,
    baseline: str | None,
    search: str | None,
    plot: Path | None,
    human: str | None,
    scores: Path | None,
    write_scores: Path | None,
    resamples: int,
    seed: int,
    **shared: Any,
) -> None:
    """Correlate metrics with human judgments."""
    from sempos.cli.run import Run
    from sempos.evaluation import correlation, mtme
    from sempos.metrics.registry import MetricSettings
    from sempos.report import experiments, plots
    from sempos.report.tables import as_json, render_all
    from sempos.runner.output import check_writable

    def named(expressions: Sequence[str]) -> list[str]:
        return list(
            dict.fromkeys(MetricSettings(run.language).make(text).name for text in expressions)
        )

    run = Run(**shared)
    terms = named(search.split("+")) if search else []
    shown = named([*metrics, *terms, *([baseline] if baseline else [])])
    baseline = named([baseline])[0] if baseline else "bleu" if "bleu" in shown else shown[0]
    judged_sets = list(_read_sets(run, folders, references, human, scores))
    if len({judged.name for judged in judged_sets}) < len(judged_sets):
        raise SemposError("two sets have the same name, which their folders give them. Rename one.")
    if search:
        correlation.check_searchable(judged_sets, terms)
    if plot:
        plots.check_plottable(plot)
        check_writable(plot, [])
    computed = named([*shown, *(["bleu"] if plot else [])])
    sets = [
        correlation.ScoredSet.of(judged, run.count_set(judged, computed), resamples, seed)
        for judged in judged_sets
    ]
    if plot:
        plots.plot_bleu(sets, plot)
    for scored in sets:
        scored.metrics = {name: scored.metrics[name] for name in shown}
        for name, own in scored.metrics.items() if write_scores else ():
            by_system = [
                dict(zip(scored.judged.systems, v.tolist(), strict=True))
                for v in (own.systems, own.segments)
            ]
            mtme.write_metric_scores(write_scores or Path(), scored.judged, name, *by_system)
    if search:
        correlation.add_searched_sum(sets, terms)

    rows = [row for scored in sets for row in scored.correlations()]
    summaries = correlation.summarise(sets, baseline, seed)
    if output_format == "json":
        click.echo(as_json([asdict(record) for record in (summaries if summary else rows)]))
        return
    tables = [experiments.correlation_table(rows), experiments.summary_table(summaries, baseline)]
    click.echo(
        render_all(
            tables[1:] if summary else tables[:1] if output_format == "tsv" else tables,
            output_format,
        )
    )
