from xml.etree import ElementTree

import pytest

import sempos
from helpers import SAMPLES, sample, write_lines

FILES = SAMPLES / "cs/careless.txt", "-r", SAMPLES / "cs/ref.txt", "-l", "cs"


def test_words_are_marked_without_colour(cli):
    out = cli("explain", *FILES, "--line", 1, "-m", "sempos").out
    assert (
        "reference:  [=Městská] [=rada] v [=úterý] [=schválila] [=nový] [-most] přes [=řeku]."
        in out
    )
    assert "[+bridž]" in out and "- · most  PAT n.denot" in out and "\x1b" not in out


def test_the_worst_lines_come_with_the_counts_behind_their_scores(cli):
    explanations = cli("explain", *FILES, "-m", "sempos", "--format", "json").json
    scores = sempos.score(sample("cs", "careless"), [sample("cs")], "cs").segments
    assert [e["score"] for e in explanations] == [scores[e["line"] - 1] for e in explanations]
    assert all(e["findings"] for e in explanations)
    for e in explanations:
        recalls = [
            row["matched"] / row["reference"] for row in e["counts"].values() if row["reference"]
        ]
        assert e["score"] == pytest.approx(100 * sum(recalls) / len(recalls))
        statuses = [node["status"] for node in e["reference"]["nodes"]]
        assert (
            statuses.count("matched")
            == len(e["matches"])
            == sum(row["matched"] for row in e["counts"].values())
        )


def test_the_tuned_score_splits_into_named_terms(cli):
    [e] = cli("explain", *FILES, "-m", "sempos-tuned", "--line", 4, "--format", "json").json
    assert e["terms"]["negation"] > 1 and e["score"] == pytest.approx(
        100 - sum(e["terms"].values())
    )


def test_the_best_reference_is_shown_and_a_blank_line_can_be_explained(cli, tmp_path):
    [e] = cli("explain", *FILES, "-r", FILES[0], "--line", 1, "--format", "json").json
    assert (e["reference_index"], e["score"]) == (1, 100)
    assert (
        "hypothesis: (blank)"
        in cli("explain", write_lines(tmp_path / "blank", [""] * 12), *FILES[1:]).out
    )


def test_bad_requests(cli):
    cli("explain", *FILES, "--line", 13).refuses("no line 13", "1 to 12")
    cli("explain", *FILES, "-m", "bleu").refuses("'bleu' matches no content words")


def test_trees_draw_themselves_for_jupyter():
    [segment] = sempos.annotate(["Pes <b> nespí. Kočka ano."], "cs")
    for tree in (segment, segment.sentences[0], sempos.to_networkx(segment)):
        texts = [element.text for element in ElementTree.fromstring(tree._repr_svg_()).iter()]
        assert {"pes", "#Neg", "RHEM"} <= set(texts)


def test_the_worst_line_is_the_one_with_most_harm_not_the_shortest(cli, tmp_path):
    long = "The council will not pay the 80 workers who built the new bridge over the river."
    reference = write_lines(tmp_path / "r", ["Thanks.", long])
    output = write_lines(
        tmp_path / "h", ["Thank you.", long.replace("not ", "").replace("80", "18")]
    )
    out = cli("explain", output, "-r", reference, "-l", "en", "--worst", 1).out
    assert "Line 2" in out and 'major number: "18" should be "80"' in out


def test_sempos_deep_explains_unless_told_otherwise_and_the_surest_finding_is_first(cli):
    explanations = cli("explain", *FILES, "--worst", 12, "--format", "json").json
    assert {e["metric"] for e in explanations} == {"sempos-deep"}
    reference = " ".join(sample("cs"))
    found = sempos.explain(" ".join(sample("cs", "careless")), [reference], "cs").findings
    assert len(found) > 2 and [f.confidence for f in found] == sorted(
        (f.confidence for f in found), reverse=True
    )
