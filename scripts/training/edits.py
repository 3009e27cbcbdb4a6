"""Small edits of a parsed sentence, for the challenge suite."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from sempos.tecto.draft import parse_features
from sempos.trees import Sentence, Word
from training.corpus import RECIPES, read_source
from training.lexicon import read_synsets

KEEPING = ("synonym", "word order", "inflection")
BREAKING = ("negation", "number", "name", "roles")
_DOUBLETS = (
    ("uji", "uju"),
    ("ují", "ujou"),
    ("mohou", "můžou"),
    ("mohu", "můžu"),
    ("říci", "říct"),
    ("isté", "isti"),
)
_OPEN = ("NOUN", "VERB", "ADJ", "ADV")
Edit = dict[int, str]
"""New text for some words."""


def _subtree(words: list[Word], top: int) -> list[int]:
    found = [top]
    for i in found:
        found += [k for k, word in enumerate(words) if word.head == i + 1]
    return sorted(found)


def _dependent(words: list[Word], head: int, deprel: str) -> int | None:
    return next((i for i, w in enumerate(words) if w.head == head + 1 and w.deprel == deprel), None)


def _render(sentence: Sentence, edit: Edit, indices: range | list[int] | None = None) -> str:
    parts = []
    for form, start, end in sentence.tokens():
        if indices is None or start in indices:
            if edit.keys() & range(start, end):
                form = " ".join(edit.get(i, sentence.words[i].form) for i in range(start, end))
            parts.append(form + " " * sentence.words[end - 1].space_after)
    return " ".join("".join(parts).split())


def _phrase(sentence: Sentence, span: list[int]) -> str | None:
    """The text of an unbroken phrase with no punctuation, as it would stand inside a sentence."""
    if span[-1] - span[0] >= len(span) or any(sentence.words[i].upos == "PUNCT" for i in span):
        return None
    text, first = _render(sentence, {}, span), sentence.words[span[0]]
    return (text[:1].lower() + text[1:] if first.lemma.islower() else text) or None


class Editor:
    def __init__(self, data: Path, language: str) -> None:
        self._is_czech, self._chance = language == "cs", random.Random(0)
        sources = [source for source in RECIPES[language].sources if not source.unimorph]
        words = [w for source in sources for s in read_source(data, source)[0] for w in s.words]
        self._forms: dict[tuple[str, str, str], str] = {}
        self._names = defaultdict(list)
        for (lemma, upos, feats, form), count in Counter(
            (w.lemma, w.upos, w.feats, w.form) for w in words
        ).most_common():
            if form.isalpha() and (form.islower() or upos == "PROPN"):
                self._forms.setdefault((lemma, upos, feats), form)
                if upos == "PROPN" and form.istitle() and count > 2:
                    self._names[feats].append(form)
        self._synonyms = defaultdict(list)
        for synset in read_synsets(data, language):
            for member in synset:
                self._synonyms[member] += [other for other in synset if other != member]

    def edit(self, kind: str, sentence: Sentence) -> str | None:
        edits = list(getattr(self, "_" + kind.replace(" ", "_"))(sentence, sentence.words))
        if not edits:
            return None
        text = _render(sentence, self._chance.choice(edits))
        return text[0].upper() + text[1:] if sentence.text[0].isupper() else text

    def _inflected(self, word: Word, **changes: str) -> str | None:
        feats = "|".join(map("=".join, (parse_features(word.feats) | changes).items()))
        return self._forms.get((word.lemma, word.upos, feats))

    def _synonym(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        """Another lemma of a shared synset, in the same form; the sense is not checked."""
        for i, word in enumerate(words):
            if word.upos in _OPEN and word.form.islower() and len(self._synonyms[word.lemma]) < 12:
                forms = (
                    self._forms.get((other, word.upos, word.feats))
                    for other in self._synonyms[word.lemma]
                )
                yield from ({i: form} for form in forms if form)

    def _word_order(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        """Two conjuncts change places, or an opening adverbial moves to the end."""
        for i, word in enumerate(words):
            if (
                word.deprel == "conj"
                and word.head == i - 1
                and len(_subtree(words, i)) == 2
                and words[i - 1].upos == "CCONJ"
                and i > 2
            ):
                yield {i: words[i - 2].form, i - 2: word.form}
            if word.deprel == "obl" and not words[word.head - 1].head and words[-1].form == ".":
                span = _subtree(words, i)
                comma = (
                    [span.pop()]
                    if words[span[-1]].form == ","
                    else [k for k in [span[-1] + 1] if words[min(k, len(words) - 1)].form == ","]
                )
                if span and span[0] == 0 and (text := _phrase(sentence, span)):
                    yield dict.fromkeys(span + comma, "") | {len(words) - 1: f" {text}."}

    def _inflection(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        """Czech doublets and the predicate's case; in English, the perfect for a simple past."""
        for i, word in enumerate(words):
            if not self._is_czech:
                subject = _dependent(words, i, "nsubj")
                if (
                    "Tense=Past|VerbForm=Fin" in word.feats
                    and word.upos == "VERB"
                    and subject == i - 1
                ):
                    plural = "Number=Sing" not in words[subject].feats or words[subject].lemma in (
                        "I",
                        "you",
                    )
                    if participle := self._forms.get(
                        (word.lemma, "VERB", "Tense=Past|VerbForm=Part")
                    ):
                        yield {i: f"{'have' if plural else 'has'} {participle}"}
                continue
            for formal, common in _DOUBLETS:
                if word.form.endswith(formal) and word.upos in ("VERB", "NOUN"):
                    yield {i: word.form.removesuffix(formal) + common}
            if (
                word.upos == "NOUN"
                and _dependent(words, i, "cop") is not None
                and _dependent(words, i, "case") is None
            ):
                case = "Nom" if "Case=Ins" in word.feats else "Ins"
                phrase = [
                    i,
                    *(
                        k
                        for k, w in enumerate(words)
                        if w.head == i + 1 and w.deprel in ("amod", "det")
                    ),
                ]
                if all(
                    (
                        edit := {k: self._inflected(words[k], Case=case) or "" for k in phrase}
                    ).values()
                ):
                    yield edit

    def _negation(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        for i, word in enumerate(words):
            if self._is_czech and word.upos == "VERB" and word.form.islower():
                yield {
                    i: word.form.removeprefix("ne")
                    if "Polarity=Neg" in word.feats
                    else "ne" + word.form
                }
            elif not self._is_czech and word.form == "not":
                yield {i: ""}
            elif (
                not self._is_czech
                and word.upos == "AUX"
                and "VerbForm=Fin" in word.feats
                and word.form.isalpha()
                and i + 1 < len(words)
                and words[i + 1].lemma != "not"
            ):
                yield {i: word.form + " not"}

    def _number(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        for i, word in enumerate(words):
            if word.form.isdecimal():
                yield {i: str(int(word.form) + self._chance.randint(1, 9))}

    def _name(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        for i, word in enumerate(words):
            if word.upos == "PROPN" and word.form.istitle() and self._names[word.feats]:
                yield {i: self._chance.choice(self._names[word.feats])}

    def _roles(self, sentence: Sentence, words: list[Word]) -> Iterator[Edit]:
        """Subject and object change places and, in Czech, cases."""
        for verb in range(len(words)):
            tops = _dependent(words, verb, "nsubj"), _dependent(words, verb, "obj")
            if any(top is None or words[top].upos not in ("NOUN", "PROPN") for top in tops):
                continue
            if len({parse_features(words[top].feats).get("Number") for top in tops}) > 1:
                continue
            spans, texts = [_subtree(words, top) for top in tops], []
            for top, span, case in zip(tops, spans, ("Acc", "Nom"), strict=True):
                agreeing = [
                    k
                    for k in span
                    if k == top
                    or (words[k].head == top + 1 and words[k].deprel in ("amod", "det", "flat"))
                ]
                edit = {
                    k: self._inflected(words[k], Case=case) or ""
                    for k in agreeing
                    if self._is_czech
                }
                plain = _phrase(sentence, span)
                texts.append(
                    plain
                    and all(edit.values())
                    and (_render(sentence, edit, span) if edit else plain)
                )
            if all(texts):
                yield dict.fromkeys(spans[0] + spans[1], "") | {
                    spans[0][-1]: texts[1],
                    spans[1][-1]: texts[0],
                }
