import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import udapi

import sempos
from helpers import NINE, sample, write_lines

ODD = ["", 'Kdybychom  měli <a|b=c> & "100 %", _ naň ses # ptal.\u2028', "", " ", "Spí. Ano!", ""]
FOREIGN = """# newdoc id = d1
# sent_id = mine
# text = Don't go.
1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tDo\tdo\tAUX\tVB\tMood=Imp|VerbForm=Fin\t3\taux\t3:aux\t_
2\tn't\tnot\tPART\tRB\t_\t3\tadvmod\t3:advmod\t_
3\tgo\tgo\tVERB\tVB\tVerbForm=Inf\t0\troot\t0:root\tSpaceAfter=No|Gloss=walk
3.1\tthere\tthere\tADV\t_\t_\t_\t_\t3:advmod\t_
4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t3:punct\t_

"""


@pytest.fixture
def annotate(cli, tmp_path):
    def write(lines, to, language="cs", name="text"):
        result = cli(
            "annotate",
            write_lines(tmp_path / name, lines),
            "-l",
            language,
            "--to",
            to,
            "-o",
            out := tmp_path / f"{name}.{to}",
        )
        assert result.status == 0, result.err
        return out

    return write


@pytest.mark.parametrize("language", ["cs", "en"])
def test_conllu_is_valid_at_level_2_and_loads_in_udapi(annotate, language):
    path = annotate([*ODD, "They can't… „go“.", *sample(language)], "conllu", language)
    result = subprocess.run(
        [Path(sys.executable).with_name("udvalidate"), "--lang", language, "--level", "2", path],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    tree = list(udapi.Document(str(path)).trees)[-1]
    assert tree.text == sample(language)[-1] and tree.children[0].misc["Functor"] == "PRED"


@pytest.mark.parametrize("kind", ["conllu", "jsonl"])
def test_stored_annotation_scores_exactly_as_the_text_without_parsing(cli, annotate, kind):
    stored = [
        annotate([*ODD[::step], *sample("cs", name)], kind, name=name)
        for name, step in (("reworded", 1), ("ref", -1))
    ]
    options = [
        "-l",
        "cs",
        "--format",
        "json",
        "--segments",
        *(p for m in [*NINE, "sempos-tuned", "bleu", "chrf"] for p in ("-m", m)),
    ]
    raw = cli("score", stored[0].with_suffix(""), "-r", stored[1].with_suffix(""), *options).json
    again = cli(
        "score",
        stored[0],
        "-r",
        stored[1],
        "--input",
        kind,
        "-a",
        "udpipe:missing.udpipe",
        *options,
    ).json
    assert [r | {"system": ""} for r in again] == [r | {"system": ""} for r in raw]


def test_jsonl_has_a_record_for_every_line_with_prague_tokens(annotate):
    records = list(map(json.loads, annotate(ODD, "jsonl").read_text(encoding="utf-8").splitlines()))
    assert [record["text"] for record in records] == ODD
    assert records[1]["tokens"][0]["form"] == "Kdybychom" and records[0]["nodes"] == []
    last = records[4]["nodes"][-1]
    assert (records[4]["tokens"][last["lex"]]["form"], last["parent"], last["sentence"]) == (
        "Ano",
        None,
        1,
    )


def test_foreign_conllu_keeps_its_columns_and_comments(cli, tmp_path):
    (path := tmp_path / "gold").write_text(FOREIGN)
    out = cli("annotate", path, "-l", "en", "--input", "conllu").out
    ours = [line for line in out.split("\n") if not line.startswith(("# sempos_", "# global.E"))]
    assert [line.split("\t")[:9] for line in ours] == [
        line.split("\t")[:9] for line in FOREIGN.split("\n")
    ]
    assert (
        "\tSpaceAfter=No|Gloss=walk|TNode=3|TLemma=go|Sempos=v|Functor=PRED|TParent=0|TAux=1|TGram="
        in out
    )
    path.write_text(out)
    assert cli("annotate", path, "-l", "en", "--input", "conllu").out == out


def test_factored_has_two_factors_whatever_the_lemma(cli, tmp_path):
    (path := tmp_path / "gold").write_text("1\tx\tA|b c\tNOUN\t_\t_\t0\troot\t_\t_\n\n")
    assert (
        cli(
            "annotate",
            path,
            "-l",
            "en",
            "--input",
            "conllu",
            "--to",
            "factored",
            "--classes",
            "fine",
        ).out
        == "a&#124;b_c|n.denot\n"
    )


def test_factored_output_scores_as_the_text(cli, annotate):
    files = [
        annotate(["", *sample("cs", name)], "factored", name=name) for name in ("reworded", "ref")
    ]
    expected = sempos.score(sample("cs", "reworded"), [sample("cs")], "cs").score
    assert (
        cli("score", files[0], "-r", files[1], "--input", "factored", "--format", "json").json[0][
            "score"
        ]
        == expected
    )


def test_treex_uses_only_the_schemas_members_and_its_links_hold(annotate):
    root = ElementTree.parse(annotate([*ODD, *sample("cs")], "treex")).getroot()
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://ufal.mff.cuni.cz/pdt/pml/}")
    members = {
        "a_tree": {"form", "lemma", "tag", "no_space_after", "ord", "conll", "children"},
        "t_tree": {
            "a",
            "nodetype",
            "is_generated",
            "t_lemma",
            "functor",
            "is_member",
            "val_frame.rf",
            "coref_text.rf",
            "coref_gram.rf",
            "gram",
            "wild_dump",
            "ord",
            "children",
        },
    }
    for tree, allowed in members.items():
        assert {
            child.tag for node in root.iterfind(f".//{tree}//children/LM") for child in node
        } <= allowed
    assert {child.tag for gram in root.iter("gram") for child in gram} <= {
        "sempos",
        "aspect",
        "gender",
        "number",
        "degcmp",
        "verbmod",
        "deontmod",
        "tense",
        "person",
        "negation",
    }
    ids = [element.get("id") for element in root.iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids)) and {
        e.text for e in [*root.iter("lex.rf"), *root.iterfind(".//aux.rf/LM")]
    } <= set(ids)
    assert (
        "<a|b=c> &" in next(root.iter("sentence")).text
        and root.find("head/schema").get("href") == "treex_schema.xml"
    )


@pytest.mark.parametrize(("kind", "separator"), [("conllu", "\n\n"), ("jsonl", "\n")])
def test_a_lost_line_is_reported_but_joined_files_are_not(cli, annotate, kind, separator):
    whole = (path := annotate(["", "Pes", "Most", "", "Kočka"], kind)).read_text()
    command = "annotate", path, "--input", kind, "--to", "factored", "-l"
    path.write_text(whole * 2)
    assert cli(*command, "cs").err == ""
    cli(*command, "en").refuses("annotated as 'cs'")
    path.write_text(separator.join(part for part in whole.split(separator) if "Most" not in part))
    assert "may not match" in cli(*command, "cs").err


def test_the_extension_names_the_format(cli, tmp_path):
    cli(
        "annotate",
        write_lines(tmp_path / "in", ["Pes"]),
        "-l",
        "cs",
        "-o",
        tmp_path / "out.jsonl.gz",
    )
    assert next(sempos.read_lines(tmp_path / "out.jsonl.gz#0")).startswith('{"id":"1"')
    assert [segment.text for segment in sempos.read_segments(tmp_path / "out.jsonl.gz")] == ["Pes"]


def test_blank_input_is_refused_for_conllu_and_leaves_no_file(cli, tmp_path):
    cli(
        "annotate", write_lines(tmp_path / "in", ["", " "]), "-l", "cs", "-o", tmp_path / "out"
    ).refuses("blank", "jsonl")
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@pytest.mark.parametrize(
    ("old", "new", "fragments"),
    [
        ("\t0\troot", "\t1\troot", ["line 5", "cycle"]),
        ("\t3\tpunct", "\t9\tpunct", ["line 9", "head 9"]),
        ("\t3\tpunct", "\t_\tpunct", ["line 9", "head"]),
        ("4\t.", "6\t.", ["line 9", "expected word 4"]),
        ("1-2", "1-7", ["line 5", "range"]),
        ("\t3:punct\t_\n\n", "", ["line 9", "10 columns"]),
        ("4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t3:punct\t_\n\n", "", ["line 7", "cut off"]),
    ],
)
def test_damaged_conllu_is_refused_by_line(cli, tmp_path, old, new, fragments):
    (path := tmp_path / "bad").write_text(FOREIGN.replace(old, new))
    cli("annotate", path, "-l", "en", "--input", "conllu").refuses(path, *fragments)


def test_conllu_as_editors_save_it_reads_the_same(tmp_path):
    (clean := tmp_path / "clean").write_text(FOREIGN * 2)
    (saved := tmp_path / "saved").write_bytes(
        ("\ufeff\n" + FOREIGN + " \n" + FOREIGN.strip()).replace("\n", " \r\n").encode()
    )
    assert list(sempos.read_segments(saved)) == list(sempos.read_segments(clean))


@pytest.mark.parametrize("kind", ["conllu", "jsonl"])
def test_our_own_files_are_refused_wherever_they_are_cut(annotate, kind):
    whole = (
        (path := annotate(["Spí. Pes ne."], kind))
        .read_bytes()
        .rstrip(b"\n" if kind == "jsonl" else b"")
    )
    for size in range(1, len(whole), 7):
        path.write_bytes(whole[:size])
        with pytest.raises(sempos.SemposError, match="line"):
            list(sempos.read_segments(path, kind))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"parent":null', '"parent":0', "cycle"),
        ('"parent":null', '"parent":-1', "does not exist"),
        ('"lex":0', '"lex":7', "does not exist"),
        ('"head":0', '"head":5', "head 5"),
        ('"nodes"', '"knots"', "nodes"),
        ('"sempos_format":4', '"sempos_format":5', "Upgrade"),
    ],
)
def test_damaged_jsonl_is_refused_by_line(cli, annotate, old, new, message):
    first, second = (path := annotate(["Most", "Pes"], "jsonl")).read_text().splitlines()
    write_lines(path, [first, second.replace(old, new)])
    cli("score", path, "-r", path, "--input", "jsonl").refuses("line 2", message)


@pytest.mark.parametrize("kind", ["conllu", "jsonl"])
def test_files_of_format_1_open_whole(kind, tmp_path):
    stored = Path(__file__).parent / "data" / f"format-1.{kind}"
    segments = list(sempos.read_segments(stored, kind))
    assert [segment.text for segment in segments] == [
        "",
        "Pes  nespí, aby hlídal. Máme 5 % | 6 %.",
        "",
    ]
    first = segments[1].sentences[0]
    assert [(n.t_lemma, n.functor, n.parent, n.lex, n.aux) for n in first.nodes] == [
        ("pes", "ACT", 2, 0, ()),
        ("#Neg", "RHEM", 2, None, ()),
        ("spát", "PRED", None, 1, ()),
        ("#PersPron", "ACT", 4, None, ()),
        ("hlídat", "AIM", 2, 5, (3, 4)),
    ]
    assert first.nodes[2].gram["negation"] == "neg1" and first.multiwords[0].form == "aby"
    assert segments == list(sempos.read_segments(stored.with_suffix(".jsonl"), "jsonl"))


def test_json_lines_spell_out_what_would_command_a_terminal(cli, tmp_path):
    line = "Pes\x9b31m \u202espí."
    path = write_lines(tmp_path / "odd.txt", [line])
    result = cli("annotate", path, "-l", "cs", "--to", "jsonl")
    assert not {"\x9b", "\u202e"} & set(result.out) and result.json["text"] == line
