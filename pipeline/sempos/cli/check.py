"""`sempos check`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from sempos.cli import options
from sempos.data.findings import KINDS, SEVERITIES, Finding
from sempos.errors import SemposError

if TYPE_CHECKING:
    from sempos.data.examples import TestSet
    from sempos.formats.inputs import InputFiles


def _listed(
    test_set: TestSet, by_system: list[list[Finding]], inputs: InputFiles, output_format: str
) -> str:
    from sempos.evaluation.checking import skipped_text, unchecked
    from sempos.evaluation.places import file_of, in_files
    from sempos.evaluation.review import texts_of
    from sempos.formats.locating import Locator
    from sempos.report.annotations import format_github, format_sarif
    from sempos.report.findings import format_findings

    found = [(system, finding) for system, own in enumerate(by_system) for finding in own]
    locator = Locator(inputs.encoding_of)
    findings = [in_files(test_set, *pair, locator) for pair in found]
    files = [file_of(test_set.systems[system], finding) for system, finding in found]
    notices = [
        f"Not checked in {text.name}: {skipped_text(skipped)}."
        for system, text in enumerate(test_set.systems)
        if (skipped := unchecked(test_set, system))
    ]
    if write := {"github": format_github, "sarif": format_sarif}.get(output_format):
        return write(files, findings, notices)
    texts = [texts_of(test_set, *pair) for pair in found]
    return format_findings(findings, texts, notices, output_format)


@click.command()
@click.argument("hypotheses", metavar="FILE_OR_FOLDER...", nargs=-1, required=True)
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
@click.option(
    "--mark", metavar="OUT", help="Copy a PO or XLIFF file, with the findings as notes to review."
)
@options.unit
@options.output_format("text", "json", "tsv", "github", "sarif")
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
    mark: str | None,
    unit: str,
    output_format: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> int:
    """Name and locate the errors, against a reference, the source or both."""
    from sempos.cli.shared import Files, read_options, read_test_set
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.marking import Marking
    from sempos.evaluation.rates import summarise
    from sempos.evaluation.results import warn_of_few_lines
    from sempos.evaluation.review import Baseline, Dismissed, texts_of
    from sempos.formats.texts.choosing import one_of
    from sempos.formats.texts.lists import read_decisions, read_glossary
    from sempos.report.findings import format_rates

    if summary and output_format in ("github", "sarif"):
        raise SemposError(
            f"--format {output_format} shows places, and --summary has none. Leave out one."
        )
    if "term" in kinds and not glossary:
        raise SemposError("--kind term needs the terms. Give --glossary FILE.")
    if set(kinds) == {"register"} and not references:
        raise SemposError("--kind register needs a reference. Give -r REF, or --kind consistency.")
    if set(kinds) == {"consistency"} and fail_on == "major":
        raise SemposError("consistency is always minor, so this cannot fail. Give --fail-on minor.")
    settings, inputs = read_options(given)
    if glossary:
        terms = read_glossary(glossary, inputs.encoding_of(glossary), settings)
        settings = replace(settings, glossary=terms)
    known = Dismissed(read_decisions(dismissed, inputs.encoding_of(dismissed)) if dismissed else ())
    evaluator, files = Evaluator(settings), Files(hypotheses, references, source)
    test_set = read_test_set(evaluator, inputs, files, unit)
    marking = Marking(test_set, mark, inputs) if mark else None
    old = Baseline(test_set, ())
    if baseline:
        old_set = read_test_set(evaluator, inputs, files._replace(systems=[baseline]), unit)
        one_of(old_set.systems)
        old = Baseline(old_set, evaluator.findings(old_set)[0])
    by_system = [
        [
            finding
            for finding in old.beyond(test_set, system, findings)
            if finding.kind in (kinds or KINDS)
            and not known.has(finding, texts_of(test_set, system, finding))
        ]
        for system, findings in enumerate(evaluator.check(test_set))
    ]
    if marking:
        marking.write(by_system[0])
    if summary:
        if len(by_system) > 1:
            warn_of_few_lines(len(test_set), {})
        rates = summarise(test_set, by_system, resamples, seed)
        click.echo(format_rates(rates, len(by_system), output_format))
    else:
        click.echo(_listed(test_set, by_system, inputs, output_format), color=options.colour())
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on else ()
    return int(any(finding.severity in failing for own in by_system for finding in own))
