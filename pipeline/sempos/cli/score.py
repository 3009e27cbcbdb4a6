"""`sempos score`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any

import click

from sempos.cli import options
from sempos.cli.like_sacrebleu import ListsAfterFlags, has_piped_text, is_input_piped
from sempos.common.constants import DEEP, TOKENIZERS
from sempos.errors import SemposError
from sempos.formats.cells import printable

if TYPE_CHECKING:
    from sempos.cli.shared import Files
    from sempos.data.examples import Text
    from sempos.evaluation.results import Score
    from sempos.formats.inputs import InputFiles
    from sempos.metrics.base import Formula


def _files(
    inputs: InputFiles, given: Files, after_i: Sequence[str], unit: str, is_tested: bool
) -> tuple[Files, list[Text] | None]:
    """With no -r, the files are the references of -i or of a pipe, as they are in sacreBLEU.

    With a pipe come its translations, read at once to tell an empty one.
    """
    files, references, source = given
    if after_i and files and not references:
        return given._replace(systems=after_i, references=files), None
    is_bare = files and not (references or source) and unit == "line"
    if is_bare and not (inputs.own_side(files, "reference") or inputs.own_side(files, "source")):
        if "-" in files or not is_input_piped():
            raise SemposError(
                "Missing option '-r' / '--reference'. With no reference, give -s SOURCE."
            )
        try:
            return given._replace(systems=["-"], references=files), inputs.texts(["-"], "system")
        except SemposError as error:
            raise SemposError(
                f"{error} With no -r, the translation is read from there, and {files[0]} is its "
                "reference. To score that file, give -r REF or -s SOURCE."
            ) from error
    is_by_source = files and source and not (references or "-" in (*files, source))
    # Systems that are tested against each other are no references.
    if is_by_source and not is_tested and has_piped_text(f"To score {files[0]}, give it after -i."):
        raise SemposError(
            f"text is piped in, so {files[0]} may be its reference or a translation. "
            f"Give -r {files[0]} to score the pipe, or -i {files[0]} to score that file."
        )
    names = [*files, *after_i]
    if not names and not ((references or source) and is_input_piped()):
        raise SemposError("Missing argument 'HYP...'. Name the translations, or pipe one in.")
    return given._replace(systems=names or ["-"]), None


def _is_any_worse(scores: Sequence[Score], formulas: Sequence[Formula]) -> bool:
    """Says each verdict on standard error, so that the output stays as its format has it."""
    from sempos.evaluation.verdicts import LEVEL, Standing, lead, verdict

    is_worse = False
    for score, first, formula in zip(scores, cycle(scores[: len(formulas)]), cycle(formulas)):
        if score.p is not None:
            pair = Standing(score.system, score.score), Standing(first.system, first.score)
            click.echo(printable(verdict(formula, *pair, score.p)), err=True)
            is_worse |= score.p < LEVEL and lead(formula, *pair) < 0
    return is_worse


@click.command(cls=ListsAfterFlags)
@click.argument("files", metavar="HYP...", nargs=-1)
@click.option(
    "-i", "after_i", multiple=True, metavar="HYP...", help="The translations, as in sacreBLEU."
)
@options.references
@options.source
@options.language(required=False)
@options.metrics("sempos")
@options.overlap
@click.option(
    "--tokenize",
    "-tok",
    type=click.Choice(TOKENIZERS),
    help="sacreBLEU's tokeniser, for BLEU, NIST, GTM and PER.  [default: its own for -l]",
)
@click.option("--lowercase", "-lc", is_flag=True, help="Those metrics ignore case.")
@options.output_format("text", "json", "tsv", "latex", "markdown")
@click.option("-b", "--score-only", is_flag=True, help="Print only the scores, one a line.")
@click.option(
    "-w", "--width", type=click.IntRange(0, 15), metavar="N", help="Decimal places of scores."
)
@click.option("--segments", is_flag=True, help="Also score each line.")
@click.option("--by", metavar="LABELS", help="Split the scores by this file's label for each line.")
@click.option("--confidence", is_flag=True, help="Add 95% bootstrap intervals.")
@click.option(
    "--paired-bs", is_flag=True, help="Test against the first system by paired bootstrap."
)
@click.option("--paired-ar", is_flag=True, help="The same by approximate randomisation.")
@click.option(
    "--all-pairs", is_flag=True, help="Test every pair, and group the systems into clusters."
)
@click.option(
    "--fail-if-worse",
    is_flag=True,
    help="Exit with 1 if a system is significantly under the first, by default on sempos-deep.",
)
@options.unit
@options.resampling
@options.reading
@options.model
@options.analysis
def score(
    files: tuple[str, ...],
    after_i: tuple[str, ...],
    references: tuple[str, ...],
    source: str | None,
    metrics: tuple[str, ...],
    output_format: str,
    score_only: bool,
    width: int | None,
    segments: bool,
    by: str | None,
    confidence: bool,
    paired_bs: bool,
    paired_ar: bool,
    all_pairs: bool,
    fail_if_worse: bool,
    unit: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> int:
    """Score systems' output against references, or by the source alone.

    Metrics: sempos-deep; sempos-tuned; sempos, functor and void, each also with -par or -sons;
    bleu, chrf, chrf++, ter, nist, gtm, per and bleu1 to bleu4.
    """
    from sempos.cli.shared import Files, read_options, read_test_set
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.joining import labels_of
    from sempos.evaluation.results import Statistics
    from sempos.evaluation.screening import warn_of_failing_lines
    from sempos.report.scores import format_bare, format_scores

    has_statistics = by or confidence or paired_bs or paired_ar or all_pairs
    if paired_bs and paired_ar:
        raise SemposError("--paired-bs and --paired-ar are two tests of one thing. Choose one.")
    if all_pairs and paired_ar:
        raise SemposError("--all-pairs tests by paired bootstrap. Leave out --paired-ar.")
    if segments and output_format == "tsv" and has_statistics:
        raise SemposError(
            "one TSV table cannot hold both lines and statistics. Use --format json, or run twice."
        )
    if score_only and has_statistics:
        raise SemposError("-b prints no labels, intervals or tests. Leave out -b, or those.")
    if by and unit != "line":
        raise SemposError("--by labels lines, so it cannot go with --unit. Leave out one.")
    settings, inputs = read_options(given)
    statistics = Statistics(
        confidence,
        "ar" if paired_ar else "bs" if paired_bs or fail_if_worse else None,
        resamples,
        seed,
        all_pairs,
    )
    is_tested = len(files) > 1 and bool(statistics.paired or all_pairs)
    named, piped = _files(inputs, Files(files, references, source), after_i, unit, is_tested)
    # The published metric does not see a lost "not", so it must not guard a gate.
    is_published = named.has_reference(inputs, unit) and not fail_if_worse
    metrics = metrics or ("sempos" if is_published else DEEP,)
    evaluator = Evaluator(settings)
    test_set = read_test_set(evaluator, inputs, named, unit, metrics, piped)
    labels = labels_of(inputs.raw_texts(by)[0], test_set) if by else ()
    if fail_if_worse:
        statistics.require_power(len(test_set) - len(test_set.unanchored()))
    scores = evaluator.score(test_set, metrics, statistics, labels)
    if not given["quiet"]:
        warn_of_failing_lines(test_set, settings)
    if score_only:
        click.echo(format_bare(scores, segments, width))
    else:
        formulas = evaluator.formulas(metrics)
        click.echo(
            format_scores(scores, formulas, output_format, test_set if segments else None, width)
        )
    return int(fail_if_worse and _is_any_worse(scores, evaluator.formulas(metrics)))
