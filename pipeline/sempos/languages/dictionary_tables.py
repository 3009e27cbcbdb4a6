"""What a dictionary stores beside its stems."""

from __future__ import annotations

from msgspec import Struct


class Ending(Struct, array_like=True):
    """Stems of this paradigm lose `cut` when they take the ending."""

    paradigm: str
    cut: str


class Tables(Struct):
    classes: list[str]
    """Each is a stem's paradigms, a letter for each."""
    endings: dict[str, list[Ending]]
    irregular: dict[str, dict[str, str]]
    """By UPOS, forms and their lemmas."""
    spellings: dict[str, str] = {}
    """For a lemma with several, the one that stands for all."""
