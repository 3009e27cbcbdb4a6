"""Corpora of documents, their tables, and queries over them."""

import csv
import io
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import sempos
from helpers import many_lines, sample, write_lines

STORY = [
    "Ministr řekl novinářům pravdu. Ministr a prezident řekli, že prší.",
    "Matka nedala synovi peníze. Kniha leží na stole. Jdeme na poštu.",
]


@pytest.fixture
def folder(tmp_path):
    wrapped = "\n\n".join(textwrap.fill(paragraph, 30) for paragraph in STORY)
    write_lines(tmp_path / "texts/b c.txt", [wrapped])
    write_lines(
        tmp_path / "texts/a/news.txt",
        [textwrap.fill(" ".join(sample("cs")), 40).replace("\n", "\r\n")],
    )
    write_lines(tmp_path / "texts/.hidden", ["x"])
    return tmp_path / "texts"


@pytest.fixture(params=["conllu", "jsonl"])
def corpus(cli, folder, request):
    path = folder.with_name(f"corpus.{request.param}")
    assert cli("annotate", folder, "--unit", "paragraph", "-l", "cs", "-o", path).status == 0
    return path


def test_a_folder_becomes_documents_of_paragraphs(corpus):
    segments = list(sempos.read_segments(corpus))
    assert [(s.document, s.id) for s in segments] == [
        ("a/news.txt", "a/news.txt-p1"),
        ("b c.txt", "b c.txt-p1"),
        ("b c.txt", "b c.txt-p2"),
    ]
    assert [s.text for s in segments] == [" ".join(sample("cs")), *STORY]
    sempos.write_segments(segments, copy := corpus.with_stem("copy"))
    assert copy.read_bytes() == corpus.read_bytes()


def test_the_validator_and_udapi_accept_the_documents(cli, folder):
    from udapi.core.document import Document

    cli(
        "annotate",
        folder,
        "--unit",
        "paragraph",
        "-l",
        "cs",
        "-o",
        path := folder.with_name("c.conllu"),
    )
    validator = [Path(sys.executable).with_name("udvalidate"), "--lang", "cs", "--level", "2", path]
    assert subprocess.run(validator, capture_output=True).returncode == 0
    assert [tree.newdoc for tree in Document(str(path)).trees if tree.newdoc] == [
        "a/news.txt",
        "b c.txt",
    ]


def test_given_tokens_are_kept_by_every_analyser(cli, any_analyser, tmp_path):
    analyser, language = any_analyser
    tokens = ["New-York", ",", "do", "n't", "3.5%", "a.b.", "!"]
    path = write_lines(tmp_path / "t", [" ".join(tokens)])
    cli(
        "annotate",
        path,
        "--tokenised",
        "-l",
        language,
        "-a",
        analyser,
        "-o",
        out := tmp_path / "o.conllu",
    )
    assert [
        form for s in next(sempos.read_segments(out)).sentences for form, _, _ in s.tokens()
    ] == tokens


def test_a_field_keeps_its_records_ids(cli, tmp_path):
    path = write_lines(tmp_path / "t.jsonl", ['{"id": "x7", "doc_id": "d", "mt": "Pes spí."}'])
    cli("annotate", f"{path}#mt", "-l", "cs", "-o", out := tmp_path / "o.conllu")
    assert [(s.document, s.id) for s in sempos.read_segments(out)] == [("d", "x7")]


def test_an_unreadable_file_stops_the_run_until_it_is_mended(cli, tmp_path):
    write_lines(tmp_path / "in/1.txt", many_lines(2600))
    (bad := tmp_path / "in/2.txt").write_bytes(b"Ko\xe8ka sp\xed.\n")
    command = "annotate", tmp_path / "in", "-l", "cs", "-j", 1, "-o", tmp_path / "o.factored"
    cli(*command).refuses("2.txt")
    assert (tmp_path / "o.factored.part").stat().st_size > 0
    write_lines(bad, ["Kočka spí."])
    assert cli(*command, "--resume").status == 0
    assert (tmp_path / "o.factored").read_text(encoding="utf-8") == cli(
        *command[:-2], "--to", "factored"
    ).out


def test_the_table_and_the_vertical_file(cli, folder):
    command = "annotate", folder / "b c.txt", "--unit", "paragraph", "-l", "cs", "--to"
    rows = list(csv.DictReader(io.StringIO(cli(*command, "tsv").out), delimiter="\t"))
    names = "document", "line", "form", "t_lemma", "sempos", "functor", "parent_t_lemma"
    assert [rows[0][name] for name in names] == [
        "b c.txt",
        "1",
        "Ministr",
        "ministr",
        "n.denot",
        "ACT",
        "říci",
    ]
    lines = cli(*command, "vertical").out.splitlines()
    assert lines[0] == '<doc id="b c.txt">' and lines[3].split("\t")[:3] == [
        "Ministr",
        "ministr",
        "NNMS1-----A----",
    ]
    assert lines.count("</s>") == 5 and lines[-3:] == ["</s>", "</p>", "</doc>"]


def test_three_questions(cli, corpus):
    def ask(*options):
        return cli("query", corpus, *options, "--format", "json").json

    speakers = ask(
        "--node", "functor=ACT sempos=n.denot*", "--parent", "t_lemma=říci", "--count", "t_lemma"
    )
    assert (
        speakers[0] == {"t_lemma": "ministr", "count": 2}
        and {"t_lemma": "prezident", "count": 1} in speakers
    )
    [hit] = ask("--node", "sempos=v negation=neg1", "--child", "functor=ADDR")
    assert [hit[key] for key in ("document", "line", "left", "hit", "right")] == [
        "b c.txt",
        2,
        "Matka ",
        "nedala",
        " synovi peníze.",
    ]
    assert {"LOC", "DIR3"} <= {
        row["functor"] for row in ask("--node", "preposition=na", "--count", "functor")
    }
    assert "Matka [nedala] synovi" in cli("query", corpus, "--node", "form=nedala|xyz").out
    assert ask("--node", "t_lemma=xyz") == []


def test_each_child_condition_needs_a_child_of_its_own(corpus):
    assert [
        hit["form"] for hit in sempos.query(corpus, "t_lemma=říci", children=["functor=ACT"] * 2)
    ] == ["řekli"]
    assert sempos.query([corpus], "t_lemma=ř*i line!=2", count="document") == [
        {"document": "b c.txt", "count": 2},
        {"document": "a/news.txt", "count": 1},
    ]


def test_bad_queries_and_corpora_are_refused(cli, corpus):
    cli("query", corpus, "--node", "functer=ACT").refuses("Did you mean 'functor'", "t_lemma")
    cli("query", corpus, "--node", "functor=act").refuses("Did you mean 'ACT'", "ADDR")
    cli("query", corpus, "--node", "ACT").refuses("FIELD=VALUE")
    cli("query", corpus, "--node", "sempos=v", "--count", "lema").refuses("'lemma'")
    corpus.write_bytes(corpus.read_bytes()[:-40])
    cli("query", corpus, "--node", "t_lemma=xyz", "--count", "form").refuses("cut off")


def test_output_inside_the_folder_replaces_only_an_earlier_corpus(cli, folder):
    cli("annotate", folder, "-l", "cs", "-o", folder / "b c.txt").refuses("would be overwritten")
    written = []
    for _ in range(2):
        assert cli("annotate", folder, "-l", "cs", "-o", folder / "all.conllu").status == 0
        written.append((folder / "all.conllu").read_bytes())
    assert written[0] == written[1]


def test_files_whose_names_differ_only_in_spaces_stay_apart(cli, folder):
    write_lines(folder / "b  c.txt", ["Pes spí."])
    assert cli("annotate", folder, "-l", "cs").out.count("# newdoc id") == 3


def test_repeated_conditions_all_hold(cli, corpus):
    conditions = "--node", "t_lemma=ministr|pravda", "--node", "functor!=ACT"
    found = cli("query", corpus, *conditions, "--count", "t_lemma").out
    assert "pravda" in found and "ministr" not in found


@pytest.mark.parametrize("condition", ["deprel=nsbj", "line=abc", "form==pes", "form=a,upos=X"])
def test_a_condition_that_nothing_can_meet_is_refused(corpus, condition):
    with pytest.raises(sempos.SemposError):
        sempos.query(corpus, condition)
