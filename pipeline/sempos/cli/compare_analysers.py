"""`sempos compare-analysers`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.errors import SemposError


@click.command("compare-analysers")
@click.argument("file")
@options.language()
@click.option(
    "-a",
    "--analyser",
    "analysers",
    multiple=True,
    required=True,
    metavar="NAME[:MODEL]",
    help="Repeat for each analyser.",
)
@click.option(
    "--gold",
    metavar="FILE",
    help="Measure accuracy on this treebank: UD in CoNLL-U, or t-trees in .jsonl.",
)
@click.option(
    "--set", "folder", type=Path, metavar="SET_DIR", help="Score this set with each analyser."
)
@options.metrics("sempos")
@options.overlap
@options.output_format("text", "json", "tsv", "markdown")
@options.encoding
@options.running
def compare_analysers(
    file: str,
    analysers: tuple[str, ...],
    gold: str | None,
    folder: Path | None,
    metrics: tuple[str, ...],
    output_format: str,
    **shared: Any,
) -> None:
    """Compare analysers' cost and agreement on the lines of FILE."""
    from sempos.api import annotate
    from sempos.cli.run import Run
    from sempos.evaluation import comparison
    from sempos.evaluation.judgments import read_set
    from sempos.formats.files import read_segments
    from sempos.formats.lines import display_name
    from sempos.formats.text import TextInspector
    from sempos.report.experiments import format_sections

    run, language, analysers = Run(**shared), shared["language"], tuple(dict.fromkeys(analysers))
    runs = {name: replace(run, analyser=name) for name in analysers}
    for own in runs.values():
        own.annotator.origin_of("")  # A missing model is reported before any long run.
    lines = list(TextInspector(language)(run.lines(file), display_name(file)))
    if not any(line.strip() for line in lines):
        raise SemposError(f"{display_name(file)}: every line is blank. Give a file with text.")
    treebank = list(read_segments(gold, encoding=run.encoding_of(gold))) if gold else None
    judged = read_set(folder, encoding_of=run.encoding_of) if folder else None

    sections = comparison.cost_and_agreement(analysers, language, lines)
    if treebank:
        texts = [segment.text for segment in treebank]
        parsed = {
            name: annotate(texts, language, analyser=name, cache=not run.no_cache)
            for name in analysers
        }
        sections |= comparison.accuracy(treebank, parsed)
    if judged:
        sections |= comparison.effect_on_scores(
            judged, analysers, lambda name: runs[name].count_set(judged, metrics)
        )
    click.echo(format_sections(sections, output_format))
