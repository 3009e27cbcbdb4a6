import pytest

import sempos
from helpers import NINE, SAMPLES, SHARED, require, sample, ud, write_lines
from sempos.metrics.items import items_of


@pytest.fixture
def factored(cli, tmp_path):
    def score(hypothesis, references, *options):
        named = [
            ("-r", write_lines(tmp_path / f"ref{i}", lines)) for i, lines in enumerate(references)
        ]
        arguments = [
            write_lines(tmp_path / "hyp", hypothesis),
            *(part for pair in named for part in pair),
        ]
        return cli(
            "score", *arguments, "--input", "factored", "--format", "json", "--segments", *options
        ).json[0]

    return score


@pytest.mark.parametrize(
    ("overlap", "expected"),
    [("cap-macro", (2 / 3 + 0) / 2), ("cap-micro", 2 / 4), ("union", (2 / 5 + 0 + 0) / 3)],
)
def test_the_overlaps_clip_matches_inside_a_class(factored, overlap, expected):
    result = factored(
        ["a|n A|n a|n go|n big|adj x|-"], [["a|n a|n b|n go|v"]], "--overlap", overlap
    )
    assert result["score"] == pytest.approx(100 * expected)


def test_counts_add_up_before_the_formula_and_a_blank_line_loses_its_items(factored):
    result = factored(["a|n", ""], [["a|n", "b|n c|n d|n"]])
    assert (result["score"], result["segments"]) == (25, [100, 0])


def test_fine_classes_are_stricter_than_coarse(factored):
    arguments = ["a|n.denot b|v"], [["a|n.denot.neg b|v"]]
    assert [factored(*arguments, "--classes", name)["score"] for name in ("fine", "coarse")] == [
        50,
        100,
    ]


def test_each_line_takes_its_best_reference_and_a_blank_one_is_absent(factored):
    hypothesis, references = ["a|n", "b|n", "c|n"], [["a|n", "x|n", ""], ["x|n", "b|n", "x|n y|n"]]
    assert (
        factored(hypothesis, references)["score"]
        == factored(hypothesis, references[::-1])["score"]
        == 50
    )


def test_structure_metrics_refuse_factored_input(cli, tmp_path):
    path = write_lines(tmp_path / "a", ["a|n"])
    cli("score", path, "-r", path, "--input", "factored", "-m", "void-par").refuses(
        "void-par", "factored"
    )


def test_parents_and_sons_look_through_a_coordination():
    rows = (
        "Ann Ann PROPN 2 nsubj; said say VERB 0 root; Bob Bob PROPN 4 nsubj; "
        "sang sing VERB 2 ccomp; and and CCONJ 6 cc; ran run VERB 4 conj"
    )
    [segment] = sempos.annotate([ud(rows)], "en")
    assert [item[1:] for item in items_of(segment, "void", "par")] == [
        ("ann", "say"),
        ("say", "#root"),
        ("bob", "sing"),
        ("sing", "say"),
        ("run", "say"),
    ]
    assert [set(item[2]) for item in items_of(segment, "void", "sons")] == [
        set(),
        {"ann", "sing", "run"},
        set(),
        {"bob"},
        {"bob"},
    ]


def test_only_functors_see_swapped_roles():
    scores = sempos.Scorer(
        [["The dog bit the man."]], "en", ["sempos", "functor", "void-par"]
    ).compare({"a": ["The man bit the dog."]})
    assert [round(score.score) for score in scores] == [100, 33, 100]


@pytest.mark.parametrize("language", ["cs", "en"])
@pytest.mark.parametrize("overlap", ["cap-macro", "cap-micro", "union"])
def test_a_text_scores_100_against_itself(cli, language, overlap):
    path, metrics = (
        SAMPLES / language / "ref.txt",
        [part for m in [*NINE, "sempos-tuned"] for part in ("-m", m)],
    )
    results = cli(
        "score",
        path,
        "-r",
        path,
        "-l",
        language,
        *metrics,
        "--overlap",
        overlap,
        "--format",
        "json",
    ).json
    assert [result["score"] for result in results] == [100] * 10


def test_sempos_prefers_the_rewording_that_bleu_punishes():
    systems = {name: sample("cs", name) for name in ("reworded", "careless")}
    good, good_bleu, bad, bad_bleu = map(
        float, sempos.Scorer([sample("cs")], "cs", ["sempos", "bleu"]).compare(systems)
    )
    assert good > bad and good_bleu < bad_bleu


class TestPoster:
    folder = SHARED / "cases" / "poster"

    @pytest.fixture(autouse=True)
    def _is_there(self):
        require(self.folder.is_dir(), "the poster's example")

    @pytest.mark.parametrize(
        ("overlap", "expected"),
        [("cap-macro", [50, 43.75]), ("cap-micro", [80, 70]), ("union", [40, 38.89])],
    )
    def test_values(self, cli, overlap, expected):
        systems = [self.folder / f"{name}.factored" for name in ("cu-bojar", "pctrans")]
        results = cli(
            "score",
            *systems,
            "-r",
            self.folder / "ref.factored",
            "--input",
            "factored",
            "--overlap",
            overlap,
            "--format",
            "json",
        ).json
        assert [round(result["score"], 2) for result in results] == expected

    @pytest.mark.parametrize("name", ["ref", "cu-bojar", "pctrans"])
    def test_lemmas(self, cli, name):
        def lemmas(text):
            return [item.partition("|")[0] for item in text.split() if item != ":|n"]

        ours = cli("annotate", self.folder / f"{name}.txt", "-l", "cs", "--to", "factored").out
        assert lemmas(ours) == lemmas(
            (self.folder / f"{name}.factored").read_text(encoding="utf-8")
        )
