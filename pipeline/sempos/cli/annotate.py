"""`sempos annotate`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.common.constants import STANDARD_OUTPUT, WRITTEN_FORMATS


@click.command()
@click.argument("files", metavar="FILE_OR_FOLDER...", nargs=-1, required=True)
@options.language()
@options.choice(
    "--unit",
    "unit",
    ("line", "paragraph"),
    "line",
    "What a segment is. Blank lines separate paragraphs, and their lines are joined.",
)
@click.option("--tokenised", is_flag=True, help="Keep the tokens that the text's spaces make.")
@click.option(
    "--to",
    type=click.Choice(WRITTEN_FORMATS),
    help="Format of the output.  [default: by OUT's extension, else conllu]",
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    help="Write here, not to standard output; may be .gz, .bz2 or .xz.",
)
@click.option("--resume", is_flag=True, help="Finish an OUT that an earlier run left unfinished.")
@options.classes
@options.reading
@options.analysis
def annotate(
    files: tuple[str, ...],
    unit: str,
    tokenised: bool,
    to: str | None,
    output: str | None,
    resume: bool,
    **given: Any,
) -> None:
    """Write the UD trees and t-trees of files, or of all files below folders."""
    from sempos.cli.shared import read_options
    from sempos.corpus.annotating import annotate_files

    settings, inputs = read_options(given)
    target = None if output is None or output in STANDARD_OUTPUT else Path(output)
    annotate_files(
        files, target, settings, inputs, unit=unit, is_tokenised=tokenised, to=to, resume=resume
    )
