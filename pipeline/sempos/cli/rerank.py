"""`sempos rerank`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sempos.cli import options
from sempos.common.constants import DEEP, STANDARD_OUTPUT
from sempos.errors import SemposError

if TYPE_CHECKING:
    from sempos.data.trees import Segment
    from sempos.formats.inputs import InputFiles


def _rows(
    inputs: InputFiles, names: Sequence[str], source: str | None
) -> Iterator[list[list[Segment]]]:
    """Each line's texts from each file. A stream cannot be joined by id, so the ids must agree."""
    streams = [inputs.stream(name, "system") for name in names]
    streams += [inputs.stream(source, "source")] if source else []
    files = [*names, source]
    for number, row in enumerate(zip_longest(*streams), 1):
        if None in row:
            raise SemposError(
                f"{files[row.index(None)]} ends before line {number}, and another file goes on. "
                "They must match line by line."
            )
        if len({texts[0].id for texts in row} - {""}) > 1:
            raise SemposError(f"the files have different ids in record {number}. Sort them alike.")
        yield list(row)


@click.command()
@click.argument("candidates", metavar="CANDIDATES...", nargs=-1, required=True)
@options.source
@options.language(required=False)
@click.option("-m", "--metric", default=DEEP, show_default=True, help="Any metric of score.")
@click.option("-o", "--output", default="-", metavar="FILE", help="[default: standard output]")
@options.encoding
@options.model
@options.analysis
def rerank(
    candidates: tuple[str, ...], source: str | None, metric: str, output: str, **given: Any
) -> None:
    """Print the best of several translations of each line.

    Give a file for each candidate, or FILE#FIELD where the field of JSON Lines is a list.
    """
    from sempos.cli.shared import read_options
    from sempos.evaluation.evaluator import Evaluator
    from sempos.evaluation.reranking import Choice, best_candidates
    from sempos.formats.cells import printable
    from sempos.formats.texts.reading import split_field
    from sempos.runner.output import check_writable, write_whole

    settings, inputs = read_options(given)
    if output not in STANDARD_OUTPUT:
        check_writable(
            Path(output), [split_field(name)[0] for name in filter(None, [*candidates, source])]
        )
    choices = (
        Choice(
            [text for texts in row[: len(candidates)] for text in texts],
            row[-1][0] if source else None,
        )
        for row in _rows(inputs, candidates, source)
    )
    # A candidate from JSON or a table may have line breaks, which would shift all later lines.
    lines = (
        " ".join(text.splitlines()) if "\n" in text else text
        for text in best_candidates(Evaluator(settings), metric, choices)
    )
    if output not in STANDARD_OUTPUT:
        write_whole(output, (f"{line}\n" for line in lines))
        return
    for line in lines:
        print(printable(line) if sys.stdout.isatty() else line)
