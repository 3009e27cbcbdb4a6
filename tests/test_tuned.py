import json
import subprocess
import sys

import numpy as np
import pytest

import sempos
from helpers import ROOT, SAMPLES, sample
from sempos import Segment, Sentence, TNode
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.hashed import Units
from sempos.comparison.line import Line
from sempos.metrics.tuned.bags import precision_and_recall
from sempos.metrics.tuned.contradictions import CONTRADICTIONS
from sempos.metrics.tuned.formula import points_lost
from sempos.metrics.tuned.metric import WEIGHTS_FILE
from sempos.metrics.tuned.terms import MEASURES, TERMS
from training.tuned.fit import MeasuredSet, fit


def tuned(language, reference, *hypotheses):
    return sempos.score(
        hypotheses, [[reference] * len(hypotheses)], language, "sempos-tuned"
    ).segments


@pytest.mark.parametrize(
    ("language", "reference", "keeping", "breaking"),
    [
        (
            "en",
            "On Monday the lawyer can show 15 large houses in Boston to the client.",
            [
                "On Monday the attorney can show 15 large houses in Boston to the client.",
                "The lawyer can show fifteen large houses in Boston to the client on Monday.",
            ],
            [
                "On Monday the lawyer cannot show 15 large houses in Boston to the client.",
                "On Monday the lawyer can show 16 large houses in Boston to the client.",
                "On Monday the lawyer can show 15 large houses in Denver to the client.",
                "On Monday the client can show 15 large houses in Boston to the lawyer.",
            ],
        ),
        (
            "cs",
            "Lékař včera v Brně pečlivě prohlédl pacienta a předepsal mu 15 tablet.",
            [
                "Doktor včera v Brně pečlivě prohlédl pacienta a předepsal mu 15 tablet.",
                "V Brně včera lékař pacienta pečlivě prohlédl a předepsal mu 15 tablet.",
            ],
            [
                "Lékař včera v Brně pečlivě neprohlédl pacienta a předepsal mu 15 tablet.",
                "Lékař včera v Brně pečlivě prohlédl pacienta a předepsal mu 16 tablet.",
                "Lékař včera v Praze pečlivě prohlédl pacienta a předepsal mu 15 tablet.",
                "Pacient včera v Brně pečlivě prohlédl lékaře a předepsal mu 15 tablet.",
            ],
        ),
    ],
)
def test_a_rewording_beats_a_small_break_of_meaning(language, reference, keeping, breaking):
    assert min(tuned(language, reference, *keeping)) > max(tuned(language, reference, *breaking))


def test_a_related_word_earns_more_than_an_unrelated_one():
    synonym, related, unrelated = tuned(
        "en", "He bought a car.", *(f"He bought a {word}." for word in ("machine", "truck", "poem"))
    )
    assert min(synonym, related) > unrelated


def test_an_unseen_lemma_matches_by_its_spelling():
    alike, unlike = tuned("en", "We met Zbrkloslav.", "We met Zbrkloslaw.", "We met Qwyjibo.")
    assert alike > unlike + 10


@pytest.mark.parametrize(("language", "source"), [("cs", "en"), ("en", "cs")])
@pytest.mark.filterwarnings("ignore::sempos.SemposWarning")
def test_copying_repeating_and_padding_do_not_pay(language, source):
    plain = sample(language, "reworded")
    systems = {
        "plain": plain,
        "copy": sample(source),
        "repeated": [f"{line} {line}" for line in plain],
        "padded": [
            f"{line} {' '.join(other.split()[:6])}"
            for line, other in zip(plain, plain[::-1], strict=True)
        ],
    }
    best, *others = map(
        float, sempos.Scorer([sample(language)], language, "sempos-tuned").compare(systems)
    )
    assert max(others) < best - 10


def test_a_lines_score_depends_on_no_other_line_and_takes_its_best_reference():
    hypotheses, references = sample("cs", "careless"), sample("cs")
    together = sempos.score(hypotheses, [references], "cs", "sempos-tuned")
    assert together.segments == [
        tuned("cs", r, h)[0] for h, r in zip(hypotheses, references, strict=True)
    ]
    assert together.score == pytest.approx(np.mean(together.segments))
    assert sempos.score(hypotheses, [references, hypotheses], "cs", "sempos-tuned").score == 100


def test_the_score_rises_with_every_term_and_stays_in_range():
    chance, weights = np.random.default_rng(0), np.full(len(TERMS), 1 / len(TERMS))
    measures = chance.random((2000, len(MEASURES))) ** chance.choice([0.01, 1], (2000, 1))
    measures[:, -1] *= 3
    found = 3 * chance.random((2000, len(CONTRADICTIONS)))
    before = 100 - points_lost(measures, found, weights).sum(-1)
    assert before.min() >= 0 and before.max() <= 100
    for term in range(len(TERMS)):
        better = measures.copy()
        better[:, term] = (1 + better[:, term]) / 2
        assert (100 - points_lost(better, found, weights).sum(-1) >= before - 1e-9).all()


def test_an_omission_does_not_misalign_a_long_segment():
    words = [f"x{a}{b}" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    whole, half = (
        Segment("", [Sentence([], nodes=[TNode(w, "v", "PRED", None, None) for w in own])])
        for own in (words, words[:200])
    )
    [comparison] = Comparisons([(Line(half, "en"), Line(whole, "en"), None)])
    assert comparison.links == [(i, i, 1) for i in range(200)]


def test_bags_clip_matches_within_a_line():
    lines = [[1, 1, 2], [3], [1, 1, 1, 3], [], [2], [3, 3]]
    units = Units(
        np.array([v for line in lines for v in line], dtype=np.uint64),
        np.repeat(range(6), list(map(len, lines))),
    )
    precision, recall = precision_and_recall(
        units, 6, np.array([2, 3, 4, 5]), np.array([0, 1, 0, 1])
    )
    assert precision.tolist() == [2 / 4, 1, 1, 1 / 2] and recall.tolist() == [2 / 3, 0, 1 / 3, 1]


def test_refitted_weights_are_used_and_change_the_signature(cli, make_set, tmp_path, monkeypatch):
    sets = make_set("toy1.en-cs"), make_set("toy2.en-cs")
    subprocess.run(
        [sys.executable, ROOT / "scripts/fit_tuned.py", *sets, "--out", out := tmp_path / "w.json"],
        check=True,
        capture_output=True,
    )
    assert json.loads(out.read_text()).keys() == json.loads(WEIGHTS_FILE.read_text()).keys()
    command = (
        "score",
        SAMPLES / "cs/careless.txt",
        "-r",
        SAMPLES / "cs/ref.txt",
        "-l",
        "cs",
        "-m",
        "sempos-tuned",
        "--format",
        "json",
    )
    [bundled] = cli(*command).json
    monkeypatch.setenv("SEMPOS_TUNED_WEIGHTS", str(out))
    [own] = cli(*command).json
    assert own["score"] != bundled["score"] and own["signature"] != bundled["signature"]
    out.write_text("{}")
    cli(*command).refuses(out, "fit_tuned.py")


def test_two_pronouns_are_no_swapped_roles():
    e = sempos.explain("Then I called her.", ["She was called by me then."], "en", "sempos-tuned")
    assert e.terms["roles"] == 0


def test_the_weights_are_never_fitted_on_a_test_set(make_set):
    with pytest.raises(SystemExit, match="to fit on"):
        fit([MeasuredSet.read(make_set("wmt24.en-cs"), True)])
