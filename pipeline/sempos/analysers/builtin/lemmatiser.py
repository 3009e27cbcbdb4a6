"""Lemmas from a lexicon where it knows the word, and from the network's edit rules elsewhere."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sempos.analysers.builtin.edit_rules import CASINGS, EditRule, edit_rule
from sempos.common.constants import WORD_CACHE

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


class Lexicon(Struct):
    """By UPOS, lower-cased forms and their lemmas, commonest first, joined by spaces."""

    trusted: dict[str, dict[str, str]]
    listed: dict[str, dict[str, str]]
    lemmas: dict[str, set[str]]
    rules: list[EditRule]
    rules_by_ending: dict[str, set[int]]
    """The rules that were seen to cut each ending."""


def _with_casing(lemma: str, form: str, upos: str, casing: str) -> str:
    if upos in _NAMES and lemma == form.lower() and not (form.islower() or form.isupper()):
        return form
    if casing == "form":
        stem = form[: len(lemma)]
        return stem if stem.lower() == lemma else lemma.upper()
    return lemma.capitalize() if casing == "capital" else lemma


class Lemmatiser:
    def __init__(self, lexicon: Lexicon, groups_digits: bool) -> None:
        self._lexicon, self._groups_digits = lexicon, groups_digits
        self._rules = set(lexicon.rules)
        self._settled = lru_cache(maxsize=WORD_CACHE)(self._look_up)
        self._by_sole_rule = lru_cache(maxsize=WORD_CACHE)(
            lambda form, upos, rule, casing: self._choose(
                form, upos, [(0.0, rule)], CASINGS[casing]
            )
        )

    def __call__(
        self,
        forms: Sequence[str],
        tags: Sequence[str],
        rule_scores: NDArray[np.float32],
        casings: Sequence[int],
    ) -> list[str]:
        lemmas = list(map(self._settled, forms, tags))
        if unsettled := [i for i, lemma in enumerate(lemmas) if not lemma]:
            scores = rule_scores[unsettled]
            rows, rules = np.divmod(
                np.flatnonzero(scores > scores.max(1)[:, None] - _MARGIN), scores.shape[1]
            )
            candidates: list[list[tuple[float, int]]] = [[] for _ in unsettled]
            for row, rule, score in zip(
                rows.tolist(), rules.tolist(), scores[rows, rules].tolist(), strict=True
            ):
                candidates[row].append((score, rule))
            for i, rules_of_word in zip(unsettled, candidates, strict=True):
                if len(rules_of_word) == 1:
                    lemmas[i] = self._by_sole_rule(
                        forms[i], tags[i], rules_of_word[0][1], casings[i]
                    )
                else:
                    lemmas[i] = self._choose(forms[i], tags[i], rules_of_word, CASINGS[casings[i]])
        return lemmas

    def _look_up(self, form: str, upos: str) -> str:
        """The lemma if no context could change it, else the empty string."""
        lowered = form.lower()
        lemmas = self._lexicon.trusted.get(upos, {}).get(lowered, "")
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
        lexicon, lowered = self._lexicon, form.lower()
        made = self._applied(lowered, candidates)
        if trusted := lexicon.trusted.get(upos, {}).get(lowered, "").split():
            lemma = max(trusted, key=lambda spelling: made.get(spelling.lower(), -np.inf)).lower()
            spellings = [spelling for spelling in trusted if spelling.lower() == lemma]
            cased = _with_casing(lemma, form, upos, casing)
            return cased if cased in spellings or form.startswith(cased[0]) else spellings[0]
        listed = lexicon.listed.get(upos, {}).get(lowered, "").split()
        if (
            listed
            and listed[0] not in made
            and (not made or edit_rule(lowered, listed[0]) not in self._rules)
        ):
            return _with_casing(listed[0], form, upos, casing)
        known = lexicon.lemmas.get(upos, ())
        bonuses = [
            (score + KNOWN_LEMMA_BONUS * (lemma in known) + LISTED_BONUS * (lemma in listed), lemma)
            for lemma, score in made.items()
        ]
        return _with_casing(max(bonuses)[1] if bonuses else lowered, form, upos, casing)
