"""`sempos report`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.common.constants import STANDARD_OUTPUT


@click.command()
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@options.references
@options.language()
@click.option("-o", "--output", required=True, metavar="FILE", help="The HTML file to write, or -.")
@options.source
@options.metrics("sempos", "sempos-tuned", "bleu")
@options.overlap
@options.resampling
@options.reading
@options.model
@options.analysis
def report(
    hypotheses: tuple[str, ...],
    references: tuple[str, ...],
    output: str,
    source: str | None,
    metrics: tuple[str, ...],
    resamples: int,
    seed: int,
    **given: Any,
) -> None:
    """Write one self-contained HTML report. The first metric ranks the systems."""
    from sempos.cli.shared import read_options
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.overview import overview, with_required_metrics
    from sempos.evaluation.results import Statistics
    from sempos.formats.texts.reading import split_field
    from sempos.report.browser_data import BrowserData
    from sempos.report.html import render_report
    from sempos.runner.output import check_writable, write_whole

    settings, inputs = read_options(given)
    if output not in STANDARD_OUTPUT:
        names = filter(None, [*hypotheses, *references, source])
        check_writable(Path(output), [split_field(name)[0] for name in names])
    evaluator, shown_metrics = Evaluator(settings), with_required_metrics(metrics, settings)
    anchors = evaluator.anchors(*inputs.anchors(hypotheses, references, source), shown_metrics)
    test_set = anchors.test_set(inputs.texts(hypotheses, "system"))
    browser = BrowserData(len(test_set.systems))
    statistics = Statistics(True, None, resamples, seed)
    shown = overview(evaluator, test_set, shown_metrics, statistics, browser.add)
    page = render_report(shown, browser)
    if output in STANDARD_OUTPUT:
        click.echo(page)
    else:
        write_whole(output, page)
