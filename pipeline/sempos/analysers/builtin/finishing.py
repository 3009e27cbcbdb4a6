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
from sempos.languages.dictionary import Dictionary
from sempos.languages.morphology import Guess, Knowledge
from sempos.languages.record import Language
from sempos.languages.tokens import HANDLE
from sempos.weights.loading import load_table
from sempos.weights.models import MODELS

XPOS_FILE = "xpos.json.gz"
_OPENING = frozenset(['"', "'", "(", "[", "-", "--", ":", ".", "!", "?", "``", ",,"])
_STRETCHED = re.compile(r"(.)\1\1+")


def dictionary_folder(language: str) -> Path:
    return MODELS / f"dictionary-{language}"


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
            Dictionary(dictionary_folder(language.code)), lemmatiser.trusted, lemmatiser.known
        )

        self._xpos = (
            load_table(folder / XPOS_FILE, dict[str, str]) if (folder / XPOS_FILE).exists() else {}
        )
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

    def _finish(
        self, form: str, lemma: str, upos: str, feats: str, has_own_capital: bool
    ) -> tuple[str, str, str]:
        guess = Guess(form, lemma, upos, feats, has_own_capital)
        if _STRETCHED.search(guess.form) and (plain := self._unstretched(guess)):
            lemma = plain
        elif guess.form.isalpha():
            lemma, upos = self._revise(guess, self._known)
        # A treebank has names of its own for signs, such as "&camount;".
        elif (
            (lemma[0] == "&" and lemma[-1] == ";")
            or (upos == "PROPN" and guess.form.isupper() and lemma.upper() == guess.form)
            or HANDLE.fullmatch(guess.form)
        ):
            lemma = guess.form
        return lemma, upos, self._xpos_of(guess.form, upos, guess.feats)

    def finish(self, words: list[Word], tag_scores: Array) -> None:
        """`words` are one sentence, and `tag_scores` has a row for each."""
        before, is_title = ".", None
        for i, word in enumerate(words):
            form, guessed = word.form, word.upos
            has_own_capital = form[0].isupper() and before not in _OPENING
            if has_own_capital:
                is_title = _is_in_title_case(words) if is_title is None else is_title
                has_own_capital = not is_title
            word.lemma, upos, word.xpos = self._finished(
                form, word.lemma, guessed, word.feats, has_own_capital
            )
            if upos != guessed and (tag := self._tags.best_with(upos, tag_scores[i])):
                word.upos, word.feats = tag
                word.xpos = self._xpos_of(form, word.upos, word.feats)
            before = form
