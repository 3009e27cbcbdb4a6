import random
import subprocess
import sys

import pytest

import sempos
from helpers import SAMPLES, many_lines, sample
from sempos.judge.encoder.bands import bands
from sempos.judge.encoder.network import Network

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")


def deep(language, reference, *hypotheses, source=None):
    return [
        sempos.sentence_score(own, [reference], language, "sempos-deep", source)
        for own in hypotheses
    ]


@pytest.mark.parametrize(
    ("language", "reference", "free", "near_copy"),
    [
        (
            "cs",
            "Tato voda není vhodná k pití.",
            "Tuhle vodu byste pít neměli.",
            "Tato voda je vhodná k pití.",
        ),
        (
            "en",
            "The ferry leaves the port at 9 every morning.",
            "Each morning, the boat departs from the harbour at nine.",
            "The ferry leaves the port at 6 every morning.",
        ),
    ],
)
def test_a_rewording_beats_a_near_copy_with_an_error(language, reference, free, near_copy):
    good, bad = deep(language, reference, free, near_copy)
    assert good > bad


@pytest.mark.parametrize("with_source", [False, True])
@pytest.mark.parametrize(("language", "other"), [("cs", "en"), ("en", "cs")])
def test_degenerate_output_loses_to_real_output(language, other, with_source):
    real, words = sample(language, "careless"), " ".join(sample(language)).split()
    systems = {
        "reference": sample(language),
        "real": real,
        "copy": sample(other),
        "another line": sample(language)[3:] + sample(language)[:3],
        "padded": [f"{a} {b}" for a, b in zip(real, real[::-1], strict=True)],
        "gibberish": [" ".join(random.Random(i).sample(words, 9)) for i in range(12)],
        "blank": [""] * 12,
    }
    scorer = sempos.Scorer(
        [sample(language)], language, "sempos-deep", sources=sample(other) if with_source else None
    )
    reference, real, *others = scorer.compare(systems)
    assert (
        reference.score == 100
        and max(map(float, others)) < real.score - 5
        and others[-1].score == 0
    )
    assert f"source:{'yes' if with_source else 'no'}" in real.signature


def test_a_line_scores_the_same_alone_in_a_batch_and_in_processes():
    outputs, references, sources = sample("cs", "careless"), sample("cs"), sample("en")
    alone = [
        deep("cs", r, h, source=s)[0] for h, r, s in zip(outputs, references, sources, strict=True)
    ]
    for jobs in (1, 2):
        assert (
            sempos.score(
                outputs, [references], "cs", "sempos-deep", sources=sources, jobs=jobs
            ).segments
            == alone
        )


def test_an_error_at_the_end_of_a_long_line_counts():
    start = " ".join(many_lines(100, "en"))
    assert len(start.split()) > 1000
    reworded, wrong = deep(
        "en",
        f"{start} The water is not cold.",
        f"{start} The water isn't cold.",
        f"{start} The water is cold.",
    )
    assert reworded > wrong + 0.3
    assert 100 - wrong > 2 * (100 - reworded)


def test_one_change_in_a_long_line_casts_no_doubt_on_the_rest():
    start = " ".join(many_lines(100, "en"))
    output, reference = f"{start} It opens in May!", f"{start} It opens in May."
    assert deep("en", reference, output)[0] > 99
    assert all(f.start > len(start) - 100 for f in sempos.check([output], [[reference]], "en"))


def test_long_lines_are_matched_in_bands_that_follow_an_omission():
    parts = list(bands(range(2000), [*range(500), *range(900, 2000)]))
    kept = [word for seen, own, _ in parts for word in range(2000)[seen][own]]
    assert (
        kept == list(range(2000)) and sum(len(range(1600)[facing]) for *_, facing in parts) < 3000
    )
    assert 1599 in range(1600)[parts[-1][2]] and 1500 in range(1600)[parts[-1][2]]


@pytest.mark.parametrize("hypothesis", [sample("cs", "careless")[3], "", sample("cs")[3]])
def test_the_nodes_costs_account_for_the_score(hypothesis):
    e = sempos.explain(hypothesis, [sample("cs")[3]], "cs", "sempos-deep")
    nodes = [*e.hypothesis.nodes, *e.reference.nodes]
    assert sum(node.cost for node in nodes) == pytest.approx(100 - e.score) == sum(e.terms.values())
    assert all(0 <= node.error <= 1 for node in nodes)


def test_each_distinct_line_is_encoded_once(monkeypatch):
    windows, encode = [], Network._encode_window
    monkeypatch.setattr(
        Network, "_encode_window", lambda self, words: windows.append(words) or encode(self, words)
    )
    sempos.pairwise([f"Kuna {i % 5} spí v seníku." for i in range(20)], "cs", "sempos-deep")
    assert len(windows) == 5


def test_other_metrics_never_load_the_encoder():
    reference = SAMPLES / "cs/ref.txt"
    script = f"""
import sys, contextlib, sempos.cli
with contextlib.suppress(SystemExit):
    sempos.cli.main(["score", "{reference}", "-r", "{reference}", "-l", "cs", "-m", "sempos-tuned"])
sys.exit("sentencepiece" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_it_works_with_every_analyser_and_on_stored_corpora(any_analyser, tmp_path):
    analyser, language = any_analyser
    texts, stored = [sample(language, name)[:4] for name in ("careless", "ref")], []
    for i, lines in enumerate(texts):
        sempos.write_segments(
            sempos.annotate(lines, language, analyser=analyser), tmp_path / f"{i}.conllu"
        )
        stored.append(list(sempos.read_segments(tmp_path / f"{i}.conllu")))
    raw = sempos.score(texts[0], [texts[1]], language, "sempos-deep", analyser=analyser)
    assert (
        0 < raw.score < 100
        and sempos.score(stored[0], [stored[1]], language, "sempos-deep").segments == raw.segments
    )
