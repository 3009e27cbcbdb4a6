"""A located, named error."""

from __future__ import annotations

from msgspec import Struct

WORD_KINDS = (
    *("negation", "antonym", "number", "unit", "date", "name", "roles", "tense", "modality"),
    *("pronoun", "quantifier", "omission", "addition", "untranslated", "wrong-word", "markup"),
    "grammar",
)
LINE_KINDS = ("empty", "wrong-language", "chatter", "truncated", "repetition", "misaligned")
KINDS = (*WORD_KINDS, *LINE_KINDS)
KINDS_BY_SOURCE = ("number", "unit", "date", "markup", "untranslated", *LINE_KINDS)
"""Those that need no reference."""
SEVERITIES = ("major", "minor")
_MINOR_HARM, _MAJOR_HARM, _LINE_HARM = 1, 5, 25
"""MQM's weights for a minor error, a major one and a line that is no translation."""


class Finding(Struct, omit_defaults=True, gc=False):
    """Offsets are characters from 0, the end excluded; None where the error has no place."""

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

    @property
    def harm(self) -> int:
        if self.severity == "minor":
            return _MINOR_HARM
        return _LINE_HARM if self.kind in LINE_KINDS else _MAJOR_HARM
