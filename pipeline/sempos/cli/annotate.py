"""`sempos annotate`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from sempos.cli import options
from sempos.constants import OUTPUT_FORMATS, STANDARD_OUTPUT, VERSION
from sempos.errors import SemposError


@click.command()
@click.argument("file")
@options.language()
@click.option(
    "--to",
    type=click.Choice(OUTPUT_FORMATS),
    help="Format of the output.  [default: by OUT's extension, else conllu]",
)
@click.option(
    "-o", "--output", metavar="OUT", help="Write here, not to standard output; may be .gz or .xz."
)
@click.option("--resume", is_flag=True, help="Finish an OUT that an earlier run left unfinished.")
@options.classes
@options.reading
@options.analysis
def annotate(file: str, to: str | None, output: str | None, resume: bool, **shared: Any) -> None:
    """Write the UD trees and t-trees of each line of FILE."""
    from sempos.bundled import content_hash
    from sempos.cli.run import Run
    from sempos.formats.files import Renderer, format_of
    from sempos.formats.lines import display_name
    from sempos.formats.text import TextInspector
    from sempos.runner.corpus import render_corpus
    from sempos.runner.output import check_writable
    from sempos.runner.workers import Workers
    from sempos.trees import Segment

    run = Run(**shared)
    run.require_trees("annotate")
    is_text, annotator = run.input_format == "text", run.annotator
    origin = annotator.origin_of("" if is_text else Segment(""))
    renderer = Renderer(to or format_of(output or ""), shared["language"], run.classes)
    workers = Workers(run.jobs, run.scheduler)
    if is_text:
        annotator, workers = annotator.for_text(workers)

    def pieces(skip: int) -> Iterator[str]:
        items = (
            TextInspector(run.language)(run.lines(file), display_name(file))
            if is_text
            else run.stream(file)
        )
        return render_corpus(items, annotator, renderer, workers, not run.quiet, skip)

    to_file = output not in (None, *STANDARD_OUTPUT)
    if resume and not (to_file and Path(file).is_file()):
        raise SemposError("--resume needs files: give the input by name, and the output with -o.")
    if output is None or not to_file:
        sys.stdout.writelines(pieces(0))
        return
    check_writable(Path(output), [file])
    if Path(output).exists() and not Path(output).is_file():
        with open(output, "w", encoding="utf-8", newline="\n") as device:
            device.writelines(pieces(0))
    else:
        job = {
            "input": content_hash(Path(file)) if Path(file).is_file() else "stream",
            "analyser": f"{VERSION}|{origin}",
            "options": f"{renderer}|{run.input_format}|{run.encoding_of(file)}",
        }
        _write_file(Path(output), job, resume, pieces)


def _write_file(
    path: Path, job: dict[str, str], resume: bool, pieces: Callable[[int], Iterator[str]]
) -> None:
    from sempos.runner.output import ResumableOutput

    output = ResumableOutput(path, job, resume)
    try:
        for piece in pieces(output.pieces_done):
            output.write(piece)
    except BaseException:
        output.abandon()
        raise
    output.finish()
