"""The base words of derived ones, by their endings."""

from __future__ import annotations

from functools import cache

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


def base_word(kind: str, lemma: str) -> str:
    """The base of a lower-cased "possessive", "adverb" or "participle"; else the lemma itself."""
    return apply_longest(_rules()[kind], lemma) or lemma
