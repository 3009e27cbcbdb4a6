"""`sempos report`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.common.constants import DEEP, STANDARD_OUTPUT


@click.command()
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@options.references
@options.language()
@click.option("-o", "--output", required=True, metavar="FILE", help="The HTML file to write, or -.")
@options.source
@options.metrics(DEEP, "sempos", "bleu")
@options.unit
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
    unit: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> None:
    """Write one self-contained HTML report. The first metric ranks the systems."""
    from sempos.cli.shared import Files, read_options, read_test_set
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.overview import overview, shown_metrics
    from sempos.evaluation.results import Statistics
    from sempos.formats.texts.reading import split_field
    from sempos.report.browser_data import BrowserData
    from sempos.report.html import render_report
    from sempos.runner.output import check_writable, write_whole

    settings, inputs = read_options(given)
    if output not in STANDARD_OUTPUT:
        read = filter(None, [*hypotheses, *references, source])
        check_writable(Path(output), [split_field(name)[0] for name in read])
    evaluator, files = Evaluator(settings), Files(hypotheses, references, source)
    names = shown_metrics(metrics, settings, files.has_reference(inputs, unit))
    test_set = read_test_set(evaluator, inputs, files, unit, names)
    browser = BrowserData(len(test_set.systems), settings.require_language("a report"))
    shown = overview(
        evaluator, test_set, names, Statistics(True, None, resamples, seed), browser.add
    )
    page = render_report(shown, browser)
    if output in STANDARD_OUTPUT:
        click.echo(page)
    else:
        write_whole(output, page)
