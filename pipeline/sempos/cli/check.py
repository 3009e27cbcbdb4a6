"""`sempos check`."""

from __future__ import annotations

import warnings
from typing import Any

import click

from sempos.cli import options
from sempos.data.findings import KINDS, KINDS_BY_SOURCE, SEVERITIES
from sempos.errors import SemposError, SemposWarning


@click.command()
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@options.references
@options.source
@options.language()
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(KINDS),
    metavar="KIND",
    help=f"Show only this kind; repeat for several. One of: {', '.join(KINDS)}.",
)
@click.option(
    "--summary", is_flag=True, help="Print how often each system makes each kind of error."
)
@click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES),
    help="Exit with 1 if a finding is at least this severe.",
)
@options.output_format("text", "json", "tsv")
@options.resampling
@options.reading
@options.model
@options.analysis
def check(
    hypotheses: tuple[str, ...],
    references: tuple[str, ...],
    source: str | None,
    kinds: tuple[str, ...],
    summary: bool,
    fail_on: str | None,
    output_format: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> int:
    """Name and locate the errors, against a reference, the source or both."""
    from sempos.cli.shared import read_options
    from sempos.evaluation.anchors import Anchors
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.rates import summarise
    from sempos.evaluation.results import warn_of_few_lines
    from sempos.report.findings import format_findings, format_rates

    settings, inputs = read_options(given)
    names, source = inputs.with_own_sides(hypotheses, references, source)
    if not (names or source):
        raise SemposError(
            "a check needs a reference, the source or both. Give -r REF or -s SOURCE."
        )
    anchors = Anchors(
        inputs.references(names) or None,
        inputs.source(source),
        settings.language,
        may_lack_references=bool(source),
    )
    if not names and (beyond := [kind for kind in kinds if kind not in KINDS_BY_SOURCE]):
        warnings.warn(
            f"without a reference, nothing is found of the kind {', '.join(beyond)}. Give -r REF.",
            SemposWarning,
            stacklevel=1,
        )
    test_set = anchors.test_set(inputs.texts(hypotheses, "system"))
    by_system = [
        [f for f in of_system if f.kind in (kinds or KINDS)]
        for of_system in Evaluator(settings).check(test_set)
    ]
    findings = [finding for of_system in by_system for finding in of_system]
    if summary:
        if len(by_system) > 1:
            warn_of_few_lines(len(test_set), {})
        click.echo(
            format_rates(
                summarise(test_set, by_system, resamples, seed), len(by_system), output_format
            )
        )
    else:
        click.echo(format_findings(findings, output_format), color=options.colour())
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on else ()
    return int(any(finding.severity in failing for finding in findings))
