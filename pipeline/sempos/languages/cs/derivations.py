"""The base words of derived ones, by their endings."""

from __future__ import annotations

import re
from functools import cache

from sempos.languages.dictionary import load_dictionary
from sempos.weights.loading import load_table
from sempos.weights.models import MODELS

DERIVATIONS_FILE = MODELS / "tecto-cs" / "derivations.json.gz"
EndingRules = dict[str, tuple[int, str]]
"""For an ending, or a whole word after "^", how many letters to cut and what to add."""


def apply_longest(rules: EndingRules, word: str) -> str:
    marked = "^" + word
    for start in range(len(marked)):
        if rule := rules.get(marked[start:]):
            return word[: len(word) - rule[0]] + rule[1]
    return word


@cache
def _rules() -> dict[str, EndingRules]:
    return load_table(DERIVATIONS_FILE, dict[str, EndingRules])


def _spellings(kind: str, base: str, lemma: str) -> list[str]:
    """The base that the rules give, and then those of the other common patterns."""
    if kind == "participle":
        return [base, *(re.sub("[aeěiá]t$", ending, base) for ending in ("it", "et", "ět", "at"))]
    if kind == "adverb":
        return [base, *(lemma[:-1] + ending for ending in "ýí" if lemma.endswith(("ě", "y")))]
    stem = lemma[:-2]
    return [base, stem, *(stem + ending for ending in "aeo")]


def base_word(kind: str, lemma: str) -> str:
    """The base of a "possessive", an "adverb" or a "participle"; else the lemma itself."""
    base = apply_longest(_rules()[kind], lemma.lower()) or lemma
    spellings = _spellings(kind, base, lemma.lower())
    if not lemma.islower():
        spellings = [spelling.capitalize() for spelling in spellings]
    if known := next(filter(load_dictionary("cs").has, spellings), None):
        return known
    # An owner is often a name that no dictionary has, and some verbs are made freely.
    if kind == "possessive" and lemma.endswith("ův"):
        return lemma[:-2]
    is_regular = kind == "possessive" or base.endswith(("ovat", "ický", "ový"))
    return spellings[0] if is_regular and base.isalpha() else lemma
