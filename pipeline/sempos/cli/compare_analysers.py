"""`sempos compare-analysers`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.errors import SemposError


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
@click.option("--details", is_flag=True, help="After the verdict, print all the tables.")
@click.option("-o", "--output", metavar="FILE.html", help="Draw the trees on which they disagree.")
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
    details: bool,
    output: str | None,
    metrics: tuple[str, ...],
    output_format: str,
    resamples: int,
    seed: int,
    **given: Any,
) -> None:
    """Compare analysers on the lines of FILE, or else on the text of the gold file."""
    from sempos.cli.shared import read_options
    from sempos.formats.texts.reading import split_field
    from sempos.report.disagreements import disagreements_page
    from sempos.report.experiments import format_sections, format_standing
    from sempos.runner.output import check_writable, write_whole
    from sempos.studies.analysers import AnalyserStudy

    if output and len(set(analysers)) < 2:
        raise SemposError("-o draws the trees on which two analysers disagree. Give a second -a.")
    if output and Path(output).suffix.lower() in (".json", ".tsv", ".md", ".txt", ".csv"):
        raise SemposError(
            "-o draws trees in HTML. For the tables, give --format and redirect them."
        )
    if output:
        check_writable(Path(output), [split_field(n)[0] for n in (file, gold, *analysers) if n])
    study = AnalyserStudy(analysers, *read_options(given))
    sections, analyses = study.run(file, gold, folder, metrics or ("sempos",), resamples, seed)
    if output:
        write_whole(output, disagreements_page(analyses, format_standing(sections, "text")))
    if output_format in ("json", "tsv"):
        click.echo(format_sections(sections, output_format))
        return
    # Who gives --set asks for its tables.
    shown = set(sections) - {"summary", "verdict"} if details else {"scores", "correlation"}
    tables = format_sections({k: rows for k, rows in sections.items() if k in shown}, output_format)
    click.echo("\n\n".join(filter(None, [format_standing(sections, output_format), tables])))
