"""Edit rules, which turn a lower-cased form into its lower-cased lemma."""

from __future__ import annotations

from typing import NamedTuple

from sempos.common.plain_text import shared_start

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
            stem = shared_start(form[len(prefix) :], lemma)
            if stem > kept:
                best, kept = EditRule(prefix, len(form) - len(prefix) - stem, lemma[stem:]), stem
    return best


def casing_of(lemma: str) -> str:
    if lemma == lemma.lower():
        return "lower"
    return "capital" if lemma == lemma.capitalize() else "form"
