"""What follows the network: real lemmas, and XPOS."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from sempos.analysers.builtin.lemmatiser import Lemmatiser
from sempos.analysers.builtin.tags import TagChooser
from sempos.common.arrays import Array
from sempos.common.caching import word_cache
from sempos.data.trees import Word
from sempos.languages.dictionary import load_dictionary
from sempos.languages.morphology import Guess, Knowledge, Revised
from sempos.languages.record import Language
from sempos.languages.tokens import HANDLE
from sempos.weights.loading import load_table

XPOS_FILE = "xpos.json.gz"
_OPENING = frozenset(['"', "'", "(", "[", "-", "--", ":", ".", "!", "?", "``", ",,"])
_STRETCHED = re.compile(r"(.)\1\1+")


def xpos_keys(form: str, upos: str, feats: str) -> tuple[str, ...]:
    """From the most exact to the least."""
    return f"{upos} {feats} {form.lower()}", f"{upos} {feats}", upos


def _is_in_title_case(words: Sequence[Word]) -> bool:
    forms = [word.form for word in words]
    capitalised = sum(len(form) > 3 for form in filter(str.istitle, forms))
    return 2 * sum(map(str.islower, forms)) < capitalised


class Finisher:
    def __init__(
        self, folder: Path, language: Language, lemmatiser: Lemmatiser, tags: TagChooser
    ) -> None:
        self._revise, self._tags = language.revise_lemma, tags
        self._known = Knowledge(
            load_dictionary(language.code), lemmatiser.trusted, lemmatiser.known
        )
        self._xpos = load_table(folder / XPOS_FILE, dict[str, str])
        self._finished = word_cache(self._finish)

    def _xpos_of(self, form: str, upos: str, feats: str) -> str:
        for key in xpos_keys(form, upos, feats):
            if xpos := self._xpos.get(key):
                return xpos
        return "_"

    def _unstretched(self, guess: Guess) -> str | None:
        """The lemma of a known word that is drawn out for emphasis, as in "soooo"."""
        form, forms = guess.form.lower(), self._known.forms
        is_word = form.isalpha() and len(set(form)) > 1 and guess.upos not in ("PROPN", "NUM")
        if not is_word or forms.lemmas(guess.upos, form):
            return None
        for letters in (r"\1\1", r"\1"):
            if lemmas := forms.lemmas(guess.upos, _STRETCHED.sub(letters, form)):
                return lemmas.split()[0]
        return None

    def _revised(self, guess: Guess) -> Revised:
        form, lemma, upos = guess.form, guess.lemma, guess.upos
        if _STRETCHED.search(form) and (plain := self._unstretched(guess)):
            return Revised(plain, upos)
        # A treebank has names of its own for signs, such as "&camount;".
        is_sign = lemma[0] == "&" and lemma[-1] == ";"
        is_acronym = upos == "PROPN" and form.isupper() and lemma.upper() == form
        if not form.isalpha() and (is_sign or is_acronym or HANDLE.fullmatch(form)):
            return Revised(form, upos)
        return self._revise(guess, self._known)

    def _finish(
        self, form: str, lemma: str, upos: str, feats: str, has_own_capital: bool, is_aux: bool
    ) -> tuple[str, str, str, str]:
        revised = self._revised(Guess(form, lemma, upos, feats, has_own_capital, is_aux))
        return *revised, self._xpos_of(form, revised.upos, feats)

    def finish(self, words: list[Word], tag_scores: Array) -> None:
        """`words` are one sentence, and `tag_scores` has a row for each."""
        before, is_title = ".", None
        for i, word in enumerate(words):
            form, guessed = word.form, word.upos
            has_own_capital = form[0].isupper() and before not in _OPENING
            if has_own_capital:
                is_title = _is_in_title_case(words) if is_title is None else is_title
                has_own_capital = not is_title
            word.lemma, upos, feature, word.xpos = self._finished(
                form, word.lemma, guessed, word.feats, has_own_capital, word.deprel == "aux"
            )
            is_revised = feature or upos != guessed
            if is_revised and (tag := self._tags.best_with(upos, feature, tag_scores[i])):
                word.upos, word.feats = tag
                word.xpos = self._xpos_of(form, word.upos, word.feats)
            before = form
