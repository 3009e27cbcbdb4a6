"""English lemmas: irregular forms that the treebanks lack, and words that are parts of names."""

from __future__ import annotations

from sempos.languages.morphology import Guess, Knowledge

_BARE_CLITICS = {"m": "be", "re": "be", "s": "be", "ve": "have", "ll": "will", "d": "would"}
"""As in *Im* and *Ive*, typed with no apostrophe."""


def revise(guess: Guess, known: Knowledge) -> tuple[str, str]:
    form, lemma, upos = guess.form.lower(), guess.lemma, guess.upos
    if upos == "AUX" and form in _BARE_CLITICS:
        return _BARE_CLITICS[form], upos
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
    irregular = known.dictionary.irregular.get(upos, {}).get(form)
    if irregular and upos == "VERB" and "Tense=Past" in guess.feats and not form.endswith("ed"):
        return irregular, upos
    if listed := known.forms.lemmas(upos, form):
        # Where the treebanks disagree on a verb, the dictionary decides.
        is_disputed = upos == "VERB" and lemma.lower() != form and irregular in listed.split()
        return irregular if irregular and is_disputed else lemma, upos
    is_unchanged_plural = lemma.lower() == form and ("Plur" in guess.feats or upos == "VERB")
    is_real = known.lemmas.has(upos, lemma.lower()) and not is_unchanged_plural
    return irregular if irregular and not is_real else lemma, upos
