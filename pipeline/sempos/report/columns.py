"""Lays cells out in columns. Importing tabulate for this took an eighth of a short run."""

from __future__ import annotations

from collections.abc import Sequence

_Rows = Sequence[Sequence[str]]
_HEADER_SLACK = 2


def _width(cell: str) -> int:
    if cell.isascii():
        return len(cell)
    from wcwidth import wcswidth

    return int(wcswidth(cell))


class Columns:
    def __init__(self, header: Sequence[str], rows: _Rows, are_numbers: Sequence[bool]) -> None:
        rows = [[cell.strip() for cell in row] for row in rows]
        self._widths = [
            max([_width(name) + _HEADER_SLACK, *(_width(row[i]) for row in rows)])
            for i, name in enumerate(header)
        ]
        self._are_numbers = are_numbers
        self._header, *self._rows = map(self._padded, [header, *rows])

    def _padded(self, row: Sequence[str]) -> list[str]:
        cells = []
        for cell, width, is_number in zip(row, self._widths, self._are_numbers, strict=True):
            space = " " * (width - _width(cell))
            cells.append(space + cell if is_number else cell + space)
        return cells

    def text(self) -> str:
        rows = [self._header, ["-" * width for width in self._widths], *self._rows]
        return "\n".join("  ".join(row).rstrip() for row in rows)

    def markdown(self) -> str:
        rules = [
            "-" * (width + 1) + ":" if is_number else ":" + "-" * (width + 1)
            for width, is_number in zip(self._widths, self._are_numbers, strict=True)
        ]
        header, *rows = (f"| {' | '.join(row)} |" for row in [self._header, *self._rows])
        return "\n".join([header, f"|{'|'.join(rules)}|", *rows])

    def latex(self) -> str:
        sides = "".join("r" if is_number else "l" for is_number in self._are_numbers)
        header, *rows = (rf" {' & '.join(row)} \\" for row in [self._header, *self._rows])
        lines = [r"\hline", header, r"\hline", *rows, r"\hline"]
        return "\n".join([rf"\begin{{tabular}}{{{sides}}}", *lines, r"\end{tabular}"])
