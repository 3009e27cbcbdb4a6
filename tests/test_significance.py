import itertools

import numpy as np
import pytest
import scipy.stats

import sempos
from helpers import sample
from sempos.metrics.registry import METRICS

ALL = [*METRICS, "3*sempos+1*bleu4"]


@pytest.fixture(scope="module")
def scorer():
    return sempos.Scorer([sample("cs")], "cs", ALL)


@pytest.mark.parametrize("test", ["bs", "ar"])
def test_identical_systems_get_1_and_a_perfect_one_wins(scorer, test):
    systems = {
        "first": sample("cs", "careless"),
        "again": sample("cs", "careless"),
        "perfect": sample("cs"),
    }
    first, again, perfect = np.reshape(
        [score.p for score in scorer.compare(systems, paired=test)], (3, -1)
    )
    assert set(first) == {None} and set(again) == {1} and max(perfect) < 0.02


def test_intervals_hold_the_score_and_follow_the_seed(scorer):
    def compare(seed):
        return scorer.compare({"a": sample("cs", "reworded")}, confidence=True, seed=seed)

    assert all(
        score.ci[0] < score.score < score.ci[1] for score in compare(1) if score.metric != "nist"
    )
    assert compare(1) == compare(1) != compare(2)


MATCHES = np.array([[3, 1, 4, 2, 0, 3, 4, 2, 1, 3], [4, 3, 4, 2, 2, 2, 4, 4, 2, 3]])


def compare_by_matches(**options):
    """GTM on lines of four words is the mean share of matches, so SciPy can check it."""
    systems = {
        str(i): [" ".join("abcd"[:n] + "wxyz"[n:]) for n in row] for i, row in enumerate(MATCHES)
    }
    return sempos.Scorer([["a b c d"] * 10], metrics="gtm").compare(
        systems, resamples=20_000, **options
    )


def test_the_interval_equals_scipys():
    expected = scipy.stats.bootstrap(
        [25 * MATCHES[0]], np.mean, method="percentile", rng=0
    ).confidence_interval
    assert compare_by_matches(confidence=True)[0].ci == pytest.approx(tuple(expected), abs=2.6)


def test_randomisation_approaches_the_exact_test():
    gaps = MATCHES[1] - MATCHES[0]
    exact = np.mean(
        [abs(gaps @ signs) >= abs(gaps.sum()) for signs in itertools.product((1, -1), repeat=10)]
    )
    assert compare_by_matches(paired="ar")[1].p == pytest.approx(exact, abs=0.01)


def test_scores_by_label_equal_those_of_the_lines_alone():
    hypotheses, references = sample("cs", "reworded"), sample("cs")
    [score] = sempos.Scorer([references], "cs").compare(
        {"a": hypotheses}, by=["odd", "even"] * 6, confidence=True
    )
    assert score.by["even"].score == sempos.score(hypotheses[1::2], [references[1::2]], "cs").score
    assert score.by["odd"].ci and score.by["odd"].segments == score.segments[::2]
