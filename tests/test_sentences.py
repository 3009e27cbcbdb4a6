"""The functions for single sentences, `lines=`, `sources=` and absent references."""

from xml.etree import ElementTree

import numpy as np
import pytest
import sacrebleu

import sempos
from helpers import SAMPLES, sample, write_lines

METRICS = [
    "sempos",
    "sempos-tuned",
    "sempos-deep",
    "bleu",
    "chrf++",
    "ter",
    "nist",
    "2*sempos+bleu",
]
REF, BAD, SOURCE = sample("cs"), sample("cs", "careless"), sample("en")


@pytest.mark.parametrize("metric", METRICS)
def test_pairwise_is_the_sentence_score_of_each_pair(metric):
    candidates = [REF[3], BAD[3], sample("cs", "reworded")[3], REF[3]]
    expected = [
        [sempos.sentence_score(a, [b], "cs", metric) for b in candidates] for a in candidates
    ]
    assert sempos.pairwise(candidates, "cs", metric) == pytest.approx(np.array(expected))
    assert expected[1][0] == pytest.approx(
        sempos.score([BAD[3]], [[REF[3]]], "cs", metric).segments[0]
    )


def test_pairwise_takes_many_candidates_and_blank_ones():
    scores = sempos.pairwise(["", *(f"Pes spí {i} dní." for i in range(100))], "cs")
    assert (
        scores.shape == (101, 101) and not scores[0].any() and (scores.diagonal()[1:] == 100).all()
    )


def test_lines_scores_only_those_lines():
    scorer = sempos.Scorer([REF], "cs", "sempos-deep", sources=SOURCE)
    whole = scorer.score(BAD).segments
    assert scorer.score([BAD[5], BAD[1], BAD[5]], lines=np.array([5, 1, 5])).segments == [
        whole[i] for i in (5, 1, 5)
    ]
    for lines, message in (
        ([12], "no line 12"),
        ([-1], "no line -1"),
        ([0, 1], "lines names 2"),
        ([0.5], "0.5"),
    ):
        with pytest.raises(sempos.SemposError, match=message):
            scorer.score([BAD[0]], lines=lines)


@pytest.mark.parametrize("metric", ["sempos", "sempos-tuned", "sempos-deep", "bleu", "ter", "gtm"])
@pytest.mark.filterwarnings("error")
def test_none_is_an_absent_reference(metric):
    with_gaps = sempos.score(BAD, [[None] * 6 + REF[6:], REF[:6] + [None] * 6], "cs", metric)
    assert with_gaps.segments == sempos.score(BAD, [REF], "cs", metric).segments


def test_an_absent_reference_is_sacrebleus():
    references = [REF, [None, *sample("cs", "reworded")[1:]]]
    assert sempos.score(BAD, references, metric="bleu").score == pytest.approx(
        sacrebleu.corpus_bleu(BAD, references).score
    )


def test_a_source_of_another_length_is_refused(cli, tmp_path):
    with pytest.raises(sempos.SemposError, match="the source has 11 lines"):
        sempos.score(BAD, [REF], "cs", sources=SOURCE[1:])
    files = SAMPLES / "cs/careless.txt", "-r", SAMPLES / "cs/ref.txt", "-l", "cs"
    for command in ("score", "explain", "check"):
        cli(command, *files, "-s", write_lines(tmp_path / "short", SOURCE[1:])).refuses(
            "short has 11 lines"
        )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sempos.sentence_score("a", "a", "en"), "list of strings"),
        (lambda: sempos.sentence_score(["a"], ["a"], "en"), "expected a string"),
        (lambda: sempos.sentence_score("a", [None], "en"), "blank"),
        (lambda: sempos.pairwise([], "en"), "no lines"),
        (lambda: sempos.pairwise("abc", "en"), "list of lines"),
        (lambda: sempos.explain("a", ["a"], "en", "bleu"), "no content words"),
        (lambda: sempos.check(["a"], None, "en"), "references or sources"),
    ],
)
def test_wrong_shapes_are_refused(call, message):
    with pytest.raises(sempos.SemposError, match=message):
        call()


@pytest.mark.parametrize("metric", ["sempos", "sempos-tuned"])
def test_the_right_occurrence_of_a_repeated_lemma_is_missing(metric):
    e = sempos.explain(
        "Spal a pak velký pes utekl.", ["Pes spal a pak velký pes utekl."], "cs", metric
    )
    assert [node.token for node in e.reference.nodes if node.status == "missing"] == [0]


def test_jupyter_draws_an_explanation_with_text_as_text():
    html = sempos.explain(
        "Pes <i> & 18 koček.", ["Pes a 80 koček."], "cs", "sempos-deep"
    )._repr_html_()
    page = ElementTree.fromstring(f"<div>{html}</div>")
    assert '"18" should be "80"' in "".join(page.itertext()) and not page.findall(".//i")


def test_words_know_their_place_in_the_line_as_given():
    line = "  Koc\u030cka\u200b &amp; „pes“\u00a0spí…"
    [segment] = sempos.annotate([line], "cs")
    assert [line[w.start : w.end] for w in segment.sentences[0].words] == [
        "Koc\u030cka",
        "&amp;",
        "„",
        "pes",
        "“",
        "spí",
        "…",
    ]
