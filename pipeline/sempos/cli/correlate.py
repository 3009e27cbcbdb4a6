"""`sempos correlate`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.common.constants import DEEP
from sempos.errors import SemposError

_METRICS = ("sempos", "bleu", "chrf")


@click.command()
@click.argument("folders", metavar="SET_DIR...", nargs=-1, required=True, type=Path)
@options.language()
@options.metrics(*_METRICS)
@options.overlap
@click.option(
    "-r",
    "--reference",
    "references",
    multiple=True,
    metavar="NAME",
    help="Use ref.NAME.txt; repeat for several.  [default: A, or the set's standard one]",
)
@click.option("--no-source", is_flag=True, help="Give the metrics no source, though a set has one.")
@click.option("--no-reference", is_flag=True, help="Judge by the source alone.")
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
@options.model
@options.analysis
def correlate(
    folders: tuple[Path, ...],
    metrics: tuple[str, ...],
    references: tuple[str, ...],
    no_source: bool,
    no_reference: bool,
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
    **given: Any,
) -> None:
    """Correlate metrics with human judgments."""
    from sempos.cli.shared import read_options
    from sempos.evaluation.evaluator import Evaluator
    from sempos.metrics.registry import split_sum
    from sempos.report import experiments, plots
    from sempos.report.tables import as_json, render_all
    from sempos.runner.output import check_writable
    from sempos.studies import correlation, judged_sets

    def named(expressions: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(formula.name for formula in evaluator.formulas(expressions)))

    if no_source and no_reference:
        raise SemposError(
            "a translation is judged by a reference or the source. Leave one of them in."
        )
    metrics = metrics or ((DEEP,) if no_reference else _METRICS)
    settings, inputs = read_options(given)
    evaluator = Evaluator(settings)
    terms = named(split_sum(search)) if search else []
    shown = named([*metrics, *terms, *([baseline] if baseline else [])])
    baseline = named([baseline])[0] if baseline else "bleu" if "bleu" in shown else shown[0]
    read = judged_sets.read_sets(inputs, folders, references, human, scores, not no_source)
    if no_reference:
        read = list(map(judged_sets.by_source_alone, read))
    if search:
        correlation.check_searchable(read, terms)
    if plot:
        plots.check_plottable(plot)
        check_writable(plot, [])
    computed = named([*shown, *(["bleu"] if plot else [])])
    sets = [
        correlation.ScoredSet.of(
            judged, judged_sets.count_set(evaluator, judged, computed), resamples, seed
        )
        for judged in read
    ]
    if plot:
        plots.plot_bleu(sets, plot)
    for scored in sets:
        scored.metrics = {name: scored.metrics[name] for name in shown}
        if write_scores:
            judged_sets.write_scores(evaluator, scored, write_scores)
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
