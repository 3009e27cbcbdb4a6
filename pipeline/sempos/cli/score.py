"""`sempos score`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from sempos.cli import options
from sempos.cli.habits import ListsAfterFlags, is_input_piped
from sempos.common.constants import TOKENIZERS
from sempos.errors import SemposError

if TYPE_CHECKING:
    from sempos.data.examples import Text
    from sempos.formats.inputs import InputFiles


def _systems_and_references(
    inputs: InputFiles, files: Sequence[str], after_i: Sequence[str], references: Sequence[str]
) -> tuple[Sequence[str], list[Text], Sequence[str]]:
    """With no -r, the files are the references of -i or of a pipe, as they are in sacreBLEU."""
    if after_i and not references:
        files, references = (), files
    elif files and not references and not inputs.own_side(files, "reference"):
        if "-" in files or not is_input_piped():
            raise SemposError("Missing option '-r' / '--reference'.")
        try:
            return ["-"], inputs.texts(["-"], "system"), files
        except SemposError as error:
            raise SemposError(
                f"{error} With no -r, the translation is read from there, and {files[0]} is its "
                "reference. To score that file, give -r REF."
            ) from error
    names = [*files, *after_i]
    if not names and not (references and is_input_piped()):
        raise SemposError("Missing argument 'HYP...'. Name the translations, or pipe one in.")
    return names or ["-"], inputs.texts(names or ["-"], "system"), references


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
@options.output_format("text", "json", "tsv", "latex")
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
    resamples: int,
    seed: int,
    **given: Any,
) -> None:
    """Score systems' output against references.

    Metrics: sempos-deep; sempos-tuned; sempos, functor and void, each also with -par or -sons;
    bleu, chrf, chrf++, ter, nist, gtm, per and bleu1 to bleu4.
    """
    from sempos.cli.shared import read_options
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.joining import labels_of
    from sempos.evaluation.results import Statistics
    from sempos.evaluation.screening import warn_of_failing_lines
    from sempos.report.scores import format_bare, format_scores

    has_statistics = by or confidence or paired_bs or paired_ar
    if paired_bs and paired_ar:
        raise SemposError("--paired-bs and --paired-ar are two tests of one thing. Choose one.")
    if segments and output_format == "tsv" and has_statistics:
        raise SemposError(
            "one TSV table cannot hold both lines and statistics. Use --format json, or run twice."
        )
    if score_only and has_statistics:
        raise SemposError("-b prints no labels, intervals or tests. Leave out -b, or those.")
    settings, inputs = read_options(given)
    statistics = Statistics(
        confidence, "bs" if paired_bs else "ar" if paired_ar else None, resamples, seed
    )
    names, systems, reference_names = _systems_and_references(inputs, files, after_i, references)
    statistics.require_systems(len(systems))
    evaluator = Evaluator(settings)
    anchors = evaluator.anchors(*inputs.anchors(names, reference_names, source), metrics)
    test_set = anchors.test_set(systems)
    labels = labels_of(inputs.raw_texts(by)[0], test_set) if by else ()
    scores = evaluator.score(test_set, metrics, statistics, labels)
    if not given["quiet"]:
        warn_of_failing_lines(test_set, settings.language)
    if score_only:
        click.echo(format_bare(scores, segments, width))
    else:
        click.echo(format_scores(scores, len(metrics), output_format, segments, width))
