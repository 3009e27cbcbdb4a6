"""`sempos check`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from sempos.cli import options
from sempos.data.findings import KINDS, SEVERITIES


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
@click.option(
    "--min-confidence",
    type=float,
    metavar="P",
    help="Show findings that are at least this likely, from 0.05 to 1.  [default: the model's]",
)
@click.option("--glossary", metavar="FILE", help="A table of source terms and their translations.")
@click.option(
    "--baseline", metavar="OLD", help="Leave out the findings that this translation has too."
)
@click.option(
    "--dismissed", metavar="FILE", help="Leave out those that a report exported as dismissed."
)
@options.unit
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
    glossary: str | None,
    baseline: str | None,
    dismissed: str | None,
    unit: str,
    output_format: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> int:
    """Name and locate the errors, against a reference, the source or both."""
    from sempos.cli.shared import Files, read_options, read_test_set
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.places import in_files
    from sempos.evaluation.rates import summarise
    from sempos.evaluation.results import warn_of_few_lines
    from sempos.evaluation.review import Dismissed, beyond_baseline, in_lines_of, texts_of
    from sempos.formats.texts.choosing import one_of
    from sempos.formats.texts.lists import read_decisions, read_glossary
    from sempos.report.findings import format_findings, format_rates

    settings, inputs = read_options(given)
    if glossary:
        settings = replace(settings, glossary=read_glossary(glossary, inputs.encoding_of(glossary)))
    known = Dismissed(read_decisions(dismissed, inputs.encoding_of(dismissed)) if dismissed else ())
    evaluator, files = Evaluator(settings), Files(hypotheses, references, source)
    test_set = read_test_set(evaluator, inputs, files, unit)
    old = []
    if baseline:
        old_set = read_test_set(evaluator, inputs, files._replace(systems=[baseline]), unit)
        one_of(old_set.systems)
        old = in_lines_of(test_set, old_set, evaluator.check(old_set)[0])
    by_system = [
        [
            finding
            for finding in beyond_baseline(of_system, old)
            if finding.kind in (kinds or KINDS)
            and not known.has(finding, system.lines[finding.line - 1])
        ]
        for system, of_system in zip(test_set.systems, evaluator.check(test_set), strict=True)
    ]
    found = [
        (system, finding) for system, of_system in enumerate(by_system) for finding in of_system
    ]
    if summary:
        if len(by_system) > 1:
            warn_of_few_lines(len(test_set), {})
        click.echo(
            format_rates(
                summarise(test_set, by_system, resamples, seed), len(by_system), output_format
            )
        )
    else:
        findings = [in_files(test_set, *pair) for pair in found]
        texts = [texts_of(test_set, *pair) for pair in found]
        click.echo(format_findings(findings, texts, output_format), color=options.colour())
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on else ()
    return int(any(finding.severity in failing for _, finding in found))
