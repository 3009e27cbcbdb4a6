"""Translations in the files that people have."""

import csv
import io
import json
import warnings
from contextlib import suppress
from xml.sax.saxutils import escape

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

import sempos
from helpers import SAMPLES, SHARED, require, run, sample, write_lines

SOURCE = ["A dog; a cat.", 'He said "no".', "Two\nlines & <more>."]
REF = ["Pes; kočka.", 'Řekl "ne", a šel.', "Dva\nřádky & <víc>."]
OUT = ["Pes a kočka.", 'Řekl "ano", a šel.', "Dva\nřádky."]
ROWS = [("id", "src", "ref", "mt"), *zip("abc", SOURCE, REF, OUT, strict=True)]
FLAT = [line.replace("\n", " ") for line in OUT]


def table(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def segments(lines):
    return "".join(f'<seg id="{i}">{escape(line)}</seg>\n' for i, line in enumerate(lines, 1))


def units(template):
    return "".join(
        template.format(i, escape(a), escape(b))
        for i, (a, b) in enumerate(zip(SOURCE, FLAT, strict=True))
    )


FILES = {
    "a.jsonl#mt": "".join(
        json.dumps(dict(zip(ROWS[0], row, strict=True))) + "\n" for row in ROWS[1:]
    ),
    "a.json#mt": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
    "a.csv#mt": table(),
    "a.csv#4": table(ROWS[1:]),
    "excel.csv#MT": "\ufeffVýsledky;;;\r\n;;;\r\n" + table(delimiter=";") + ";;;\r\n\r\n",
    "mac.tsv#1": "\r".join(FLAT),
    "a.tsv#mt": table(delimiter="\t"),
    "a.xml#good": f'<dataset><doc id="d"><src lang="en">{segments(SOURCE)}</src>'
    f'<ref lang="cs" translator="A">{segments(REF)}</ref>'
    f'<hyp lang="cs" system="good">{segments(FLAT)}</hyp>'
    f'<hyp lang="cs" system="same">{segments(REF)}</hyp></doc></dataset>',
    "a.sgm": f'<tstset trglang="cs"><DOC docid=d sysid="x">\n{segments(FLAT)}</DOC></tstset>',
    "a.xlf": '<xliff version="1.2"><file source-language="en" target-language="cs"><body>'
    + units('<trans-unit id="{}"><source>{}</source><target><x id="1"/>{}</target></trans-unit>')
    + '<trans-unit id="n" translate="no"><source>x</source></trans-unit></body></file></xliff>',
    "b.xliff#target": '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" trgLang="cs">'
    '<file id="f">'
    + units(
        '<unit id="{}"><segment><source>{}</source>'
        '<target><pc id="1">{}</pc></target></segment></unit>'
    )
    + "</file></xliff>",
    "a.tmx#cs": '<tmx><header srclang="en"/><body>'
    + units(
        '<tu tuid="{}"><tuv xml:lang="en"><seg>{}</seg></tuv>'
        '<tuv xml:lang="CS-CZ"><seg><ph>{{b}}</ph>{}</seg></tuv></tu>'
    )
    + "</body></tmx>",
}


def saved(folder, name, text=None):
    (folder / name.partition("#")[0]).write_bytes((FILES[name] if text is None else text).encode())
    return f"{folder / name}"


@pytest.mark.parametrize("as_windows", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_each_format_scores_as_its_text_in_a_plain_file(cli, tmp_path, name, as_windows):
    text = "\ufeff" + FILES[name].lstrip("\ufeff").replace("\r\n", "\n").replace("\n", "\r\n")
    path = saved(tmp_path, name, text if as_windows else None)
    assert [line.replace("\n", " ") for line in sempos.read_lines(path)] == FLAT
    reference = write_lines(tmp_path / "ref", [line.replace("\n", " ") for line in REF])
    options = "-r", reference, "-l", "cs", "-m", "sempos", "bleu", "-b", "-w", 6, "-q"
    assert (
        cli("score", path, *options).out
        == cli("score", write_lines(tmp_path / "plain", FLAT), *options).out
        != ""
    )


@pytest.mark.parametrize("name", FILES)
@given(
    start=st.floats(0, 1),
    size=st.integers(0, 900),
    junk=st.binary(max_size=3) | st.sampled_from([b'"', b"<", b"\r", b"{", b"\n"]),
)
def test_a_cut_or_damaged_file_is_read_or_refused(tmp_path, name, start, size, junk):
    data = FILES[name].encode()
    place = int(start * len(data))
    (tmp_path / name.partition("#")[0]).write_bytes(data[:place] + junk + data[place + size :])
    with suppress(sempos.SemposError), warnings.catch_warnings(action="ignore"):
        assert all(isinstance(line, str) for line in sempos.read_lines(tmp_path / name))


def test_segments_are_joined_by_id_and_results_show_it(cli, tmp_path):
    reference = saved(tmp_path, "a.csv#ref", table())
    command = "-r", reference, "-m", "chrf", "--segments", "--format", "json"
    [shuffled] = cli(
        "score", saved(tmp_path, "b.csv#mt", table([ROWS[i] for i in (0, 3, 1, 2)])), *command
    ).json
    assert shuffled["segments"] == sempos.score(OUT, [REF], metric="chrf").segments and shuffled[
        "ids"
    ] == ["a", "b", "c"]
    cli("score", saved(tmp_path, "b.csv#mt", table(ROWS[:3])), *command).refuses(
        "b.csv#mt lacks the id 'c'"
    )
    cli("score", saved(tmp_path, "b.csv#mt", table([*ROWS, ROWS[2]])), *command).refuses(
        "repeats the id 'b'"
    )


def test_one_wmt_file_scores_all_its_systems(cli, tmp_path):
    path = saved(tmp_path, "a.xml#good").partition("#")[0]
    good, same = cli(
        "score", path, "-l", "cs", "-m", "sempos-deep", "--segments", "--format", "json"
    ).json
    assert (good["system"], same["score"], same["documents"]) == (f"{path}#good", 100, ["d"] * 3)
    assert "source:yes" in good["signature"]
    cli("explain", path, "-l", "cs").refuses("several systems", "#good")
    with pytest.raises(sempos.SemposError, match="#source, #A, #good, #same"):
        list(sempos.read_lines(path))


def test_check_sees_a_lost_inline_code(cli, tmp_path):
    unit = '<trans-unit id="u7"><source>Press <g id="1">Save</g>.</source>'
    unit += "<target>Stiskněte Uložit.</target></trans-unit>"
    path = saved(
        tmp_path,
        "a.xlf",
        f'<xliff version="1.2"><file original="ui"><body>{unit}</body></file></xliff>',
    )
    [found] = cli("check", path, "-l", "cs", "--format", "json").json
    assert (found["kind"], found["id"], found["document"]) == ("markup", "u7", "ui")


def test_a_missing_or_misspelt_field_is_refused_with_the_likeliest(cli, tmp_path):
    path = saved(tmp_path, "a.jsonl#mt").partition("#")[0]
    cli("score", path, "-r", path, "-m", "bleu").refuses("a.jsonl#mt. Its fields are: #id, #src")
    cli("score", f"{path}#mtt", "-r", f"{path}#ref", "-m", "bleu").refuses("Did you mean #mt")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '<!DOCTYPE tmx [<!ENTITY e SYSTEM "secret.txt">]>'
            "<tmx><body><tu><tuv><seg>&e;</seg></tuv></tu></body></tmx>",
            "entit",
        ),
        ("<tmx>" + "<a>" * 200 + "</a>" * 200 + "</tmx>", "limit"),
    ],
)
def test_xml_expands_no_entity_and_has_a_limit_of_depth(tmp_path, text, message):
    (tmp_path / "secret.txt").write_text("secret")
    with pytest.raises(sempos.SemposError, match=message):
        list(sempos.read_lines(saved(tmp_path, "a.tmx", text)))


@pytest.mark.parametrize(
    ("options", "theirs"),
    [
        (["-m", "bleu"], sacrebleu.BLEU()),
        (
            ["-m", "bleu", "--tokenize", "intl", "--lowercase"],
            sacrebleu.BLEU(tokenize="intl", lowercase=True),
        ),
        (["-m", "bleu", "-tok", "char"], sacrebleu.BLEU(tokenize="char")),
        (["-m", "chrf++"], sacrebleu.CHRF(word_order=2)),
    ],
)
def test_sacrebleus_habits_give_its_scores(cli, options, theirs):
    expected = theirs.corpus_score(sample("cs", "reworded"), [sample("cs")]).score
    files = SAMPLES / "cs/ref.txt", "-i", SAMPLES / "cs/reworded.txt", "-l", "en-cs"
    assert cli("score", *files, *options, "-b", "-w", 4).out == f"{expected:.4f}\n"


@pytest.mark.parametrize("flag", [["-r"], []])
def test_the_hypothesis_may_come_on_a_pipe(flag):
    result = run(
        "score",
        *flag,
        SAMPLES / "cs/ref.txt",
        "-m",
        "chrf",
        "-b",
        input=(SAMPLES / "cs/careless.txt").read_bytes(),
    )
    assert float(result.stdout) == round(
        sacrebleu.corpus_chrf(sample("cs", "careless"), [sample("cs")]).score, 1
    )


@pytest.mark.filterwarnings("ignore::sempos.SemposWarning")
def test_real_files_give_their_units_and_first_text():
    require((index := SHARED / "cases/formats/index.tsv").exists(), "the folder of real files")
    with index.open(encoding="utf-8") as file:
        rows = [
            row
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if "fairseq" not in row["file"]
        ]
    for row in rows:
        field = {"tmx": row["lang"], "jsonl": "hypothesis"}.get(
            row["file"].rpartition(".")[2], "target"
        )
        lines = list(sempos.read_lines(f"{index.with_name(row['file'])}#{field}"))
        # As in sacreBLEU, the six segments of a test suite are left out.
        left_out = 6 * (row["file"] == "wmt22-en-cs.xml")
        assert len(lines) + left_out == int(row["units"])
        # A target's `order` may put another segment before it.
        assert row["first_target"].strip() in " ".join(lines[0].split())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        (
            "a.csv#1",
            "\ufeffŠtěká, má hlad.\r\nSpí, když prší.\r\n",
            ["Štěká, má hlad.", "Spí, když prší."],
        ),
        ("a.csv#mt", "mt\nŠtěká, má hlad.\nVáží 1,5 kg.\n", ["Štěká, má hlad.", "Váží 1,5 kg."]),
        ("a.csv#2", "Štěká, má hlad.;Vyje, má hlad.", ["Vyje, má hlad."]),
        ("a.csv#mt", "Výsledky\r\nmt\r\nPes.\r\n", ["Pes."]),
        ("a.csv#mt", "Výsledky, květen 2024\r\nmt,ref\r\nPes.,Kočka\r\n", ["Pes."]),
        ("a.csv#mt", "Projekt:;Alfa\r\n\r\nmt;ref\r\nPes.;Kočka\r\n", ["Pes."]),
        ("a.csv#mt", ",mt\n0,Pes\n1,Myš\n", ["Pes", "Myš"]),
        ("a.tsv#mt", 'id\tmt\n1\t"Pes\n2\tspí"\n3\tMyš\n', ['"Pes', 'spí"', "Myš"]),
        ("a.json#1", '["Pes", "Myš"]', ["Pes", "Myš"]),
        (
            "a.xlf",
            '<xliff><file><body><trans-unit id="1"><target>A<x id="1" ctype="lb"/>B<ph id="2">'
            '&lt;br/&gt;</ph>C<x id="3"/>D</target></trans-unit></body></file></xliff>',
            ["A B CD"],
        ),
    ],
)
def test_cells_are_whole_and_words_apart(tmp_path, name, content, lines):
    (tmp_path / name.partition("#")[0]).write_bytes(content.encode())
    assert list(sempos.read_lines(f"{tmp_path}/{name}")) == lines


def test_a_value_of_a_column_is_not_taken_for_its_name(tmp_path):
    write_lines(tmp_path / "a.csv", ["jazyk,text", "cs,Pes", "en,Dog"])
    with pytest.raises(sempos.SemposError, match="has no #cs"):
        list(sempos.read_lines(f"{tmp_path}/a.csv#cs"))


def test_a_short_row_gets_a_warning(tmp_path):
    write_lines(tmp_path / "a.csv", ["id,mt,ref", "1,Pes,Pes", "2,Kočka sp"])
    with pytest.warns(sempos.SemposWarning, match="line 3: this row has fewer"):
        list(sempos.read_lines(f"{tmp_path}/a.csv#mt"))


def test_a_translator_is_not_scored_against_themselves(cli, tmp_path):
    sides = "".join(
        f'<ref lang="cs" translator="{name}"><p>{segments(lines)}</p></ref>'
        for name, lines in (("A", FLAT), ("B", ["x", "y", "z"]))
    )
    document = f'<doc id="d"><src lang="en"><p>{segments(FLAT)}</p></src>{sides}</doc>'
    write_lines(path := tmp_path / "w.xml", [f"<dataset>{document}</dataset>"])
    assert float(cli("score", f"{path}#A", "-m", "chrf", "-b").out) < 10
    cli("score", path, "-m", "chrf").refuses("w.xml")


def test_systems_whose_ids_differ_in_order_get_a_warning(cli, tmp_path):
    rows = [json.dumps({"id": float(i), "mt": line}) for i, line in enumerate(FLAT)]
    for name, lines in (("a.jsonl", rows), ("b.jsonl", rows[::-1]), ("r.txt", FLAT)):
        write_lines(tmp_path / name, lines)
    systems = f"{tmp_path}/a.jsonl#mt", f"{tmp_path}/b.jsonl#mt"
    assert "another order" in cli("score", *systems, "-r", tmp_path / "r.txt", "-m", "chrf").err
