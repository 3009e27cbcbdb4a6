import csv
import io

import pytest

import sempos
from helpers import SAMPLES, run, sample, write_lines

REF, GOOD, BAD = (SAMPLES / "cs" / f"{name}.txt" for name in ("ref", "reworded", "careless"))
SCORE = "score", "-l", "cs", "-r", REF


def test_json_follows_the_order_of_the_arguments_and_equals_the_api(cli):
    results = cli(*SCORE, BAD, GOOD, "-m", "void", "-m", "sempos", "--format", "json").json
    assert [(r["system"], r["metric"]) for r in results] == [
        (str(s), m) for s in (BAD, GOOD) for m in ("void", "sempos")
    ]
    score = sempos.score(sample("cs", "reworded"), [sample("cs")], "cs")
    assert (results[3]["score"], results[3]["signature"]) == (score.score, score.signature)


def test_the_signature_moves_with_every_setting(cli):
    variants = [
        [],
        ["--overlap", "union"],
        ["--classes", "fine"],
        ["-r", BAD],
        ["-m", "void"],
    ]
    signatures = [
        cli(*SCORE, GOOD, *options, "--format", "json").json[0]["signature"] for options in variants
    ]
    assert len(set(signatures)) == len(variants)
    assert [field.partition(":")[0] for field in signatures[0].split("|")] == [
        "sempos",
        "version",
        "lang",
        "analyser",
        "model",
        "rules",
        "overlap",
        "classes",
        "nrefs",
    ]


def test_text_shows_the_length_ratio(cli, tmp_path):
    doubled = write_lines(tmp_path / "doubled", [f"{line} {line}" for line in sample("cs")])
    assert cli(*SCORE, doubled).out.splitlines()[2].split()[1:] == ["100.00", "2.000"]


@pytest.mark.parametrize("output_format", ["text", "json", "tsv", "latex", "markdown"])
def test_every_format_shows_intervals_tests_and_labels(cli, output_format):
    options = *SCORE, GOOD, BAD, "--confidence", "--paired-ar", "--by", SAMPLES / "topics.txt"
    second = cli(*options, "--format", "json").json[1]
    out = cli(*options, "--format", output_format).out
    numbers = [second["score"], second["ci"][0], second["by"]["money"]["score"], second["p"]]
    # A paper's table marks significance, and has no p.
    for number in numbers[:-1] if output_format in ("latex", "markdown") else numbers:
        assert any(f"{number:.{places}f}" in out for places in (2, 4)) or repr(number) in out


def test_a_file_name_stays_text_in_tsv_and_latex(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / (name := '"a_b\t&%[1]\\'), sample("cs"))
    header, row = csv.reader(io.StringIO(cli(*SCORE, name, "--format", "tsv").out), delimiter="\t")
    assert len(header) == len(row) and row[:2] == ['"a_b\\t&%[1]\\\\', "100.0000"]
    assert r"a\_b \&\%{[}1{]}\textbackslash{}" in cli(*SCORE, name, "--format", "latex").out


def test_standard_input():
    result = run(*SCORE, "-", "--format", "tsv", input=REF.read_bytes())
    assert result.stdout.splitlines()[1].startswith(b"-\t100.0000")


@pytest.mark.parametrize(
    ("arguments", "fragments"),
    [
        ([*SCORE, "nowhere.txt"], ["nowhere.txt", "No such file"]),
        ([*SCORE, SAMPLES], ["Is a directory"]),
        ([*SCORE, GOOD, "-l", "de"], ["'de'", "cs, en", "bleu"]),
        ([*SCORE, GOOD, "-m", "sempso"], ["sempso", "Did you mean 'sempos'"]),
        ([*SCORE, GOOD, "-a", "treex"], ["treex", "builtin"]),
        ([*SCORE, GOOD, "--encoding", "klingon"], ["klingon"]),
        ([*SCORE, GOOD, "--paired-bs"], ["two systems"]),
        ([*SCORE, GOOD, BAD, "--paired-bs", "--paired-ar"], ["Choose one"]),
        ([*SCORE, GOOD, "--by", SAMPLES.parent / "LICENSE"], ["LICENSE", "has 12"]),
        (["score", GOOD, "-r", REF], ["-l cs"]),
    ],
)
def test_bad_arguments(cli, arguments, fragments):
    cli(*arguments).refuses(*fragments)


@pytest.mark.parametrize(
    ("hypotheses", "references", "message"),
    [
        (["a", "b"], ["a", "b"], r"\[lines\] for one"),
        (["a"], "a", r"\[lines\] for one"),
        (["a", "b", "c"], [["a"], ["b"], ["c"]], "grouped by line"),
        (["a"], [], r"\[lines\] for one"),
        ("a", [["a"]], "list of lines"),
        ([["a"]], [["a"]], "line 1: expected a string"),
        (["a"], [["a"], ["a", "b"]], "reference 2 has 2 lines"),
    ],
)
def test_the_api_refuses_wrong_shapes(hypotheses, references, message):
    with pytest.raises(sempos.SemposError, match=message):
        sempos.score(hypotheses, references, "en")


def test_every_public_name_exists():
    assert all(getattr(sempos, name) for name in sempos.__all__)
