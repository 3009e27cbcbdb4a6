"""`sempos coverage`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options


@click.command()
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@options.references
@options.language()
@click.option(
    "--errors",
    type=Path,
    metavar="FILE",
    help="Error spans: a TSV with system, line, start and end.",
)
@click.option(
    "--judged",
    type=Path,
    metavar="FILE",
    help="The judged lines: a TSV with system and line. "
    " [default: human.seg.tsv beside the errors]",
)
@options.output_format("text", "json", "tsv", "latex")
@options.reading
@options.analysis
def coverage(
    hypotheses: tuple[str, ...],
    references: tuple[str, ...],
    errors: Path | None,
    judged: Path | None,
    output_format: str,
    **given: Any,
) -> None:
    """Show the share of n-grams that the reference confirms."""
    from sempos.cli.shared import read_options
    from sempos.evaluation.evaluator import Evaluator
    from sempos.report.experiments import coverage_sections, format_sections
    from sempos.studies.coverage import errors_of, measure_coverage

    settings, inputs = read_options(given)
    evaluator = Evaluator(settings)
    anchors = evaluator.anchors(*inputs.anchors(hypotheses, references, None), ["sempos"])
    test_set = anchors.test_set(inputs.texts(list(dict.fromkeys(hypotheses)), "system"))
    spans = errors_of(test_set, errors, judged, inputs.encoding_of(errors)) if errors else {}
    covered = measure_coverage(evaluator.runner, test_set, spans)
    click.echo(format_sections(coverage_sections(covered), output_format))
