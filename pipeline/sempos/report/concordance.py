"""The output of `sempos query`, a piece at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import click

from sempos.corpus.querying import CONTEXT_FIELDS, Row
from sempos.formats.cells import printable, tsv_row
from sempos.formats.corpora.node_table import FIELDS
from sempos.report.tables import Table, as_json, json_list

_CONTEXT = 40


def _line(row: Row) -> str:
    left, hit, right = (printable(row[name]) for name in CONTEXT_FIELDS)
    room = max(0, _CONTEXT + 10 - len(hit))
    marked, place = (
        click.style(f"[{hit}]", bold=True),
        printable(f"{row['document']}:{row['line']}"),
    )
    return f"{left[-_CONTEXT:]:>{_CONTEXT}}{marked}{right[:room]:<{room}}  {place}\n"


def format_hits(rows: Iterable[Row], output_format: str) -> Iterator[str]:
    if output_format == "json":
        yield from json_list(rows)
    elif output_format == "tsv":
        yield tsv_row([*FIELDS, *CONTEXT_FIELDS]) + "\n"
        for row in rows:
            yield tsv_row("" if value is None else str(value) for value in row.values()) + "\n"
    else:
        yield from map(_line, rows)


def format_counts(
    rows: Sequence[Row], fields: Sequence[str], is_relative: bool, output_format: str
) -> str:
    if output_format == "json":
        return as_json(rows)
    header = [*dict.fromkeys(fields), "count", *(("words", "per_million") if is_relative else ())]
    return Table(header, [list(row.values()) for row in rows]).render(output_format)
