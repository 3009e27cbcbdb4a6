"""`sempos score`."""

from __future__ import annotations

from typing import Any

import click

from sempos.cli import options
from sempos.errors import SemposError


@click.command()
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@options.references
@options.language(required=False)
@options.metrics("sempos")
@options.overlap
@options.output_format("text", "json", "tsv", "latex")
@click.option("--segments", is_flag=True, help="Also score each line.")
@click.option("--by", metavar="LABELS", help="Split the scores by this file's label for each line.")
@click.option("--confidence", is_flag=True, help="Add 95% bootstrap intervals.")
@click.option(
    "--paired-bs", is_flag=True, help="Test against the first system by paired bootstrap."
)
@click.option("--paired-ar", is_flag=True, help="The same by approximate randomisation.")
@options.resampling
@options.reading
@options.analysis
def score(
    hypotheses: tuple[str, ...],
    references: tuple[str, ...],
    metrics: tuple[str, ...],
    output_format: str,
    segments: bool,
    by: str | None,
    confidence: bool,
    paired_bs: bool,
    paired_ar: bool,
    resamples: int,
    seed: int,
    **shared: Any,
) -> None:
    """Score systems' output against references.

    Metrics: sempos, functor and void, each also with -par or -sons; sempos-tuned; bleu, chrf, ter,
    nist, gtm, per and bleu1 to bleu4.
    """
    from sempos.cli.run import Run
    from sempos.evaluation.shapes import require_aligned
    from sempos.plain_text import visible_text
    from sempos.report.scores import format_scores

    if paired_bs and paired_ar:
        raise SemposError("--paired-bs and --paired-ar are two tests of one thing. Choose one.")
    if segments and output_format == "tsv" and (by or confidence or paired_bs or paired_ar):
        raise SemposError(
            "one TSV table cannot hold both lines and statistics. Use --format json, or run twice."
        )
    run = Run(**shared)
    scorer = run.scorer(references, metrics)
    labels = None
    if by:
        labels = [visible_text(line) or "(no label)" for line in run.lines(by)]
        require_aligned(by, len(labels), scorer.references)
    scores = scorer.compare(
        run.systems(hypotheses),
        confidence=confidence,
        paired="bs" if paired_bs else "ar" if paired_ar else None,
        resamples=resamples,
        seed=seed,
        by=labels,
    )
    click.echo(format_scores(scores, len(metrics), output_format, segments))
