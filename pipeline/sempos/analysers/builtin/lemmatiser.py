"""Lemmas from a lexicon where it knows the word, and from the network's edit rules elsewhere."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sempos.analysers.builtin.edit_rules import CASINGS, EditRule

KNOWN_LEMMA_BONUS = 3.0
"""What a rule gains, in log-odds, by making a lemma that the lexicon has under this UPOS."""
LISTED_BONUS = 2.5
"""What it gains on top if a less trusted source pairs that very lemma with the form."""
_NAMES = ("PROPN", "X")


class Lexicon(Struct):
    """By UPOS, lower-cased forms and their lemmas, commonest first, joined by spaces."""

    trusted: dict[str, dict[str, str]]
    listed: dict[str, dict[str, str]]
    lemmas: dict[str, set[str]]
    rules: list[EditRule]
    rules_by_ending: dict[str, list[int]]
    """The rules that were seen to cut each ending."""


class Lemmatiser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._longest_cut = max(map(len, lexicon.rules_by_ending), default=0)
        self.settled = lru_cache(maxsize=1 << 16)(self._settled)
        self._candidates = lru_cache(maxsize=1 << 13)(self._list_candidates)

    def _settled(self, form: str, upos: str) -> str:
        """The lemma if no context could change it, else the empty string."""
        lemmas = self._lexicon.trusted.get(upos, {}).get(form.lower(), "")
        if not lemmas and form.lower() == form.upper():
            return form
        return "" if " " in lemmas else lemmas

    def _list_candidates(self, form: str, upos: str) -> list[tuple[int, float, str]]:
        """Each rule that may apply to a lower-cased form, with its bonus and its lemma."""
        lexicon = self._lexicon
        made = []
        for cut in range(min(len(form), self._longest_cut) + 1):
            stem = form[: len(form) - cut]
            for number in lexicon.rules_by_ending.get(form[len(stem) :], ()):
                prefix, _, ending = lexicon.rules[number]
                if not prefix:
                    made.append((number, stem + ending))
                elif stem.startswith(prefix) and len(stem) > len(prefix):
                    made.append((number, stem[len(prefix) :] + ending))
        if trusted := lexicon.trusted.get(upos, {}).get(form, "").split():
            fitting = [
                (n, 0.0, own) for own in trusted for n, lemma in made if lemma == own.lower()
            ]
            reachable = any(lemma == trusted[0] for _, _, lemma in fitting)
            return fitting if reachable else [(0, 0.0, trusted[0])]
        listed = lexicon.listed.get(upos, {}).get(form, "").split()
        if listed and not any(lemma in listed for _, lemma in made):
            return [(0, 0.0, listed[0])]
        known = lexicon.lemmas.get(upos, ())
        return [
            (number, KNOWN_LEMMA_BONUS * (lemma in known) + LISTED_BONUS * (lemma in listed), lemma)
            for number, lemma in made
            if lemma
        ] or [(0, 0.0, form)]

    def choose(self, form: str, upos: str, rule_scores: NDArray[np.float32], casing: int) -> str:
        lowered, score = form.lower(), rule_scores.item
        lemma = max(
            [(score(n) + bonus, lemma) for n, bonus, lemma in self._candidates(lowered, upos)]
        )[1]
        if not lemma.islower() or (CASINGS[casing] == "lower" and upos not in _NAMES):
            return lemma
        if upos in _NAMES and not form.islower() and lemma == lowered and not form.isupper():
            return form
        if CASINGS[casing] == "form":
            stem = form[: len(lemma)]
            return stem if stem.lower() == lemma and not stem.islower() else lemma.upper()
        return lemma.capitalize() if CASINGS[casing] == "capital" else lemma
