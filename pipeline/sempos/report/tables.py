"""Tables as text, TSV and LaTeX, in which users' text stays text."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from tabulate import tabulate

Cell = str | int | float | None
_LATEX = {
    **{c: "\\" + c for c in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    },
}
_TSV = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def printable(text: str) -> str:
    """Without the characters that would break a line or command a terminal."""
    return _CONTROL.sub(" ", text)


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=1, allow_nan=False)


@dataclass
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    digits: int | Sequence[int] = 2
    """Decimal places of floats, for all columns or for each."""
    title: str = ""

    def _cells(self, missing: str) -> list[list[str]]:
        digits = [self.digits] * len(self.header) if isinstance(self.digits, int) else self.digits
        return [
            [
                missing
                if cell is None
                else f"{cell:.{places}f}"
                if isinstance(cell, float)
                else str(cell)
                for cell, places in zip(row, digits, strict=True)
            ]
            for row in self.rows
        ]

    def _alignments(self) -> list[str]:
        columns = range(len(self.header))
        return [
            "left" if any(isinstance(row[i], str) for row in self.rows) else "right"
            for i in columns
        ]

    def _tabulated(self, style: str, escapes: dict[str, str]) -> str:
        def escape(row: Sequence[str]) -> list[str]:
            return [printable(cell).translate(str.maketrans(escapes)) for cell in row]

        rows, alignments = (
            list(map(escape, self._cells("-"))),
            self._alignments() if self.rows else None,
        )
        return tabulate(
            rows, escape(self.header), style, disable_numparse=True, colalign=alignments
        )

    def render(self, output_format: str) -> str:
        if output_format == "tsv":
            escapes = str.maketrans(_TSV)
            rows = (
                [_tsv_cell(cell.translate(escapes)) for cell in row]
                for row in [self.header, *self._cells("")]
            )
            return "\n".join("\t".join(row) for row in rows)
        if output_format == "latex":
            return (f"% {printable(self.title)}\n" if self.title else "") + self._tabulated(
                "latex_raw", _LATEX
            )
        table = (
            self._tabulated("pipe", {"|": "\\|", "*": "\\*"})
            if output_format == "markdown"
            else self._tabulated("simple", {})
        )
        return f"{printable(self.title)}\n\n{table}" if self.title else table


def _tsv_cell(cell: str) -> str:
    """Quoted where a reader would take its first character for a quote."""
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell


def render_all(tables: Sequence[Table], output_format: str) -> str:
    return "\n\n".join(table.render(output_format) for table in tables)
