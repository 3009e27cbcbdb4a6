import itertools
import random
import subprocess
import sys

import networkx
import numpy as np
import pytest

import sempos
from helpers import ROOT, assert_valid, sample
from sempos.analysers.builtin.decoding import best_trees
from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.weights.models import MODELS


def parse(language, *lines):
    return parse_lines(load_analyser("builtin", language), lines)


def words(language, line):
    return [word for sentence in parse(language, line)[0].sentences for word in sentence.words]


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("cs", "Kdybychom věděli, abys přišel.", "Když bychom věděli , aby bys přišel ."),
        (
            "cs",
            "Je to např. 3,5 % česko-německých firem.",
            "Je to např . 3,5 % česko - německých firem .",
        ),
        (
            "cs",
            "Viz https://example.org/a?b=1, nebo pis@example.org.",
            "Viz https://example.org/a?b=1 , nebo pis@example.org .",
        ),
        (
            "en",
            "Dr. Lee can't e-mail the U.S. team's well-known boss.",
            "Dr. Lee ca n't e-mail the U.S. team 's well - known boss .",
        ),
        (
            "en",
            "I cannot pay $1,200.50 (5%) at 10:30...",
            "I can not pay $ 1,200.50 ( 5 % ) at 10:30 ...",
        ),
        ("en", "The boys' dog won’t bark.", "The boys ' dog wo n’t bark ."),
        ("en", "See No. 5, not no. Its a th- the end", "See No. 5 , not no . It s a th- the end"),
        (
            "en",
            "its tail and your so-called well- being",
            "its tail and your so - called well - being",
        ),
        ("en", "we don 't know , it 's John 's", "we do n't know , it 's John 's"),
    ],
)
def test_tokens(language, line, expected):
    assert " ".join(word.form for word in words(language, line)) == expected


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("cs", ["Přijel 5. května k prof. J. Novákovi.", "Proč?", "„Nevím.“", "Odešel."]),
        ("cs", ["pes honil inspektora .", "děti kreslily most ."]),
        (
            "en",
            ["Mr. Smith met J. K. Jones in the U.S. on Monday.", '"Why?" Ann asked.', "He left."],
        ),
    ],
)
def test_sentences(language, sentences):
    assert [s.text for s in parse(language, " ".join(sentences))[0].sentences] == sentences


def test_a_czech_tree():
    analysed = words("cs", "Malé děti nekreslily nejkrásnější mosty.")
    assert [(w.lemma, w.upos, w.head, w.deprel) for w in analysed] == [
        ("malý", "ADJ", 2, "amod"),
        ("dítě", "NOUN", 3, "nsubj"),
        ("kreslit", "VERB", 0, "root"),
        ("krásný", "ADJ", 5, "amod"),
        ("most", "NOUN", 3, "obj"),
        (".", "PUNCT", 3, "punct"),
    ]
    assert "Polarity=Neg" in analysed[2].feats and "Case=Acc" in analysed[4].feats


@pytest.mark.parametrize("language", ["cs", "en"])
def test_a_sign_is_its_own_lemma(language):
    assert [w.lemma for w in words(language, "a ? b ! c ; d : e %")][1::2] == list("?!;:%")


@pytest.mark.parametrize("language", ["cs", "en"])
@pytest.mark.parametrize(
    "change", [str.lower, str.upper, lambda line: line.replace(",", " ,").replace(".", " .")]
)
def test_case_and_tokenisation_hardly_move_the_score(language, change):
    assert (
        sempos.score(map(change, sample(language)), [sample(language)], language, "void").score > 96
    )


@pytest.mark.parametrize("language", ["cs", "en"])
def test_a_line_is_analysed_alike_alone_and_among_others(language):
    # Shuffled words leave the network unsure, so the least change of scale would show.
    pool, chance = " ".join(sample(language)).split(), random.Random(0)
    lines = [" ".join(chance.choices(pool, k=chance.randint(1, 12))) for _ in range(500)]
    assert parse(language, *lines) == [parse(language, line)[0] for line in lines]


@pytest.mark.parametrize("length", [1, 2, 3, 5])
def test_decoding_finds_the_best_tree_with_one_root(length):
    scores = np.random.default_rng(length).normal(size=(60, length, length + 1)).astype(np.float32)
    trees = np.array(
        [
            heads
            for heads in itertools.product(range(length + 1), repeat=length)
            if heads.count(0) == 1
            and networkx.is_arborescence(
                networkx.DiGraph(zip(heads, range(1, length + 1), strict=True))
            )
        ]
    )
    best = trees[scores[:, np.arange(length), trees].sum(-1).argmax(1)]
    assert (best_trees(scores) == best).all()


def test_the_models_stay_within_their_sizes():
    def megabytes(pattern):
        return sum(path.stat().st_size for path in MODELS.glob(pattern)) / 1e6

    assert (
        1 < megabytes("cs/*") <= 15
        and 1 < megabytes("en/*") <= 15
        and 1 < megabytes("tuned-*/*") <= 15
    )


@pytest.mark.slow
def test_the_training_script_makes_a_model_that_learns_and_shrinks(tiny_models, tmp_path):
    from sempos.studies.agreement import agreement

    def trained(name, *options):
        treebank, folder = tiny_models.treebank, tmp_path / name
        command = [sys.executable, ROOT / "scripts/train_analyser.py", "cs", treebank.parent]
        places = "--treebank", treebank.name, "--checkpoint", f"{folder}.state", "--out", folder
        subprocess.run([*command, *places, *options], check=True, capture_output=True)
        learnt = sempos.annotate(sample("cs"), "cs", analyser=f"builtin:{folder}")
        assert_valid(learnt[0])
        assert agreement(sempos.annotate(sample("cs"), "cs"), learnt).percent("uas") > 80
        return (folder / "encoder.onnx").stat().st_size

    wide = trained("wide", "--epochs", "60")
    narrow = trained("narrow", "--start", tmp_path / "wide", "--shrink", "48", "--epochs", "3")
    assert narrow < wide / 2
