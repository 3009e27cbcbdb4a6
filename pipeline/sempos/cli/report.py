"""`sempos report`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.constants import STANDARD_OUTPUT


@click.command()
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@options.references
@options.language()
@click.option("-o", "--output", required=True, metavar="FILE", help="The HTML file to write.")
@click.option(
    "-s", "--source", metavar="FILE", help="The source text, to show beside each segment."
)
@options.metrics("sempos", "sempos-tuned", "bleu")
@options.overlap
@options.resampling
@options.reading
@options.analysis
def report(
    hypotheses: tuple[str, ...],
    references: tuple[str, ...],
    output: str,
    source: str | None,
    metrics: tuple[str, ...],
    resamples: int,
    seed: int,
    **shared: Any,
) -> None:
    """Write one self-contained HTML report. The first metric ranks the systems."""
    from sempos.cli.run import Run
    from sempos.evaluation.shapes import require_aligned
    from sempos.report.html import render_report, with_required_metrics
    from sempos.runner.output import check_writable, write_whole

    run = Run(**shared)
    run.require_trees("report")
    check_writable(Path(output), [*hypotheses, *references, source or "-"])
    scorer = run.scorer(references, with_required_metrics(metrics, shared["language"]))
    sources = list(run.lines(source)) if source else None
    if source and sources:
        require_aligned(source, len(sources), scorer.references)
    page = render_report(scorer.prepare(run.systems(hypotheses)), sources, resamples, seed)
    if output in STANDARD_OUTPUT:
        click.echo(page)
    else:
        write_whole(output, page)
