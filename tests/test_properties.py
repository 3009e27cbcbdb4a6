import math
import warnings

from hypothesis import given, settings
from hypothesis import strategies as st

import sempos
from helpers import assert_valid, sample
from sempos.common.plain_text import visible_text
from sempos.metrics.registry import METRICS

LANGUAGES = st.sampled_from(["cs", "en"])
PIECES = [
    *" ".join(sample("cs") + sample("en")).split(),
    *"aby … „ “ | % # _ - , ; : ( ) a and n't ' 10 000 &amp; ½ ㎏ ™ \u0301".split(),
]
LINE = st.one_of(
    st.text(max_size=40),
    st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join),
    st.lists(st.sampled_from([*PIECES, " "]), max_size=9).map("".join),
)
LINES = st.lists(LINE, min_size=1, max_size=4)


@given(LINES, LANGUAGES)
@settings(max_examples=300)
def test_any_text_gives_one_valid_tree_set_for_each_line(lines, language):
    for line, segment in zip(lines, sempos.annotate(lines, language), strict=True):
        assert_valid(segment)
        spelt = "".join(form for sentence in segment.sentences for form, _, _ in sentence.tokens())
        assert spelt == visible_text(line).replace(" ", "")


RELATIONS = (
    "nsubj obj obl nmod amod det case mark aux cop cc conj appos flat fixed punct xcomp acl "
    "nummod expl:pv compound:prt parataxis advmod"
).split()
WORDS = [
    tuple(pair.split("/"))
    for pair in (
        "být/AUX muset/VERB have/VERB to/PART pes/NOUN Jan/PROPN ten/DET a/CCONJ ,/PUNCT "
        ";/PUNCT tisíc/NUM 10/NUM 000/NUM v/ADP že/SCONJ not/PART more/ADV velký/ADJ"
    ).split()
]


@given(
    st.lists(
        st.tuples(st.sampled_from(WORDS), st.sampled_from(RELATIONS), st.integers(0, 99)),
        min_size=1,
        max_size=12,
    ),
    st.randoms(use_true_random=False),
    LANGUAGES,
)
@settings(max_examples=1000)
def test_any_ud_tree_gives_a_valid_t_tree(rows, chance, language):
    order = chance.sample(range(len(rows)), len(rows))
    words = [None] * len(rows)
    for k, (i, ((form, upos), relation, head)) in enumerate(zip(order, rows, strict=True)):
        words[i] = sempos.Word(
            form,
            form,
            upos,
            "VerbForm=Inf",
            order[head % k] + 1 if k else 0,
            relation if k else "root",
        )
    assert_valid(sempos.annotate([sempos.Segment("x", [sempos.Sentence(words)])], language)[0])


@given(st.lists(st.tuples(LINE, LINE), max_size=3), LANGUAGES)
def test_scores_stay_in_range(pairs, language):
    hypotheses, references = zip(("Pes", "Pes"), *pairs, strict=True)
    with warnings.catch_warnings(action="ignore", category=sempos.SemposWarning):
        scores = sempos.Scorer([references], language, METRICS).compare(
            {"a": hypotheses}, confidence=True, resamples=5
        )
    for score in scores:
        most = 1e4 if score.metric in ("ter", "per") else 100 + 1e-9
        scored = [value for value in score.segments if not math.isnan(value)]
        assert len(scored) + sum(score.skipped.values()) == len(hypotheses)
        assert all(0 <= value <= most for value in (score.score, *scored, *score.ci))


@given(LINES, LANGUAGES, st.sampled_from(["conllu", "jsonl"]))
@settings(max_examples=150)
def test_write_then_read_changes_nothing(tmp_path, lines, language, kind):
    segments = sempos.annotate(["Pes", *lines], language)
    sempos.write_segments(segments, tmp_path / "out", kind)
    assert list(sempos.read_segments(tmp_path / "out", kind)) == segments
