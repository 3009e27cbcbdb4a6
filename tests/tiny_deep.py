"""A corpus and a vocabulary, made of the samples, on which to train a tiny `sempos-deep`."""

import numpy as np

import sempos
from helpers import sample
from sempos.judge.encoder.pieces import Vocabulary
from tiny_teacher import PIECES, TEXTS, tiny_tokeniser
from training.deep.corpus import Corpus
from training.deep.editing import Inflector, Line
from training.deep.judged import JudgedLine, Translation
from training.deep.vocabulary import write_vocabulary

NAMES = ("ref", "reworded", "careless")


def tiny_vocabulary(folder, width):
    tiny_tokeniser(folder / "whole.model")
    table = np.random.default_rng(0).normal(size=(PIECES + 1, width))
    write_vocabulary(folder / "whole.model", table, TEXTS, folder)
    return Vocabulary(folder)


def _judged_line(number, source, reference, good, bad):
    errors = [
        (bad.index(word), bad.index(word) + len(word))
        for word in bad.split()
        if word not in reference
    ]
    translations = [
        Translation("good", good, 90, 1.0, errors=[], major=[], is_faultless=True),
        Translation("bad", bad, 40, -1.0, errors=errors, major=errors),
    ]
    return JudgedLine(source, [reference], number % 3 == 0, translations, [good, bad])


def tiny_corpus():
    rows = zip(sample("en"), *(sample("cs", name) for name in NAMES), strict=True)
    judged = [_judged_line(number, *row) for number, row in enumerate(rows)]
    sentences = [segment.sentences[0] for segment in sempos.annotate(sample("cs"), "cs")]
    pool = [Line(sentence, None, [], number % 3 == 0) for number, sentence in enumerate(sentences)]
    pool[0].source = pool[1].source = sample("en")[0]
    inflector = Inflector(word for sentence in sentences for word in sentence.words)
    return Corpus(
        judged={"modern/train/wmt24.en-cs": judged},
        labelled={"labelled/train/wmt22.en-cs": judged},
        pools={"cs": (pool, inflector)},
        antonyms={"cs": {}},
        short_strings=[
            ("Open", "Otevřít"),
            ("Close", "Zavřít"),
            ("Save", "Uložit"),
            ("Print", "Tisk"),
        ],
    )
