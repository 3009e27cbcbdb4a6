"""Users' text in a terminal's line or a table's cell, where it must stay text."""

from __future__ import annotations

import re
from collections.abc import Iterable

_CONTROL = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_BREAK = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_LEFT_RAW_BY_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_TSV_ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})
_NEEDS_CARE = re.compile(r'[^ -\[\]-~\u00a0-\u2027]|^[ "=+@-]')
_FORMULA = re.compile(r" *(?:[=@].|[+-](?![\d.,]*$|[\w-]*$))")
"""A spreadsheet would run it. A number, a lone sign or a word such as -li can do nothing."""


def printable(text: str) -> str:
    """On one line, and with what would command a terminal spelt out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], _BREAK.sub(" ", text))


def printable_json(text: str) -> str:
    """JSON allows these as they are, but they split a line or command a terminal."""
    return _LEFT_RAW_BY_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def tsv_escaped(text: str) -> str:
    return printable(text.translate(_TSV_ESCAPES))


def tsv_cell(text: str) -> str:
    if not _NEEDS_CARE.search(text):
        return text
    cell = tsv_escaped(text)
    if _FORMULA.match(cell):
        return "'" + cell
    # A reader would take a first quote for the start of a quoted cell.
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell


def tsv_row(cells: Iterable[str]) -> str:
    return "\t".join(map(tsv_cell, cells))
