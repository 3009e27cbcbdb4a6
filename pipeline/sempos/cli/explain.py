"""`sempos explain`."""

from __future__ import annotations

import shutil
from typing import Any

import click

from sempos.cli import options
from sempos.common.constants import DEEP


@click.command()
@click.argument("hypothesis", metavar="HYP")
@options.references
@options.source
@options.language()
@click.option(
    "--line",
    "lines",
    type=int,
    multiple=True,
    metavar="N",
    help="Explain this line, counted from 1; repeat for several.",
)
@click.option(
    "--worst",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    metavar="N",
    help="Without --line, explain the N worst lines.",
)
@click.option(
    "-m",
    "--metric",
    default=DEEP,
    show_default=True,
    help="sempos-deep, sempos-tuned, or one of the nine classic metrics.",
)
@options.overlap
@options.unit
@options.output_format("text", "json")
@options.reading
@options.model
@options.analysis
def explain(
    hypothesis: str,
    references: tuple[str, ...],
    source: str | None,
    lines: tuple[int, ...],
    worst: int,
    metric: str,
    unit: str,
    output_format: str,
    **given: Any,
) -> None:
    """Show which content words a translation matched, missed and added."""
    import msgspec

    from sempos.cli.shared import Files, read_options, read_test_set
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.places import explained_in_files, passages_at
    from sempos.formats.texts.choosing import one_of
    from sempos.report.tables import as_json
    from sempos.report.terminal import LEGEND, format_explanation

    settings, inputs = read_options(given)
    evaluator = Evaluator(settings)
    test_set = read_test_set(
        evaluator, inputs, Files([hypothesis], references, source), unit, [metric]
    )
    one_of(test_set.systems)
    chosen = passages_at(test_set, lines) or evaluator.worst_lines(test_set, metric)[:worst]
    explanations = [
        explained_in_files(test_set, e) for e in evaluator.explain(test_set, metric, chosen)
    ]
    if output_format == "json":
        click.echo(as_json(msgspec.to_builtins(explanations)))
        return
    columns = shutil.get_terminal_size((120, 24)).columns
    parts = [
        LEGEND,
        *(format_explanation(e, len(test_set.references), columns) for e in explanations),
    ]
    click.echo("\n\n".join(parts), color=options.colour())
