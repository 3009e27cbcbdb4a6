"""Edit rules, which turn a lower-cased form into its lower-cased lemma."""

from __future__ import annotations

from os.path import commonpath
from typing import NamedTuple

_PREFIXES = ("", "ne", "nej", "nejne", "po", "pů")
CASINGS = ("lower", "capital", "form")


class EditRule(NamedTuple):
    prefix: str
    cut: int
    ending: str


def edit_rule(form: str, lemma: str) -> EditRule:
    """The rule that keeps the longest stem."""
    best = EditRule("", len(form), lemma)
    kept = 0
    for prefix in _PREFIXES:
        if form.startswith(prefix):
            stem = len(commonpath([form[len(prefix) :], lemma]))
            if stem > kept:
                best, kept = EditRule(prefix, len(form) - len(prefix) - stem, lemma[stem:]), stem
    return best


def casing_of(lemma: str) -> str:
    if lemma == lemma.lower():
        return "lower"
    return "capital" if lemma == lemma.capitalize() else "form"
