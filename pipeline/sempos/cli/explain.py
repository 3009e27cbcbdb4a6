"""`sempos explain`."""

from __future__ import annotations

import os
import shutil
from typing import Any

import click

from sempos.cli import options


@click.command()
@click.argument("hypothesis", metavar="HYP")
@options.references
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
    default="sempos",
    show_default=True,
    help="sempos-tuned, or one of the nine classic metrics.",
)
@options.overlap
@options.output_format("text", "json")
@options.reading
@options.analysis
def explain(
    hypothesis: str,
    references: tuple[str, ...],
    lines: tuple[int, ...],
    worst: int,
    metric: str,
    output_format: str,
    **shared: Any,
) -> None:
    """Show which content words a translation matched, missed and added."""
    import msgspec

    from sempos.cli.run import Run
    from sempos.evaluation.explanation import explain_system
    from sempos.report.tables import as_json
    from sempos.report.terminal import LEGEND, format_explanation

    run = Run(**shared)
    run.require_trees("explain")
    trial = run.scorer(references, [metric]).prepare(run.systems([hypothesis]))
    explanations = explain_system(trial, lines, worst)
    if output_format == "json":
        click.echo(as_json(msgspec.to_builtins(explanations)))
        return
    columns = shutil.get_terminal_size((120, 24)).columns
    parts = [LEGEND, *(format_explanation(e, len(trial.references), columns) for e in explanations)]
    click.echo("\n\n".join(parts), color=False if os.environ.get("NO_COLOR") else None)
