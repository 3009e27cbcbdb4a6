"""Converts the ClearNLP trees of spaCy's English models to Universal Dependencies."""

from __future__ import annotations

import itertools
from collections.abc import Collection

from sempos.data.trees import Multiword, Sentence, Word

_LABELS = {
    **{"dobj": "obj", "dative": "iobj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass"},
    **{"auxpass": "aux:pass", "poss": "nmod:poss", "relcl": "acl:relcl", "neg": "advmod"},
    **{"prt": "compound:prt", "intj": "discourse", "predet": "det:predet", "preconj": "cc:preconj"},
    **{"quantmod": "advmod", "oprd": "xcomp", "acomp": "xcomp", "attr": "xcomp", "meta": "dep"},
    **{"nmod": "compound", "nounmod": "compound", "pobj": "obl", "pcomp": "advcl", "prep": "obl"},
    **{"agent": "obl", "npadvmod": "obl:unmarked", "npmod": "obl:unmarked"},
}
_PREPOSITIONS = ("prep", "agent", "dative")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")
_CLITICS = ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
_PHRASE = "phrase"
"""A prepositional phrase, until its head's part of speech settles the label."""


def is_clearnlp(labels: Collection[str]) -> bool:
    return "pobj" in labels or "dobj" in labels


class _Tree:
    def __init__(self, words: list[Word]) -> None:
        self.word = dict(enumerate(words, 1))

    def children(self, head: int, *labels: str) -> list[int]:
        return [
            i
            for i, word in self.word.items()
            if word.head == head and (not labels or word.deprel in labels)
        ]

    def invert(self, head: int, dependent: int, label: str, stays: Collection[int] = ()) -> None:
        """`dependent` takes the place and the other dependents of `head`, which hangs on it."""
        old, new = self.word[head], self.word[dependent]
        for child in self.children(head):
            if child not in stays:
                self.word[child].head = dependent
        new.head, new.deprel = old.head, old.deprel
        old.head, old.deprel = dependent, label


def _lower_prepositions(tree: _Tree) -> None:
    for i, word in reversed(tree.word.items()):
        objects = tree.children(i, "pobj")
        complements = tree.children(i, "pcomp")
        if (
            complements
            and complements[0] == i + 1
            and tree.word[i + 1].upos == "ADP"
            and not tree.children(i + 1)
        ):
            tree.word[complements.pop(0)].deprel = "fixed"
        if not objects and not complements and word.deprel in _PREPOSITIONS:
            # The first word of "out of" or "according to", whose second is converted already.
            objects = [c for c in tree.children(i, _PHRASE) if tree.word[i + 1].head == c]
        if content := next(iter(objects + complements), None):
            is_clause = tree.word[content].upos in ("VERB", "AUX")
            tree.invert(i, content, "mark" if is_clause else "case", tree.children(i, "fixed"))
            if tree.word[content].deprel in _PREPOSITIONS:
                tree.word[content].deprel = (
                    "obl:agent" if tree.word[content].deprel == "agent" else _PHRASE
                )


def _raise_currencies(tree: _Tree) -> None:
    for i, word in tree.word.items():
        if word.xpos == "$" and word.head > i and tree.word[word.head].upos == "NUM":
            number = word.head
            tree.invert(number, i, "nummod", [c for c in tree.children(number) if i < c < number])


def _label_phrases(tree: _Tree) -> None:
    for word in tree.word.values():
        under_noun = word.head and tree.word[word.head].upos in _NOMINAL
        if word.deprel == _PHRASE:
            by_kind = ("advcl", "acl") if word.upos in ("VERB", "AUX") else ("obl", "nmod")
            word.deprel = f"ud:{by_kind[bool(under_noun)]}"
        elif word.deprel == "npadvmod" and under_noun:
            word.deprel = "nmod:unmarked"


def _flatten_coordinations(tree: _Tree) -> None:
    for i, word in tree.word.items():
        if word.deprel in ("cc", "punct") and word.head and word.head < i:
            later = [c for c in tree.children(word.head, "conj", "appos") if c > i]
            between = later and [
                c
                for c in tree.children(word.head)
                if i < c < later[0] and tree.word[c].deprel not in ("cc", "punct")
            ]
            if later and (word.deprel == "cc" or not between):
                word.head = later[0]
    for word in tree.word.values():
        while word.deprel == "conj" and word.head and tree.word[word.head].deprel == "conj":
            word.head = tree.word[word.head].head


def _lower_copulas(tree: _Tree) -> None:
    for i, word in tree.word.items():
        if word.lemma != "be" or word.deprel in ("aux", "auxpass"):
            continue
        predicates = tree.children(i, "attr", "acomp")
        if any(tree.word[c].lemma == "there" for c in tree.children(i, "expl")):
            word.upos = "VERB"
            for subject in predicates:
                tree.word[subject].deprel = "nsubj"
        elif predicates := predicates or [c for c in tree.children(i, "ud:obl") if c > i]:
            word.upos = "AUX"
            tree.invert(i, predicates[0], "cop")


def _join_clitics(words: list[Word]) -> list[Multiword]:
    multiwords: list[Multiword] = []
    for i, (host, clitic) in enumerate(itertools.pairwise(words)):
        if not host.space_after and host.form[-1].isalnum() and clitic.form.lower() in _CLITICS:
            if multiwords and multiwords[-1].end > i:
                multiwords[-1].end, multiwords[-1].form = i + 2, multiwords[-1].form + clitic.form
            else:
                multiwords.append(Multiword(i, i + 2, host.form + clitic.form))
    return multiwords


def to_universal(sentence: Sentence) -> Sentence:
    tree = _Tree(sentence.words)
    for step in (
        _lower_prepositions,
        _raise_currencies,
        _label_phrases,
        _flatten_coordinations,
        _lower_copulas,
    ):
        step(tree)
    for word in sentence.words:
        if word.deprel == "aux" and word.xpos == "TO":
            word.deprel = "mark"
        elif word.deprel == "advmod" and word.upos == "SCONJ":
            word.upos = "ADV"
        word.deprel = _LABELS.get(word.deprel, word.deprel).removeprefix("ud:")
    return Sentence(sentence.words, _join_clitics(sentence.words))
