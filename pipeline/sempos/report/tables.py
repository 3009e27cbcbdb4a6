"""Tables as text, TSV and LaTeX, in which users' text stays text."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap

from sempos.formats.cells import printable, printable_json, tsv_row
from sempos.report.columns import Columns

Cell = str | int | float | None
MARKDOWN_ESCAPES = {c: "\\" + c for c in "\\|*_<>[]`&~$"}
LATEX_ESCAPES = {
    **{c: "\\" + c for c in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        '"': "{''}",
    },
}


def as_json(data: object) -> str:
    return printable_json(json.dumps(data, ensure_ascii=False, indent=1, allow_nan=False))


def json_list(records: Iterable[object]) -> Iterator[str]:
    """What `as_json` makes of a list, a record at a time."""
    opening = "["
    for record in records:
        yield opening + as_json([record])[1:-2]
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


@dataclass
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    digits: int | Sequence[int] = 2
    """Decimal places of floats, for all columns or for each."""
    title: str = ""

    def _cells(self, missing: str) -> list[list[str]]:
        digits = [self.digits] * len(self.header) if isinstance(self.digits, int) else self.digits

        def shown(cell: Cell, places: int) -> str:
            if isinstance(cell, float) and math.isnan(cell):
                return missing
            if cell is None or isinstance(cell, bool):
                return missing if cell is None else "yes" if cell else "no"
            return f"{cell:.{places}f}" if isinstance(cell, float) else str(cell)

        return [list(starmap(shown, zip(row, digits, strict=True))) for row in self.rows]

    def _columns(self, escapes: dict[str, str]) -> Columns:
        def escape(row: Sequence[str]) -> list[str]:
            return [printable(cell).translate(str.maketrans(escapes)) for cell in row]

        are_numbers = [
            bool(self.rows) and not any(isinstance(row[i], str | bool) for row in self.rows)
            for i in range(len(self.header))
        ]
        return Columns(escape(self.header), list(map(escape, self._cells("-"))), are_numbers)

    def render(self, output_format: str) -> str:
        if output_format == "tsv":
            return "\n".join(map(tsv_row, [self.header, *self._cells("")]))
        if output_format == "latex":
            comment = f"% {printable(self.title)}\n" if self.title else ""
            return comment + self._columns(LATEX_ESCAPES).latex()
        if output_format == "markdown":
            table = self._columns(MARKDOWN_ESCAPES).markdown()
        else:
            table = self._columns({}).text()
        return f"{printable(self.title)}\n\n{table}" if self.title else table


def render_all(tables: Sequence[Table], output_format: str) -> str:
    return "\n\n".join(table.render(output_format) for table in tables)
