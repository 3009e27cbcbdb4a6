"""Training sentences: which files a language uses, in what role, and how they are read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sempos.common.plain_text import plain_text
from sempos.data.trees import Multiword, Sentence, Word
from sempos.formats.corpora.conllu_blocks import NO_HEAD, read_blocks
from sempos.formats.lines import plain_lines

UNKNOWN = "<unknown>"
"""Stands for a label that a partly annotated source lacks."""


@dataclass(frozen=True)
class Source:
    """A CoNLL-U file. Style 0 is the annotation that the analyser imitates.

    The network is told each sentence's style, so it learns from files with other conventions
    without taking them over. `share` is how much of the file an epoch reads, and `late_share`
    the same in the last fifth of training and for a teacher.
    """

    path: str
    style: int = 0
    share: float = 1.0
    late_share: float = 1.0
    held_out: float = 0.0
    unimorph: bool = False
    defers: bool = False
    """Whether its lemmas yield to those of the sources before it, where the two differ."""
    is_projected: bool = False
    """Whether its trees were carried over from a translation, and are often wrong."""


@dataclass(frozen=True)
class Recipe:
    sources: list[Source]
    epochs: int
    hidden: int
    features: int
    dropout: float
    word_lists: list[str] = field(default_factory=list)
    paradigms: str = ""
    """A UniMorph file, for forms that the treebanks lack."""


RECIPES = {
    "cs": Recipe(
        sources=[
            Source("ud/cs/fictree-train.conllu", share=1.5, late_share=2),
            Source("ud/cs/fictree-dev.conllu", share=1.5, late_share=2, held_out=0.25),
            Source("ud/cs/cac-dev.conllu", share=2.5, late_share=3, held_out=0.15),
            Source("lexicon/cs-cac-train-morphology-only.conllu", held_out=0.05, unimorph=True),
            Source("ud/cs/cltt-train.conllu", style=1),
            Source("ud/cs/cltt-dev.conllu", style=1),
            Source("ud/cs/pdtc-train-ft.conllu", style=2, share=1.5, late_share=2),
            Source("ud/cs/poetry-test.conllu", style=2),
            Source("ud/cs/pcedt-projected-train.conllu", 3, 0.7, 0.35, is_projected=True),
            Source("ud/cs/pcedt-projected-dev.conllu", 3, 0.7, 0.35, 0.1, is_projected=True),
        ],
        epochs=13,
        hidden=144,
        features=110_000,
        dropout=0.2,
        word_lists=["lexicon/cs-unimorph.tsv", "lexicon/cs-lemma-form.tsv"],
        paradigms="lexicon/cs-unimorph.tsv",
    ),
    "en": Recipe(
        sources=[
            Source("ud/en/ewt-train.conllu"),
            Source("ud/en/gum-train.conllu", defers=True),
            Source("ud/en/ewt-dev.conllu", held_out=0.25),
            Source("ud/en/gum-dev.conllu", held_out=0.25, defers=True),
        ],
        epochs=22,
        hidden=128,
        features=60_000,
        dropout=0.28,
        word_lists=["lexicon/en-wordnet-synsets.tsv"],
    ),
}

_UNIMORPH_UPOS = {
    **{tag: tag for tag in ("ADJ", "PROPN", "ADP", "ADV", "DET", "NUM", "PART")},
    **{"N": "NOUN", "PRO": "PRON", "V": "VERB"},
}
_UNIMORPH_FEATURES = {
    **{case: f"Case={case.title()}" for case in ("NOM", "GEN", "DAT", "ACC", "VOC", "INS")},
    **{gender: f"Gender={gender.title()}" for gender in ("MASC", "FEM", "NEUT")},
    **{"ESS": "Case=Loc", "SG": "Number=Sing", "PL": "Number=Plur", "NEG": "Polarity=Neg"},
    **{"ANIM": "Animacy=Anim", "INAN": "Animacy=Inan", "CMPR": "Degree=Cmp", "RL": "Degree=Sup"},
}


def from_unimorph(tag: str, lemma: str) -> tuple[str, str]:
    """The UPOS and those UD features that a UniMorph tag settles."""
    parts = tag.split(";")
    upos = next((ud for name, ud in _UNIMORPH_UPOS.items() if name in parts), UNKNOWN)
    features = [_UNIMORPH_FEATURES[part] for part in parts if part in _UNIMORPH_FEATURES]
    return "AUX" if lemma == "být" else upos, "|".join(features) or "_"


def _for_training(word: Word, unimorph: bool) -> Word:
    form, lemma, spaced = plain_text(word.form), plain_text(word.lemma), "After=No" not in word.misc
    if unimorph:
        return Word(form, lemma, *from_unimorph(word.feats, lemma), NO_HEAD, UNKNOWN, spaced)
    lemma = UNKNOWN if lemma == "_" or "Typo=Yes" in word.feats else lemma
    return Word(form, lemma, word.upos, word.feats, word.head, word.deprel, spaced, word.xpos)


def _sentences(path: Path, unimorph: bool) -> Iterator[Sentence]:
    for block in read_blocks(plain_lines(path), path):
        words = [_for_training(word, unimorph) for word in block.sentence.words]
        yield Sentence(
            words,
            [Multiword(t.start, t.end, plain_text(t.form)) for t in block.sentence.multiwords],
        )


def read_source(data: Path, source: Source) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences to train on, and the file's tail that is held out for monitoring."""
    sentences = list(_sentences(data / source.path, source.unimorph))
    cut = round(len(sentences) * (1 - source.held_out))
    return sentences[:cut], sentences[cut:]
