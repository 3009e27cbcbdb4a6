"""`sempos explain`."""

from __future__ import annotations

import shutil
from typing import Any

import click

from sempos.cli import options
from sempos.common.constants import DEEP
from sempos.errors import SemposError


@click.command()
@click.argument("hypothesis", metavar="HYP")
@click.argument("other", metavar="[OTHER]", required=False)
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
    help="Without --line, the N worst lines, or those where two systems differ most.",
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
    other: str | None,
    references: tuple[str, ...],
    source: str | None,
    lines: tuple[int, ...],
    worst: int,
    metric: str,
    unit: str,
    output_format: str,
    **given: Any,
) -> None:
    """Show which content words a translation matched, missed and added; or where two differ."""
    import msgspec

    from sempos.cli.shared import Files, read_options, read_test_set
    from sempos.evaluation.contrast import contrast, most_different
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.places import explained_in_files, passages_at
    from sempos.formats.locating import Locator
    from sempos.report.tables import as_json
    from sempos.report.terminal import LEGEND, format_contrast, format_explanation

    settings, inputs = read_options(given)
    evaluator = Evaluator(settings)
    files = Files([hypothesis, other] if other else [hypothesis], references, source)
    test_set = read_test_set(evaluator, inputs, files, unit, [metric])
    names = [system.name for system in test_set.systems]
    if len(names) > len(files.systems):
        raise SemposError(f"{hypothesis} holds several systems. Name one: {', '.join(names)}.")
    if not (chosen := passages_at(test_set, lines)):
        ranked = (
            most_different(evaluator, test_set, metric)
            if other
            else evaluator.worst_lines(test_set, metric)
        )
        chosen = ranked[:worst]
    locator, columns = Locator(inputs.encoding_of), shutil.get_terminal_size((120, 24)).columns
    rows = [
        [explained_in_files(test_set, system, own, locator) for system, own in enumerate(row)]
        for row in (evaluator.explain(test_set, metric, chosen) if chosen else ())
    ]
    contrasts = [contrast(names, *row) for row in rows if other]
    if output_format == "json":
        click.echo(as_json(msgspec.to_builtins(contrasts if other else [row[0] for row in rows])))
        return
    if other:
        parts = [format_contrast(own, columns) for own in contrasts] or [
            "No line scores differently."
        ]
    else:
        parts = [
            LEGEND,
            *(format_explanation(e, len(test_set.references), columns) for [e] in rows),
        ]
    click.echo("\n\n".join(parts), color=options.colour())
