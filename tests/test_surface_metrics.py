import json
import math
import subprocess
import sys

import pytest
import sacrebleu
from nltk.translate.nist_score import corpus_nist

import sempos
from helpers import SAMPLES, sample, write_lines
from sempos.data.settings import Settings
from sempos.metrics import ngrams


def score(metric, hypothesis, *references):
    return sempos.score(
        [hypothesis], [[reference] for reference in references], metric=metric
    ).score


@pytest.mark.parametrize("references", [1, 2])
def test_bleu_chrf_and_ter_equal_sacrebleus_command(cli, tmp_path, references):
    hypothesis = write_lines(
        tmp_path / "hyp", [*sample("cs", "careless"), "", "a &quot;b\xa0c ", "x"]
    )
    files = [
        write_lines(tmp_path / "a", [*sample("cs"), "a b", 'a "b c', ""]),
        write_lines(tmp_path / "b", [*sample("cs", "reworded"), "", "a", "x y z"]),
    ][:references]
    command = [
        sys.executable,
        "-m",
        "sacrebleu",
        *files,
        "-i",
        hypothesis,
        "-m",
        "bleu",
        "chrf",
        "ter",
        "-b",
        "-w",
        "8",
    ]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    ours = cli(
        "score",
        hypothesis,
        *(p for f in files for p in ("-r", f)),
        "-m",
        "bleu",
        "-m",
        "chrf",
        "-m",
        "ter",
        "--format",
        "json",
    ).json
    assert [round(result["score"], 8) for result in ours] == theirs


@pytest.mark.parametrize(
    ("metric", "theirs"),
    [
        ("bleu", sacrebleu.sentence_bleu),
        ("chrf", sacrebleu.sentence_chrf),
        ("ter", sacrebleu.sentence_ter),
    ],
)
def test_segment_scores_equal_sacrebleus(metric, theirs):
    hypotheses, references = (
        [*sample("en", "reworded"), "", "a", "x"],
        [*sample("en"), "a", "a b", "y"],
    )
    expected = [theirs(h, [r]).score for h, r in zip(hypotheses, references, strict=True)]
    assert sempos.score(hypotheses, [references], metric=metric).segments == pytest.approx(expected)


@pytest.mark.parametrize("name", ["reworded", "careless"])
def test_nist_equals_nltks(name):
    expected = corpus_nist(
        [[ngrams.surface_tokens(r, Settings())] for r in sample("en")],
        [ngrams.surface_tokens(h, Settings()) for h in sample("en", name)],
    )
    assert sempos.score(sample("en", name), [sample("en")], metric="nist").score == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("bleu1", 4 / 5 * math.exp(-1 / 5)),
        ("bleu2", 2 / 4 * math.exp(-1 / 5)),
        ("bleu3", 1 / 3 * math.exp(-1 / 5)),
        ("bleu4", 0),
        ("gtm", 2 * 4 / (5 + 6)),
        ("per", (6 - 4) / 6),
        ("3*gtm+1*per", (3 * 8 / 11 + 4 / 6) / 4),
        (" 0.5 * GTM + gtm", 8 / 11),
    ],
)
def test_a_worked_example(metric, expected):
    assert score(metric, "a b c x e", "a b c d e f") == pytest.approx(100 * expected)


def test_per_counts_surplus_words_and_takes_the_best_reference():
    assert score("per", "a b c d", "a b") == 100
    assert score("per", "a b c d", "a b", "d c b a") == 0


@pytest.mark.parametrize("metric", ["bleu+", "2*", "-1*bleu+chrf", "0*bleu", "bleu*2"])
def test_a_bad_sum_is_refused(metric):
    with pytest.raises(sempos.SemposError, match="cannot read the metric"):
        score(metric, "a", "a")


def test_surface_metrics_load_no_analyser():
    code = (
        "import sys, sempos; sempos.score(['a'], [['a']], 'cs', 'bleu+nist+gtm', "
        "analyser='stanza'); sys.exit('onnxruntime' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_byte_order_mark_is_ignored(cli, tmp_path):
    (path := tmp_path / "bom").write_bytes(b"\xef\xbb\xbf" + (SAMPLES / "en/ref.txt").read_bytes())
    assert (
        cli("score", path, "-r", SAMPLES / "en/ref.txt", "-m", "chrf", "--format", "json").json[0][
            "score"
        ]
        == 100
    )
