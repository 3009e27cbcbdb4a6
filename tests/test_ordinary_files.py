"""Ordinary tables and outputs get the right number, or a refusal that names the remedy."""

import bz2
import gzip
import json
import os
import unicodedata
from pathlib import PureWindowsPath

import pytest
import sacrebleu

import sempos
from helpers import SAMPLES, sample, write_lines
from sempos.weights.models import files_below

REFERENCE, CARELESS = sample("cs"), sample("cs", "careless")
CHRF = sacrebleu.corpus_chrf(CARELESS, [REFERENCE]).score


def chrf(cli, *arguments):
    return cli("score", *arguments, "-m", "chrf", "--format", "json").json[0]["score"]


def table(path, header, lines, order=list):
    rows = order([f"menu.item{i}\t{line}" for i, line in enumerate(lines)])
    return write_lines(path, [*header, *rows])


def records(path, lines, order=list):
    rows = [json.dumps({"id": f"s{i}", "text": line}) for i, line in enumerate(lines)]
    return write_lines(path, order(rows))


@pytest.mark.parametrize("name", ["mt.tsv", "mt.txt", "mt.jsonl"])
def test_a_table_with_no_field_is_refused_with_its_fields(cli, tmp_path, name):
    path = tmp_path / name
    records(path, CARELESS) if "json" in name else table(path, ["id\ttext"], CARELESS)
    cli("score", path, "-r", path, "-m", "chrf", "-q").refuses("#id, #text", f"{path}#0")
    assert chrf(cli, f"{path}#0", "-r", f"{path}#0") == 100


def test_a_noticed_header_is_left_out(cli, tmp_path):
    mt = table(tmp_path / "mt.tsv", ["id\ttranslation"], CARELESS)
    assert chrf(cli, f"{mt}#2", "-r", SAMPLES / "cs/ref.txt") == pytest.approx(CHRF)


@pytest.mark.parametrize("key", ["id", "key", "string_id", "String ID"])
def test_tables_are_joined_by_any_usual_id(cli, tmp_path, key):
    mt = table(tmp_path / "mt.tsv", [f"{key}\ttext"], CARELESS, reversed)
    reference = table(tmp_path / "ref.tsv", [f"{key}\ttext"], REFERENCE)
    assert chrf(cli, f"{mt}#text", "-r", f"{reference}#text") == pytest.approx(CHRF)


@pytest.mark.parametrize(("header", "text", "key"), [([], "2", "1"), (["label\tt"], "t", "label")])
def test_other_ids_in_another_order_must_be_named(cli, tmp_path, header, text, key):
    mt = table(tmp_path / "mt.tsv", header, CARELESS, reversed)
    reference = table(tmp_path / "ref.tsv", header, REFERENCE)
    files = f"{mt}#{text}", "-r", f"{reference}#{text}"
    cli("score", *files, "-m", "chrf").refuses(f"--id {key}")
    assert chrf(cli, *files, "--id", key) == pytest.approx(CHRF)


@pytest.mark.parametrize("stored", ["conllu", "jsonl"])
def test_ids_join_after_annotate_too(cli, tmp_path, stored):
    for name, order in (("mt", reversed), ("ref", list)):
        raw = records(tmp_path / f"raw-{name}.jsonl", REFERENCE, order)
        cli("annotate", f"{raw}#text", "-l", "cs", "-o", tmp_path / f"{name}.{stored}")
    files = tmp_path / f"mt.{stored}", "-r", tmp_path / f"ref.{stored}", "--input", stored
    assert cli("score", *files, "-b").out == "100.0\n"


@pytest.mark.parametrize("blank", ["a", "b", "c"])
def test_a_blank_document_survives_conllu(cli, tmp_path, blank):
    for name in "abc":
        write_lines(tmp_path / f"in/{name}.txt", ["", ""] if name == blank else ["Pes spí."])
    for name in ("out.conllu", "out.jsonl"):
        cli("annotate", tmp_path / "in", "-l", "cs", "-o", tmp_path / name)
    segments = list(sempos.read_segments(tmp_path / "out.conllu"))
    assert [segment.document for segment in segments if not segment.text] == [f"{blank}.txt"] * 2
    assert segments == list(sempos.read_segments(tmp_path / "out.jsonl"))


@pytest.mark.parametrize(("name", "mark"), [("cut.csv", ","), ("cut.tsv", "\t")])
def test_a_table_cut_inside_its_last_cell_is_refused(cli, tmp_path, name, mark):
    (path := tmp_path / name).write_text(f'id{mark}mt\n1{mark}"Ano, spí."\n2{mark}"Ne, nesp')
    cli("score", f"{path}#mt", "-r", f"{path}#mt", "-m", "chrf").refuses("line 3", "cut off")


def test_decomposed_accents_are_refused_only_where_they_would_cost(cli, tmp_path):
    path = write_lines(tmp_path / "nfd.txt", [unicodedata.normalize("NFD", x) for x in REFERENCE])
    files = path, "-r", SAMPLES / "cs/ref.txt", "-l", "cs"
    cli("score", *files, "-m", "chrf").refuses("NFD", path)
    scored = cli("score", *files, "-b")
    assert (scored.out, scored.err) == ("100.0\n", "")
    assert chrf(cli, path, "-r", path) == 100


def test_subtitles_of_another_name_are_refused(cli, tmp_path):
    cues = [f"{i}\n00:00:0{i},000 --> 00:00:0{i},900\n{REFERENCE[i]}\n" for i in range(1, 4)]
    path = write_lines(tmp_path / "film.txt", cues)
    cli("score", path, "-r", path, "-m", "chrf", "-q").refuses("subtitles")


def test_a_list_in_a_field_is_that_many_references(cli, tmp_path):
    second = [line if i % 2 else None for i, line in enumerate(sample("cs", "reworded"))]
    rows = [
        json.dumps({"mt": mt, "refs": list(filter(None, references))})
        for mt, *references in zip(CARELESS, REFERENCE, second, strict=True)
    ]
    path = write_lines(tmp_path / "set.jsonl", rows)
    scored = cli("score", f"{path}#mt", "-r", f"{path}#refs", "-m", "bleu", "--format", "json")
    wanted = sacrebleu.corpus_bleu(CARELESS, [REFERENCE, second]).score
    assert scored.json[0]["score"] == pytest.approx(wanted)


@pytest.mark.parametrize(("pair", "tokeniser"), [("en-de", "13a"), ("en-zh", "zh")])
def test_any_language_gets_sacrebleus_tokeniser(cli, tmp_path, pair, tokeniser):
    said, wanted = (
        "Der Hund schläft im Garten 狗在花园里睡觉。",
        "Der Hund schläft im Haus 狗在房子里睡觉。",
    )
    files = write_lines(tmp_path / "mt", [said]), "-r", write_lines(tmp_path / "ref", [wanted])
    [found] = cli("score", *files, "-l", pair, "-m", "bleu", "--format", "json").json
    theirs = sacrebleu.corpus_bleu([said], [[wanted]], tokenize=tokeniser)
    assert found["score"] == pytest.approx(theirs.score)
    cli("score", *files, "-l", pair).refuses("cs", "en")


def test_a_formula_is_safe_in_a_table_and_query_finds_it(cli, tmp_path):
    text = write_lines(tmp_path / "in.txt", ["Ask @john today."])
    assert "\t'@john\t" in cli("annotate", text, "-l", "en", "--to", "tsv").out
    cli("annotate", text, "-l", "en", "-o", corpus := tmp_path / "in.conllu")
    [hit] = cli("query", corpus, "--node", "form=@john", "--format", "json").json
    assert hit["form"] == "@john"


@pytest.mark.parametrize(
    ("name", "unpack", "start"),
    [
        ("t.svg", bytes, b"<svg"),
        ("T.JSONL", bytes, b"{"),
        ("OUT.GZ", gzip.decompress, b"# "),
        ("out.bz2", bz2.decompress, b"# "),
    ],
)
def test_an_output_is_what_its_name_says(cli, tmp_path, name, unpack, start):
    cli("annotate", SAMPLES / "cs/ref.txt", "-l", "cs", "-o", tmp_path / name)
    assert unpack((tmp_path / name).read_bytes()).startswith(start)


@pytest.mark.parametrize("name", ["out.zst", "out.conllu.zip", "out.png", "out.xlsx"])
def test_an_output_that_cannot_be_what_its_name_says_is_refused(cli, tmp_path, name):
    cli("annotate", SAMPLES / "cs/ref.txt", "-l", "cs", "-o", tmp_path / name).refuses(name)
    assert not list(tmp_path.iterdir())


def test_merged_treebanks_have_unique_sentence_ids(cli, tmp_path):
    rows = ["# sent_id = 1", "# text = Spí", "1\tSpí\tspát\tVERB\t_\t_\t0\troot\t_\t_", ""]
    files = [write_lines(tmp_path / name, rows) for name in ("a.conllu", "b.conllu")]
    merged = cli("annotate", *files, "--input", "conllu", "-l", "cs").out
    ids = [line for line in merged.splitlines() if line.startswith("# sent_id")]
    assert len(set(ids)) == len(ids) == 2


def test_a_treex_bundle_holds_only_its_zones(cli, tmp_path):
    from xml.etree import ElementTree

    write_lines(tmp_path / "in/a.txt", ["Pes spí."])
    root = ElementTree.fromstring(cli("annotate", tmp_path / "in", "-l", "cs", "--to", "treex").out)
    [bundle] = root.findall("{*}bundles/{*}LM")
    assert [child.tag.rpartition("}")[2] for child in bundle] == ["zones"]


@pytest.mark.parametrize("kind", ["jsonl", "conllu", "tsv", "vertical", "html", "svg", "factored"])
def test_no_terminal_control_is_written_raw(cli, tmp_path, kind):
    text = write_lines(tmp_path / "in.txt", ["Pes \x9b31m spí \x1b[0m."])
    written = cli("annotate", text, "-l", "cs", "--to", kind).out
    assert written and not {"\x9b", "\x1b"} & set(written)


@pytest.mark.skipif(os.name != "posix", reason="it reads POSIX permissions")
def test_the_cache_is_for_its_user_alone(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("SEMPOS_CACHE_DIR", str(folder := tmp_path / "cache"))
    text = write_lines(tmp_path / "in.txt", ["Tohle je tajná věta."])
    cli("score", text, "-r", text, "-l", "cs")
    paths = [folder, *folder.rglob("*")]
    assert len(paths) > 1 and not any(path.stat().st_mode & 0o077 for path in paths)


def test_a_models_files_are_hashed_in_one_order_on_any_system(tmp_path):
    names = ["B.bin", "a-b", "a.bin", "a/z", "c"]
    for name in names:
        write_lines(tmp_path / name, [name])
    found = [path.relative_to(tmp_path).as_posix() for path in files_below(tmp_path)]
    assert found == sorted(names, key=lambda name: name.split("/"))
    assert found != sorted(names, key=PureWindowsPath)


def test_a_source_in_another_order_never_reorders_a_system(cli, tmp_path):
    mt = table(tmp_path / "mt.tsv", ["id\ttext"], CARELESS)
    source = table(tmp_path / "src.tsv", ["id\ttext"], sample("en"), reversed)
    files = f"{mt}#text", "-r", SAMPLES / "cs/ref.txt", "-s", f"{source}#text"
    cli("score", *files, "-m", "chrf").refuses("another order", "no ids")


@pytest.mark.parametrize("key", ["id", "uid"])
def test_a_misspelt_id_field_is_refused(cli, tmp_path, key):
    mt = table(tmp_path / "mt.tsv", [f"{key}\ttext"], CARELESS)
    cli("score", f"{mt}#text", "-r", f"{mt}#text", "-m", "chrf", "--id", "udi").refuses(
        "'udi'", key
    )


def test_rows_numbered_from_0_and_from_1_are_in_one_order(cli, tmp_path):
    mt = write_lines(tmp_path / "mt.tsv", ["\tt", *(f"{i}\t{x}" for i, x in enumerate(CARELESS))])
    rows = [f"{i}\t{line}" for i, line in enumerate(REFERENCE, 1)]
    reference = write_lines(tmp_path / "ref.tsv", ["id\tt", *rows])
    assert chrf(cli, f"{mt}#t", "-r", f"{reference}#t") == pytest.approx(CHRF)


@pytest.mark.parametrize("name", ["one.csv", "one.tab", "one.ndjson"])
def test_quoted_texts_are_not_scored_with_their_quotes(cli, tmp_path, name):
    path = write_lines(tmp_path / name, [f'"{line}, ano"' for line in REFERENCE])
    reference = write_lines(tmp_path / "ref.txt", [f"{line}, ano" for line in REFERENCE])
    cli("score", path, "-r", reference, "-m", "chrf").refuses(f"{path}#1")
    assert chrf(cli, f"{path}#1", "-r", reference) == 100


def test_a_tsv_file_saved_with_semicolons_is_read(tmp_path):
    path = write_lines(tmp_path / "mt.tsv", ["id;text", "1;Ano, spí."])
    assert list(sempos.read_lines(f"{path}#text")) == ["Ano, spí."]
