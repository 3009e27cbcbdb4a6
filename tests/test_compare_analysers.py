import pytest
from udtools.udeval import evaluate, load_conllu

import sempos
from helpers import SAMPLES, many_lines, ud, write_lines
from sempos.studies.agreement import agreement
from sempos.studies.stored_analyses import in_lines


def test_agreement_on_a_worked_example():
    first = (
        "The the DET 2 det; cats cat NOUN 3 nsubj; saw see VERB 0 root; dogs dog NOUN 3 obj; "
        "today today NOUN 3 obl"
    )
    second = (
        "cats cat NOUN 2 nsubj; saw saw VERB 0 root; dogs dog NOUN 2 nsubj; today today NOUN 3 nmod"
    )
    found = agreement(*([segment] for segment in sempos.annotate([ud(first), ud(second)], "en")))
    expected = {
        "words": 8 / 9,
        "lemma": 6 / 9,
        "uas": 6 / 9,
        "las": 4 / 9,
        "nodes": 1,
        "items": 3 / 4,
        "parent": 3 / 4,
        "functor": 3 / 4,
    }
    assert {measure: found.percent(measure) / 100 for measure in expected} == pytest.approx(
        expected
    )
    assert list(found.differences["lemma"]) == [("saw", "see", "saw")]


@pytest.mark.parametrize("kind", ["conllu", "jsonl"])
def test_the_command_reports_every_section(cli, tiny_models, make_set, tmp_path, kind):
    text, udpipe = SAMPLES / "cs/ref.txt", f"udpipe:{tiny_models.udpipe}"
    cli("annotate", text, "-l", "cs", "--to", kind, "-o", gold := tmp_path / f"gold.{kind}")
    command = (
        "compare-analysers",
        text,
        "-l",
        "cs",
        "-a",
        "builtin",
        "-a",
        udpipe,
        "--gold",
        gold,
        "--set",
        make_set(),
    )
    found = cli(*command, "--format", "json").json
    assert all(
        row["words_per_second"] > 0 < row["load_seconds"] and row["peak_megabytes"] > 20
        for row in found["cost"]
    )
    builtin, other = found["accuracy"]
    assert builtin["las"] == builtin["functor"] == 100 > other["las"]
    assert found["agreement"][0]["parent"] == other["parent"] and found["disagreements"]
    assert [row["rank"] for row in found["scores"][:4]] == [3, 4, 2, 1]
    assert (found["correlation"][0]["spearman"], found["correlation"][0]["ranking_changed"]) == (
        1,
        False,
    )
    assert ("analyser\tload seconds" if kind == "jsonl" else "Agreement (%)") in cli(
        *command, "--details", "--format", "tsv" if kind == "jsonl" else "text"
    ).out


def test_stored_conllu_is_a_contestant_and_its_weak_relation_is_named(cli, tmp_path):
    segments = sempos.annotate(many_lines(60), "cs")
    sempos.write_segments(segments, gold := tmp_path / "gold.conllu")
    rows = [
        line for line in gold.read_text(encoding="utf-8").split("\n") if not line.startswith("#")
    ]
    (other := tmp_path / "other.conllu").write_text(
        "\n".join(rows).replace("\tobj\t", "\tobl\t"), encoding="utf-8"
    )
    found = cli(
        "compare-analysers",
        "--gold",
        gold,
        "-l",
        "cs",
        "-a",
        "builtin",
        "-a",
        other,
        "--format",
        "json",
    ).json
    assert {row["relation"] for row in found["by_relation"] if row["significant"]} == {"obj", "obl"}
    las, uas = (
        next(row for row in found["differences"] if row["measure"] == m) for m in ("las", "uas")
    )
    assert (
        0 < las["low"] < las["difference"] < las["high"]
        and las["significant"]
        and not uas["significant"]
    )
    assert [found["confusions"][0][key] for key in ("of", "gold", "says")] == [
        "relation",
        "obj",
        "obl",
    ]
    assert any(
        "obj of" in row["first_says"] and "obl of" in row["second_says"]
        for row in found["side_by_side"]
    )
    cli("compare-analysers", SAMPLES / "cs/careless.txt", "-l", "cs", "-a", other).refuses(
        "line 1 does not go on with 'most'"
    )


def test_a_stored_sentence_that_spans_two_lines_is_cut():
    merged = ud(
        "Dogs dog NOUN 2 nsubj; bark bark VERB 0 root; cats cat NOUN 4 nsubj; purr purr VERB 2 conj"
    )
    lines = in_lines([merged], ["Dogs bark", "", "cats purr"], "file")
    assert [[w.head for s in line.sentences for w in s.words] for line in lines] == [
        [2, 0],
        [],
        [2, 0],
    ]


@pytest.mark.slow
def test_las_clas_and_mlas_equal_udevals(cli, data, tmp_path):
    sentences = (data / "ud/en/ewt-dev.conllu").read_text(encoding="utf-8").split("\n\n")[:300]
    gold = write_lines(tmp_path / "gold.conllu", ["\n\n".join(sentences), ""])
    lines = [segment.text for segment in sempos.read_segments(gold)]
    sempos.write_segments(sempos.annotate(lines, "en"), parsed := tmp_path / "parsed.conllu")
    with gold.open(encoding="utf-8") as first, parsed.open(encoding="utf-8") as second:
        official = evaluate(load_conllu(first, "", {}), load_conllu(second, "", {}))
    found = cli(
        "compare-analysers", "-l", "en", "-a", parsed, "--gold", gold, "--format", "json"
    ).json
    for name in ("LAS", "CLAS", "MLAS"):
        assert found["summary"][0][name.lower()] == pytest.approx(100 * official[name].f1)
    assert "EWT, which the bundled models were trained on" in found["verdict"][-1]["sentence"]


def test_one_screen_says_which_is_better_and_a_page_draws_why(cli, tmp_path):
    sempos.write_segments(
        sempos.annotate([*many_lines(40), "<b>Pes</b> má kost."], "cs"),
        gold := tmp_path / "gold.conllu",
    )
    rows = [row for row in gold.read_text(encoding="utf-8").split("\n") if not row.startswith("#")]
    other = write_lines(
        tmp_path / "other.conllu", [row.replace("\tobj\t", "\tobl\t") for row in rows]
    )
    command = "compare-analysers", "-l", "cs", "-a", other, "-a", "builtin", "--gold", gold
    screen = cli(*command, "-o", page := tmp_path / "trees.html").out
    assert len(screen.splitlines()) < 10 and f"builtin is better than {other} by" in screen
    assert all(word in screen for word in ("CC BY-NC-SA", "words/s", "MLAS", "t-layer items"))
    assert "Commonest confusions" in cli(*command, "--details").out
    drawn = page.read_text(encoding="utf-8")
    assert drawn.count("<svg") == 4 * drawn.count("<section>") > 0 and "<b>Pes" not in drawn
