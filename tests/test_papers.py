"""Comparisons for a paper: all pairs, tables, and why one system is better."""

import shutil
import subprocess

import numpy as np
import pytest

import sempos
from helpers import SAMPLES, many_lines, require, sample, write_lines
from sempos.data.settings import Settings
from sempos.evaluation import significance
from sempos.metrics.registry import make_metric
from sempos.report.papers import short_names


@pytest.fixture
def systems(tmp_path):
    lines = many_lines(60)
    cuts = {"bad_1&50%": 15, "best": 200, "also best": 199, "fair": 40}
    paths = [
        write_lines(tmp_path / "out" / f"{name}.cs.txt", [line[:size] for line in lines])
        for name, size in cuts.items()
    ]
    return *paths, "-r", write_lines(tmp_path / "ref", lines), "--all-pairs"


def test_all_pairs_give_clusters_and_corrected_p(cli, systems):
    found = cli("score", *systems, "-m", "chrf", "-m", "ter", "--format", "json").json
    assert [row["cluster"] for row in found] == [3, 3, 1, 1, 1, 1, 2, 2]
    bad, best, also = (str(path) for path in systems[:3])
    assert found[2]["p_against"][also] == 1 and found[2]["p_against"][bad] < 0.01
    assert found[2]["p_against"][bad] == found[0]["p_against"][best]
    cli("score", systems[0], *systems[4:], "-m", "chrf").refuses("two systems")


def test_systems_that_differ_only_by_chance_share_a_cluster():
    formula, random = make_metric("gtm", Settings()), np.random.default_rng(0)
    sizes = random.integers(5, 40, 200)
    both = [np.column_stack([random.binomial(sizes, p), sizes, sizes]) for p in (0.6, 0.5)]
    split = apart = 0
    for seed in range(60):
        counts = np.where(random.random((15, 200, 1)) < 0.5, *both)
        p_values = significance.all_pairs_p_values(formula, counts, 300, seed)
        split += (
            max(significance.clusters(formula, formula.score(counts.sum(1)), p_values, 0.05)) > 1
        )
        apart += p_values.min() < 0.05
    assert split <= 3 and apart <= 9


def test_a_markdown_table_has_the_best_in_bold_and_rules_between_clusters(cli, systems, tmp_path):
    labels = write_lines(tmp_path / "labels", ["news", "chat"] * 30)
    rows = cli("score", *systems, "-m", "ter", "--by", labels, "--format", "markdown").out.split(
        "\n"
    )
    assert rows[0] == "| System | ter ↓ | news ↓ | chat ↓ |"
    assert rows[2] == r"| best | **0.00**\* | **0.00**\* | **0.00**\* |"
    assert [row.split(" | ")[0][2:] for row in rows[3:8]] == [
        "also best",
        "---",
        "fair",
        "---",
        r"bad\_1\&50%",
    ]
    assert rows[5].count(r"\*") == 3 and r"Signatures: ter\|version:" in rows[9]


@pytest.mark.slow
def test_the_latex_compiles(cli, systems, tmp_path):
    require(shutil.which("pdflatex"), "pdflatex")
    table = cli(
        "score", *systems, "-m", "chrf", "-m", "3*bleu+1*chrf", "--confidence", "--format", "latex"
    ).out
    assert table.count(r"\midrule") == 3 and r"bad\_1\&50\%" in table
    page = [
        r"\documentclass{article}\usepackage{booktabs}\begin{document}",
        table,
        r"\end{document}",
    ]
    command = "pdflatex", "-halt-on-error", write_lines(tmp_path / "page.tex", page)
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, stdin=subprocess.DEVNULL)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["run/a/hyp.txt", "run/b/hyp.txt"], ["a", "b"]),
        (["out/GPT-4.1.txt", "out/GPT-4.5.txt"], ["GPT-4.1", "GPT-4.5"]),
        (["wmt.xml#A", "wmt.xml#B"], ["A", "B"]),
        (["x.txt", "x.tsv"], ["x.txt", "x.tsv"]),
        (["out/only.txt"], ["only"]),
    ],
)
def test_names_lose_what_they_share(names, short):
    assert short_names(names) == short


def test_explain_shows_where_two_systems_differ(cli, tmp_path):
    good = sample("cs", "reworded")
    worse = [*good[:1], sample("cs", "careless")[1], *good[2:]]
    files = write_lines(tmp_path / "good", good), write_lines(tmp_path / "worse", worse)
    arguments = "explain", *files, "-r", SAMPLES / "cs/ref.txt", "-l", "cs"
    [contrast] = cli(*arguments, "--format", "json").json
    assert contrast["line"] == 2 and contrast["difference"] > 0
    assert "540 milionů" in [finding["text"] for finding in contrast["only"][1]]
    assert "| - major number" in cli(*arguments).out


def test_compute_takes_references_by_line():
    lines = ["Pes spí.", "Kočka loví myši."]
    references = [[lines[0], "Pes dřímá."], ["Kočka honí myš.", lines[1]]]
    result = sempos.compute(predictions=lines, references=references, language="cs")
    assert (result["score"], result["scores"]) == (100, [100, 100])
    assert result["signature"].endswith("nrefs:2")
    ragged = sempos.compute(predictions=lines, references=[lines[0], references[1]], metric="chrf")
    assert ragged["score"] == 100
    with pytest.raises(sempos.SemposError, match="2 predictions, but references for 1"):
        sempos.compute(predictions=lines, references=[lines], language="cs")


def test_an_overlong_sample_scores_nothing_and_ends_no_batch():
    predictions, sources = ["Pes spí.", "haf " * 30_000], ["The dog sleeps."] * 2
    scores = sempos.compute(predictions=predictions, sources=sources, language="en-cs")["scores"]
    assert scores[0] > 50 and scores[1] == 0


def test_by_ter_an_overlong_sample_is_worse_than_a_long_one():
    predictions = ["haf " * 30_000, "haf " * 100]
    result = sempos.compute(predictions=predictions, references=["Pes spí."] * 2, metric="ter")
    assert result["scores"][0] > result["scores"][1] > 100
    with pytest.raises(sempos.SemposError, match="one name"):
        sempos.compute(predictions=["a"], references=["a"], metric=["chrf"])
