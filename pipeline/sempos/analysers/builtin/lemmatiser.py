"""Lemmas from a lexicon where it knows the word, and from the network's edit rules elsewhere."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

import numpy as np

from sempos.analysers.builtin.edit_rules import CASINGS, edit_rule
from sempos.analysers.builtin.tables import Lexicon
from sempos.common.arrays import Array
from sempos.common.caching import word_cache
from sempos.languages.word_tables import FormTable, LemmaSet

KNOWN_LEMMA_BONUS = 3.0
"""What a rule gains, in log-odds, by making a lemma that the lexicon has under this UPOS."""
LISTED_BONUS = 2.5
"""What it gains on top if a less trusted source pairs that very lemma with the form."""
_MARGIN = 7.0
"""Rules that score this far below the best are not tried."""
_NAMES = ("PROPN", "X")
_IS_OWN_LEMMA = re.compile(r"[/@]|^(?:[A-Z]\.)+[A-Z]?$|\w\w\.\w\w")
"""Addresses, initials and file names."""
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")


def _with_casing(lemma: str, form: str, upos: str, casing: str) -> str:
    if upos in _NAMES and lemma == form.lower() and not (form.islower() or form.isupper()):
        return form
    if casing == "form":
        stem = form[: len(lemma)]
        return stem if stem.lower() == lemma else lemma.upper()
    return lemma.capitalize() if casing == "capital" else lemma


def _candidates(scores: Array) -> list[list[tuple[float, int]]]:
    """For each word, the rules that are worth trying, after their scores."""
    places = np.flatnonzero(scores > scores.max(1)[:, None] - _MARGIN)
    width: int = scores.shape[1]
    found: list[list[tuple[float, int]]] = [[] for _ in range(len(scores))]
    for place, score in zip(places.tolist(), scores.take(places).tolist(), strict=True):
        found[place // width].append((score, place % width))
    return found


class Lemmatiser:
    def __init__(self, lexicon: Lexicon, groups_digits: bool) -> None:
        self.trusted, self._listed = FormTable(lexicon.trusted), FormTable(lexicon.listed)
        self.known = LemmaSet(lexicon.lemmas)
        self._lexicon, self._groups_digits = lexicon, groups_digits
        self._rules = set(lexicon.rules)
        self._settled = word_cache(self._look_up)
        self._by_sole_rule = word_cache(self._apply_sole_rule)

    def _apply_sole_rule(self, form: str, upos: str, rule: int, casing: int) -> str:
        return self._choose(form, upos, [(0.0, rule)], CASINGS[casing])

    def lemmas(
        self,
        forms: list[str],
        tags: list[str],
        score_rules: Callable[[list[int]], Array],
        casings: list[int],
    ) -> list[str]:
        """`score_rules` is asked only about the words that the lexicon does not settle."""
        lemmas = list(map(self._settled, forms, tags))
        if unsettled := [i for i, lemma in enumerate(lemmas) if not lemma]:
            for i, rules in zip(unsettled, _candidates(score_rules(unsettled)), strict=True):
                if len(rules) == 1:
                    lemmas[i] = self._by_sole_rule(forms[i], tags[i], rules[0][1], casings[i])
                else:
                    lemmas[i] = self._choose(forms[i], tags[i], rules, CASINGS[casings[i]])
        return lemmas

    def _look_up(self, form: str, upos: str) -> str:
        """The lemma if no context could change it, else the empty string."""
        lowered = form.lower()
        lemmas = self.trusted.lemmas(upos, lowered)
        if not lemmas and (lowered == form.upper() or _IS_OWN_LEMMA.search(form)):
            is_grouped = self._groups_digits and _GROUPED_DIGITS.fullmatch(form)
            return form.replace(",", "") if is_grouped else form
        # Whether a capital stays is a matter of context: "Great news", but "Great Britain".
        return lemmas if " " not in lemmas and form == lowered and upos not in _NAMES else ""

    def _applied(self, form: str, candidates: list[tuple[float, int]]) -> dict[str, float]:
        made = {}
        for score, number in sorted(candidates):
            prefix, cut, ending = self._lexicon.rules[number]
            end = len(form) - cut
            fits = end >= len(prefix) and form.startswith(prefix)
            if fits and number in self._lexicon.rules_by_ending.get(form[end:], ()):
                made[form[len(prefix) : end] + ending] = score
        made.pop("", None)
        return made

    def _choose(
        self, form: str, upos: str, candidates: list[tuple[float, int]], casing: str
    ) -> str:
        lowered = form.lower()
        made = self._applied(lowered, candidates)
        if trusted := self.trusted.lemmas(upos, lowered).split():
            lemma = max(trusted, key=lambda spelling: made.get(spelling.lower(), -math.inf)).lower()
            spellings = [spelling for spelling in trusted if spelling.lower() == lemma]
            cased = _with_casing(lemma, form, upos, casing)
            return cased if cased in spellings or form.startswith(cased[0]) else spellings[0]
        listed = self._listed.lemmas(upos, lowered).split()
        if (
            listed
            and listed[0] not in made
            and (not made or edit_rule(lowered, listed[0]) not in self._rules)
        ):
            return _with_casing(listed[0], form, upos, casing)
        bonuses = []
        for lemma, score in made.items():
            score += KNOWN_LEMMA_BONUS * self.known.has(upos, lemma)
            bonuses.append((score + LISTED_BONUS * (lemma in listed), lemma))
        return _with_casing(max(bonuses)[1] if bonuses else lowered, form, upos, casing)
