"""English lemmas: irregular forms that the treebanks lack, and words that are parts of names."""

from __future__ import annotations

import re

from sempos.languages.morphology import Guess, Knowledge, Revised

_BARE_CLITICS = {"m": "be", "re": "be", "s": "be", "ve": "have", "ll": "will", "d": "would"}
"""As in *Im* and *Ive*, typed with no apostrophe."""
_OWN_LEMMAS = frozenset("more most less least further later latter rather".split())
"""The treebanks do not take these for forms of another word."""


def _positive_degree(guess: Guess, known: Knowledge) -> str | None:
    """Of a comparative or a superlative that the network did not bring back to a known word."""
    form = guess.form.lower()
    is_known = known.lemmas.has(guess.upos, guess.lemma.lower()) and guess.lemma.lower() != form
    is_graded = re.search("Degree=(Cmp|Sup)", guess.feats) or form.endswith(("ier", "est"))
    if is_known or not is_graded or form in _OWN_LEMMAS:
        return None
    if irregular := known.dictionary.irregular["ADJ"].get(form):
        return irregular
    stem = re.sub("e(?:r|st)$", "", form)
    bases = stem, stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)
    found = (base for base in bases if base != form and known.lemmas.has("ADJ", base))
    is_own_word = "Degree=Pos" in guess.feats and known.lemmas.has("ADJ", form)
    return None if is_own_word else next(found, None)


def _lemma_and_class(guess: Guess, known: Knowledge) -> tuple[str, str]:
    form, lemma, upos = guess.form.lower(), guess.lemma, guess.upos
    if upos == "AUX" and form in _BARE_CLITICS:
        return _BARE_CLITICS[form], upos
    if upos in ("ADJ", "ADV") and (positive := _positive_degree(guess, known)):
        return positive, upos
    # A heading gives plain verbs a capital too.
    is_in_names = upos != "VERB" or bool(known.forms.lemmas("ADJ", form))
    is_participle = (
        form.endswith(("ed", "ing")) and upos in ("VERB", "ADJ", "PROPN") and is_in_names
    )
    if guess.has_own_capital and is_participle and guess.form.istitle():
        return guess.form, upos
    if guess.has_own_capital and upos == "NOUN" and guess.form.istitle():
        is_common = bool(known.forms.lemmas(upos, form)) or known.lemmas.has(upos, lemma.lower())
        if not is_common:
            return guess.form, "PROPN"
    irregular = known.dictionary.irregular[upos].get(form) if upos in ("NOUN", "VERB") else None
    if irregular and upos == "VERB" and "Tense=Past" in guess.feats and not form.endswith("ed"):
        return irregular, upos
    if listed := known.forms.lemmas(upos, form):
        # Where the treebanks disagree on a verb, the dictionary decides.
        is_disputed = upos == "VERB" and lemma.lower() != form and irregular in listed.split()
        return irregular if irregular and is_disputed else lemma, upos
    is_unchanged_plural = lemma.lower() == form and ("Plur" in guess.feats or upos == "VERB")
    is_real = known.lemmas.has(upos, lemma.lower()) and not is_unchanged_plural
    return irregular if irregular and not is_real else lemma, upos


def revise(guess: Guess, known: Knowledge) -> Revised:
    if guess.form.lower() == "'d" and not guess.is_auxiliary:
        return Revised("have", "VERB", "Tense=Past")
    if not guess.form.isalpha():
        return Revised(guess.lemma, guess.upos)
    return Revised(*_lemma_and_class(guess, known))
