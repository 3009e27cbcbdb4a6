"""The tables that steer a check: a glossary, and the decisions of a review."""

from __future__ import annotations

import warnings

from sempos.errors import SemposError, SemposWarning
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.sides import Row

_OF_A_REVIEW = ("kind", "message", "translation")


def _rows(path: str, field: str, encoding: str, what: str) -> list[Row]:
    if not (read := text_format_of(path).read_field):
        raise SemposError(f"{path} is no table. Save {what} as CSV or TSV.")
    with warnings.catch_warnings(action="ignore", category=SemposWarning):
        return list(read(path, field, encoding))


def read_glossary(path: str, encoding: str) -> list[tuple[str, str]]:
    """Its first two columns. A row that lacks either asks for nothing."""
    terms = [row.texts[0] or "" for row in _rows(path, "1", encoding, "the glossary")]
    if all("," in term for term in terms if term.strip()):
        # A comma and a space, as people type them, would in any other table belong to a sentence.
        cells = [(term + ",").split(",")[:2] for term in terms]
    else:
        others = _rows(path, "2", encoding, "the glossary")
        cells = [[term, row.texts[0] or ""] for term, row in zip(terms, others, strict=True)]
    pairs = [(term.strip(), translation.strip()) for term, translation in cells]
    if not (pairs := list(filter(all, pairs))):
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
            f"{path} has no column '{missing[0]}'. Give the table that the report exported."
        )
    return rows
