"""A located, named error."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    NEGATION = "negation"
    ANTONYM = "antonym"
    NUMBER = "number"
    UNIT = "unit"
    DATE = "date"
    NAME = "name"
    ROLES = "roles"
    TENSE = "tense"
    MODALITY = "modality"
    PRONOUN = "pronoun"
    QUANTIFIER = "quantifier"
    OMISSION = "omission"
    ADDITION = "addition"
    UNTRANSLATED = "untranslated"
    WRONG_WORD = "wrong-word"
    MARKUP = "markup"
    GRAMMAR = "grammar"
    SPELLING = "spelling"
    REGISTER = "register"
    TERM = "term"
    CONSISTENCY = "consistency"
    EMPTY = "empty"
    WRONG_LANGUAGE = "wrong-language"
    CHATTER = "chatter"
    TRUNCATED = "truncated"
    REPETITION = "repetition"
    MISALIGNED = "misaligned"


KINDS = tuple(kind.value for kind in Kind)
LINE_KINDS = KINDS[KINDS.index(Kind.EMPTY) :]
"""Faults of a whole line."""
SEVERITIES = ("major", "minor")
_MINOR_HARM, _MAJOR_HARM, _LINE_HARM = 1, 5, 25
"""MQM's weights for a minor error, a major one and a line that is no translation."""


class _Placed(Struct, omit_defaults=True, gc=False):
    """The fields of a finding that may be given, and matched, by their order."""

    system: str
    line: int
    """From 1."""
    kind: str
    severity: str
    start: int | None
    end: int | None
    text: str
    """The translation's characters from `start` to `end`."""
    reference_start: int | None
    reference_end: int | None
    message: str
    id: str | None = None
    document: str | None = None
    reference_index: int = 0
    """Which of the references, from 0, the offsets are in."""


class Finding(_Placed, kw_only=True):
    """Offsets are characters from 0, the end excluded; None where the error has no place."""

    confidence: float
    """How often findings like this one are real."""
    source_start: int | None
    source_end: int | None
    reference_line: int | None = None
    source_line: int | None = None
    """In documents, whose lines do not match: the lines that those offsets are in."""
    file_line: int | None = None
    file_column: int | None = None
    """From 1: its place in the user's file. None where there is no file."""

    @property
    def summary(self) -> str:
        return f"{self.severity} {self.kind}: {self.message} ({self.confidence:.0%})"

    @property
    def harm(self) -> int:
        if self.severity == "minor":
            return _MINOR_HARM
        return _LINE_HARM if self.kind in LINE_KINDS else _MAJOR_HARM


def surest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.confidence)
