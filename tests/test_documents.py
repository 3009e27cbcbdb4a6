"""Documents whose lines do not match."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import sample, write_lines
from sempos.comparison.cutting import Worded, cut_alike, passage_starts


def paragraphs(lines):
    return [" ".join(lines[:4]), "", " ".join(lines[4:8]), "", " ".join(lines[8:])]


def wrapped(lines, width=50):
    return textwrap.wrap(" ".join(lines), width)


@pytest.fixture
def reference(tmp_path):
    return write_lines(tmp_path / "ref.txt", paragraphs(sample("cs")))


def test_a_mismatch_in_lines_suggests_the_unit(cli, tmp_path, reference):
    output = write_lines(tmp_path / "out.txt", wrapped(sample("cs")))
    cli("score", output, "-r", reference, "-l", "cs").refuses("--unit document")


def test_line_breaks_do_not_move_a_score(cli, tmp_path, reference):
    lines = sample("cs", "reworded")
    layouts = paragraphs(lines), wrapped(lines), [" ".join(lines)], lines
    files = [write_lines(tmp_path / f"{i}.txt", layout) for i, layout in enumerate(layouts)]
    options = "-r", reference, "-l", "cs", "-m", "chrf", "--segments", "--format", "json"
    by_line = cli("score", files[0], *options).json[0]
    for row in cli("score", *files, *options, "--unit", "paragraph").json:
        assert row["score"] == by_line["score"] and row["segments"] == by_line["segments"][::2]
        assert (
            row["ids"] == [f"{reference}:{line}" for line in (1, 3, 5)]
            and "unit:paragraph" in row["signature"]
        )


@pytest.mark.parametrize("option", ["-r", "-s"])
def test_a_finding_points_into_the_users_file(cli, tmp_path, option):
    anchor = paragraphs(sample("cs" if option == "-r" else "en"))
    lines = wrapped([line.replace("450", "950") for line in sample("cs")], 40)
    output = write_lines(tmp_path / "out.txt", lines)
    arguments = (
        output,
        option,
        write_lines(tmp_path / "anchor.txt", anchor),
        "-l",
        "cs",
        "--unit",
        "document",
    )
    [found] = [
        f for f in cli("check", *arguments, "--format", "json").json if f["severity"] == "major"
    ]
    assert lines[found["line"] - 1][found["start"] :].startswith("950") and found["line"] > 1
    side = "reference" if option == "-r" else "source"
    assert anchor[found[f"{side}_line"] - 1][found[f"{side}_start"] :].startswith("450")
    assert (
        f"{output}:{found['line']}:{found['start'] + 1}: major number"
        in cli("check", *arguments).out
    )
    assert "950" in cli("explain", *arguments, "--line", found["line"]).out


def test_a_lost_paragraph_is_found_and_shifts_nothing(cli, tmp_path, reference):
    output = write_lines(tmp_path / "out.txt", wrapped(sample("cs")[:4] + sample("cs")[8:]))
    arguments = output, "-r", reference, "-l", "cs", "--unit", "paragraph", "--format", "json"
    assert cli("score", *arguments, "--segments").json[0]["segments"] == [100, 0, 100]
    assert [(f["kind"], f["reference_line"]) for f in cli("check", *arguments).json] == [
        ("omission", 3)
    ]


def test_folders_are_matched_by_their_files_names(cli, tmp_path):
    for name, part in (("a.txt", slice(6)), ("more/b.txt", slice(6, 12))):
        write_lines(tmp_path / "ref" / name, sample("cs")[part])
        write_lines(
            tmp_path / "out" / name,
            wrapped(sample("cs", "ref" if name == "a.txt" else "careless")[part]),
        )
    (tmp_path / "out/.DS_Store").write_bytes(b"\0\1")
    arguments = tmp_path / "out", "-r", tmp_path / "ref", "-l", "cs", "--unit", "document"
    [row] = cli("score", *arguments, "--segments", "--format", "json").json
    assert row["ids"] == ["a.txt", "more/b.txt"] and row["segments"][0] == 100 > row["segments"][1]
    assert {f["system"] for f in cli("check", *arguments, "--format", "json").json} == {
        str(tmp_path / "out/more/b.txt")
    }
    assert cli("report", *arguments, "-o", tmp_path / "report.html").status == 0
    (tmp_path / "out/a.txt").unlink()
    cli("score", *arguments).refuses("lacks the file a.txt")


def test_a_sentence_that_joins_two_paragraphs_is_cut_between_them():
    anchor, text = (
        "The bridge closes on Monday.\n\nBuses take the old road.",
        "The bridge closes on Monday, and buses take the old road.",
    )
    [_, cut] = cut_alike(Worded.of(text), Worded.of(anchor), passage_starts(anchor))
    assert text[:cut].startswith("The bridge closes on Monday,") and "buses" in text[cut:]


TEXTS = st.lists(
    st.sampled_from(
        ["Pes spí. ", "Kočka loví", "\n", "\n\n", " ", "„A“ ", "好。", "... ", "x" * 900]
    ),
    max_size=14,
).map("".join)


@given(TEXTS, TEXTS)
def test_any_two_texts_are_cut_into_as_many_passages(text, anchor):
    starts = passage_starts(anchor)
    cuts = cut_alike(Worded.of(text), Worded.of(anchor), starts)
    assert (
        len(cuts) == len(starts) and cuts == sorted(cuts) and cuts[0] == 0 <= cuts[-1] <= len(text)
    )


def test_an_empty_file_is_no_document(cli, tmp_path):
    empty, source = write_lines(tmp_path / "empty", []), write_lines(tmp_path / "s", sample("en"))
    cli("score", empty, "-s", source, "-l", "en-cs", "--unit", "document").refuses("is empty")


def test_a_baseline_may_be_indented_otherwise(cli, tmp_path):
    source = write_lines(tmp_path / "s", ["The construction will cost 450 million crowns."])
    old, new = (
        write_lines(tmp_path / str(n), ["Stavba bude stát 540", " " * n + "milionů korun."])
        for n in (0, 2)
    )
    arguments = new, "-s", source, "-l", "en-cs", "--unit", "paragraph", "--fail-on", "major"
    assert [cli("check", *arguments, *more).status for more in ([], ["--baseline", old])] == [1, 0]
