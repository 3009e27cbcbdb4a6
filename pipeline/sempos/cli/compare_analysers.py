"""`sempos compare-analysers`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options


@click.command("compare-analysers")
@click.argument("file", required=False)
@options.language()
@click.option(
    "-a",
    "--analyser",
    "analysers",
    multiple=True,
    required=True,
    metavar="NAME[:MODEL]",
    help="Repeat for each analyser. FILE.conllu stands for the parser that wrote it.",
)
@click.option(
    "--gold",
    metavar="FILE",
    help="Measure accuracy on this treebank: UD in CoNLL-U, or t-trees in .jsonl.",
)
@click.option(
    "--set", "folder", type=Path, metavar="SET_DIR", help="Score this set with each analyser."
)
@options.metrics("sempos", needs_reference=True)
@options.overlap
@options.output_format("text", "json", "tsv", "markdown")
@options.resampling
@options.encoding
@options.model
@options.running
def compare_analysers(
    file: str | None,
    analysers: tuple[str, ...],
    gold: str | None,
    folder: Path | None,
    metrics: tuple[str, ...],
    output_format: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> None:
    """Compare analysers on the lines of FILE, or else on the text of the gold file."""
    from sempos.cli.shared import read_options
    from sempos.report.experiments import format_sections
    from sempos.studies.analysers import AnalyserStudy

    study = AnalyserStudy(analysers, *read_options(given))
    sections = study.run(file, gold, folder, metrics or ("sempos",), resamples, seed)
    click.echo(format_sections(sections, output_format))
