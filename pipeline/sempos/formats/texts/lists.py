"""The tables that steer a check: a glossary, and the decisions of a review."""

from __future__ import annotations

import re
import warnings
from itertools import product

from sempos.data.settings import Settings
from sempos.errors import SemposError, SemposWarning
from sempos.formats.lines import whole_text
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.sides import Row
from sempos.formats.texts.tables import all_rows

_OF_A_REVIEW = ("kind", "message", "source", "reference", "translation")
_NAMES = {
    "cs": ("cz", "czech", "čeština", "česky"),
    "en": ("english", "angličtina", "anglicky"),
    "source": ("source", "src", "term", "zdroj", "termín"),
    "target": ("target", "tgt", "translation", "překlad"),
}
_HEADER_WITHIN = 3
_ALTERNATIVES = re.compile(r" +/ +| *[|;] *")


def _rows(path: str, field: str, encoding: str, what: str) -> list[Row]:
    if not (read := text_format_of(path).read_field):
        raise SemposError(f"{path} is no table. Save {what} as CSV or TSV.")
    with warnings.catch_warnings(action="ignore", category=SemposWarning):
        return list(read(path, field, encoding))


def _columns(header: list[str], source: str, target: str) -> tuple[int, int] | None:
    """Those that the first row names; None if it is no header."""
    names = [re.split(r"[-_ (]", name.strip().lower())[0] for name in header]
    found = [
        next(
            (i for i, name in enumerate(names) if name in (code, *_NAMES.get(code, ()), *role)),
            None,
        )
        for code, role in ((source, _NAMES["source"]), (target, _NAMES["target"]))
    ]
    return None if found[0] is None or found[1] is None else (found[0], found[1])


def _names_other_languages(row: list[str], source: str) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    are_codes = all(re.fullmatch(r"[a-z]{2}(?:[-_][A-Za-z]{2})?", cell) for cell in cells)
    return are_codes and source in (cell[:2] for cell in cells)


def read_glossary(path: str, encoding: str, settings: Settings) -> list[tuple[str, str]]:
    """The columns that its header names, or else the first two. A row may lack its translation."""
    if not text_format_of(path).read_field:
        raise SemposError(f"{path} is no table. Save the glossary as CSV or TSV.")
    rows, target = all_rows(whole_text(path, encoding), path), settings.language or ""
    source = settings.source_language or ("en" if target == "cs" else "cs")
    headers = ((i, _columns(row, source, target)) for i, row in enumerate(rows[:_HEADER_WITHIN]))
    start, columns = next(((i + 1, own) for i, own in headers if own), (0, (0, 1)))
    if not start and rows and _names_other_languages(rows[0], source):
        raise SemposError(f"{path} has no column for '{target}'. Name one so in its first row.")
    pairs = [
        (term, translation)
        for row in rows[start:]
        if len(row) > max(columns)
        for term, translation in product(*(_ALTERNATIVES.split(row[i].strip()) for i in columns))
        if term and re.search(r"\w", translation)
    ]
    if not pairs:
        raise SemposError(
            f"{path} has no terms. Put each in the first column, and its translation in the second."
        )
    return pairs


def read_decisions(path: str, encoding: str) -> list[dict[str, str]]:
    rows = [
        {name.lower(): cell for name, cell in row.others.items()} | {"message": row.texts[0] or ""}
        for row in _rows(path, "message", encoding, "the decisions")
    ]
    if missing := [name for name in _OF_A_REVIEW if rows and name not in rows[0]]:
        raise SemposError(
            f"{path} has no column '{missing[0]}'. Export the table again from a new report."
        )
    return rows
