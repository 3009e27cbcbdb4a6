"""Sentences made from the treebanks' own: with other words, and with the Czech forms they lack."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from sempos.data.trees import Sentence, Word
from sempos.tecto.draft import parse_features
from training.analyser.lexicon import without_misfiled
from training.common.treebanks import UNKNOWN

_OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM")
_SWAPPED_SHARE = 0.35
_NUMBERS = {"SG": "Sing", "PL": "Plur"}
_COLLOQUIAL = {
    "ADJ": {"ý$": "ej", "é(?=(ho|mu)?$)": "ý", "ých$": "ejch", "ými$": "ýma", "ími$": "íma"},
    "VERB": {"(?<=[uiy]j)i$": "u", "(?<=[uiy]j)í$": "ou", "(?<=[^á])eme$": "em"},
}
Slot = tuple[str, ...]
"""A cell of a paradigm, such as ("Imp", "2", "Sing")."""


def _like(model: str, form: str) -> str:
    return form[0].upper() + form[1:] if model[0].isupper() else form


def _with_features(word: Word, **values: str) -> Word:
    features = parse_features(word.feats) | values
    return replace(word, feats="|".join(map("=".join, sorted(features.items()))))


def with_other_words(
    sentences: Sequence[Sentence], donors: Sequence[Sentence], chance: random.Random
) -> Iterator[list[Word]]:
    """Some content words give way to others of the same tag. The labels no longer hold."""
    forms = defaultdict(list)
    for word in (word for sentence in donors for word in sentence.words[1:]):
        forms[word.upos, word.feats].append(word.form)
    for sentence in sentences:
        words = list(sentence.words)
        for i, word in enumerate(words):
            others = forms[word.upos, word.feats]
            if others and word.upos in _OPEN_CLASSES and chance.random() < _SWAPPED_SHARE:
                words[i] = replace(word, form=_like(word.form, chance.choice(others)))
        yield words


def read_paradigms(path: Path) -> dict[Slot, list[tuple[str, str]]]:
    """UniMorph's imperatives, first and second persons and vocatives, as (form, lemma)."""
    slots = defaultdict(set)
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    for form, lemma, tag in without_misfiled(rows):
        parts = set(tag.split(";"))
        number = next((ud for name, ud in _NUMBERS.items() if name in parts), "")
        if not (form + lemma).isalpha() or "FORM" in parts or lemma == "být":
            continue
        if {"N", "VOC"} <= parts:
            slots["Voc", number].add((form, lemma))
        # The past of these persons takes two words, so one word is the present, whatever its tag.
        for person in parts & {"1", "2"} if parts & {"IMP", "IND"} else ():
            slots["Imp" if "IMP" in parts else "Ind", person, number].add((form, lemma))
    return {slot: sorted(words) for slot, words in slots.items()}


def _slot(word: Word) -> Slot:
    features = parse_features(word.feats)
    names = {"VERB": ("Mood", "Person", "Number"), "NOUN": ("Case", "Number")}.get(word.upos, ())
    return tuple(features.get(name, "") for name in names)


def _from_paradigm(word: Word, form: str, lemma: str) -> Word:
    word = replace(word, form=_like(word.form, form), lemma=lemma)
    if word.upos == "VERB":
        return _with_features(word, Aspect=UNKNOWN, Polarity="Pos", Tense=UNKNOWN)
    word = replace(word, upos="PROPN" if lemma.istitle() else "NOUN")
    return _with_features(word, Gender=UNKNOWN, Animacy=UNKNOWN, NameType=UNKNOWN)


def _negated(word: Word) -> Word:
    if word.upos != "VERB" or "Polarity=Pos" not in word.feats or word.lemma == "být":
        return word
    word = replace(word, form=_like(word.form, "ne" + word.form.lower()))
    return _with_features(word, Polarity="Neg")


def _colloquial(word: Word) -> Word:
    for ending, spoken in _COLLOQUIAL.get(word.upos, {}).items():
        if re.search(ending, word.form):
            return replace(word, form=re.sub(ending, spoken, word.form, count=1))
    return word


def with_rare_forms(
    sentences: Sequence[Sentence],
    paradigms: dict[Slot, list[tuple[str, str]]],
    chance: random.Random,
) -> Iterator[Sentence]:
    """Czech sentences whose labels still hold. Those with an imperative or a vocative recur."""
    for sentence in sentences:
        slots = list(map(_slot, sentence.words))
        is_rare = any(slot[0] in ("Imp", "Voc") for slot in slots if slot in paradigms)
        for _ in range(8 if is_rare else chance.random() < 0.4):
            words, is_spoken = [], chance.random() < 0.3
            for word, slot in zip(sentence.words, slots, strict=True):
                if slot in paradigms and word.lemma not in ("být", "mít", "moci", "muset", "chtít"):
                    word = _from_paradigm(word, *chance.choice(paradigms[slot]))
                word = _negated(word) if chance.random() < 0.3 else word
                words.append(_colloquial(word) if is_spoken else word)
            if words != sentence.words:
                yield Sentence(words)
