"""The form of a language's second look at the lemmas that the built-in network gave."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from sempos.languages.dictionary import Dictionary
from sempos.languages.word_tables import FormTable, LemmaSet


class Guess(NamedTuple):
    form: str
    lemma: str
    upos: str
    feats: str
    has_own_capital: bool
    """One that neither the start of the sentence nor a title's style explains."""
    is_auxiliary: bool


class Knowledge(NamedTuple):
    dictionary: Dictionary
    forms: FormTable
    """From the treebanks."""
    lemmas: LemmaSet


class Revised(NamedTuple):
    lemma: str
    upos: str
    feature: str = ""
    """One that the tag must have, such as "Polarity=Neg"."""


Reviser = Callable[[Guess, Knowledge], Revised]
