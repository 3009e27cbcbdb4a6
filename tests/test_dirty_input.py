import gzip
import lzma
import resource
import unicodedata
import warnings

import pytest

import sempos
from helpers import SAMPLES, run, sample, write_lines

REF = SAMPLES / "cs" / "ref.txt"
LINES = [
    'Řekl: "Šéf firmy žádá most - a hned..."',
    "She said: \"It's the firm's bridge - a well-known one...\"",
]
TEXT = "\n".join(LINES) + "\n"
SAME_AS_CLEAN = {
    "bom": "\ufeff" + TEXT,
    "crlf": TEXT.replace("\n", "\r\n"),
    "no last newline": TEXT.rstrip(),
    "trailing spaces": TEXT.replace("\n", " \t \n"),
    **{
        f"U+{ord(gap):04X} for a space": TEXT.replace(" ", gap)
        for gap in "\t\xa0\u202f\x85\u2028\f\r"
    },
    "nfd": unicodedata.normalize("NFD", TEXT),
    "invisible": TEXT.replace("i", "\xad\u200bi\u200e").replace("m", "\ufeff\x07m\ufe0f"),
    "compatibility": TEXT.replace("fi", "\ufb01").replace("m", "ｍ"),
    "typographic": TEXT.replace(': "', ": „")
    .replace('"', "“")
    .replace("'", "’")
    .replace(" - ", " – ")
    .replace("...", "…"),
    "windows controls": TEXT.replace("Š", "\x8a").replace("ž", "\x9e"),
    "entities": TEXT.replace('"', "&quot;").replace("'", "&apos;"),
}


def t_layers(path, analyser):
    with warnings.catch_warnings(action="ignore"):
        segments = sempos.annotate(sempos.read_lines(path), analyser[1], analyser=analyser[0])
    return [
        [(n.t_lemma, n.sempos, n.functor, n.parent) for s in segment.sentences for n in s.nodes]
        for segment in segments
    ]


@pytest.mark.parametrize("kind", SAME_AS_CLEAN)
def test_dirt_gives_the_t_layer_of_the_clean_file(any_analyser, tmp_path, kind):
    (dirty := tmp_path / "dirty").write_bytes(SAME_AS_CLEAN[kind].encode())
    assert t_layers(dirty, any_analyser) == t_layers(
        write_lines(tmp_path / "clean", LINES), any_analyser
    )


def score(cli, path, *options, reference=REF):
    return cli(
        "score", path, "-r", reference, "-l", "cs", "--format", "json", "--segments", *options
    )


def test_repairs_are_reported_once(cli, tmp_path):
    path = write_lines(
        tmp_path / "hyp", [line.replace("š", "\x9a").replace("ž", "\x9e") for line in sample("cs")]
    )
    result = score(cli, path, path, "-m", "sempos-tuned")
    assert result.json[0]["score"] == 100
    assert result.err.count("\n") == 1 and "hyp, line 3" in result.err and "repaired" in result.err
    assert score(cli, path, "-q").err == ""


@pytest.mark.parametrize(
    ("encoding", "line"), [("utf-16", 1), ("utf-16-le", 1), ("windows-1250", 2)]
)
def test_another_encoding_is_named_and_then_works(cli, tmp_path, encoding, line):
    lines = ["Pes honil inspektora.", *sample("cs")]
    reference = write_lines(tmp_path / "ref", lines)
    (path := tmp_path / "hyp").write_bytes("\r\n".join(lines).encode(encoding))
    score(cli, path, reference=reference).refuses(f"{path}, line {line}:", "--encoding")
    assert (
        score(cli, path, "--encoding", f"{path}={encoding}", reference=reference).json[0]["score"]
        == 100
    )
    assert score(cli, path, "--encoding", encoding, reference=path).json[0]["score"] == 100


def test_utf8_read_as_windows_1250_is_reported(cli, tmp_path):
    path = write_lines(tmp_path / "hyp", ["Děti zpívají krásné písně."] * 3)
    assert "FILE=NAME" in score(cli, path, "--encoding", "windows-1250", reference=path).err


@pytest.mark.parametrize("metric", ["sempos", "void-sons", "sempos-tuned"])
def test_blank_hypothesis_lines_score_0_and_nothing_shifts(cli, tmp_path, metric):
    lines = sample("cs")
    path = write_lines(tmp_path / "hyp", ["", *lines[1:5], " ", *lines[6:11], ""])
    assert score(cli, path, "-m", metric).json[0]["segments"] == [0, *[100] * 4, 0, *[100] * 5, 0]
    assert score(cli, write_lines(path, [""] * 12), "-m", metric).json[0]["score"] == 0


def test_an_extra_blank_line_is_refused_with_both_counts(cli, tmp_path):
    score(cli, write_lines(tmp_path / "hyp", [*sample("cs"), ""])).refuses(
        "hyp has 13 lines", "ref.txt has 12"
    )


def test_an_empty_file_and_a_blank_reference_are_refused(cli, tmp_path):
    score(cli, write_lines(tmp_path / "hyp", [])).refuses("hyp is empty")
    score(cli, REF, reference=write_lines(tmp_path / "ref", [""] * 12)).refuses(
        "every line is blank"
    )


@pytest.mark.parametrize("overlap", ["cap-macro", "cap-micro", "union"])
def test_a_reference_line_with_no_content_word(overlap):
    result = sempos.score(
        ["!", "Pes spí.", "", "Pes spí."],
        [["...", "...", "...", "Pes spí."]],
        "cs",
        overlap=overlap,
    )
    assert result.segments == [100, 0, 0, 100]


@pytest.mark.parametrize(("language", "other"), [("cs", "en"), ("en", "cs")])
def test_the_wrong_language_is_reported(cli, language, other):
    path = SAMPLES / language / "ref.txt"
    assert cli("annotate", path, "-l", language).err == ""
    assert f"Did you mean -l {language}?" in cli("annotate", path, "-l", other).err
    assert f"Did you mean -l {language}?" in cli("score", path, "-r", path, "-l", other).err


@pytest.mark.parametrize("kind", ["conllu", "jsonl", "factored"])
def test_annotated_input_passed_as_text_is_reported(cli, tmp_path, kind):
    cli("annotate", REF, "-l", "cs", "--to", kind, "-o", path := tmp_path / "out")
    assert f"Use --input {kind}" in score(cli, path, reference=path).err
    assert f"Use --input {kind}" in score(cli, path).err or kind != "conllu"


def test_an_endless_line_is_refused_under_a_memory_cap(tmp_path):
    with gzip.open(path := tmp_path / "huge.gz", "wb", 1) as file:
        file.write(b"Pes.\n")
    with path.open("ab") as file:
        file.write(gzip.compress(b"a" * 2**26) * 64)
    result = run(
        "annotate",
        path,
        "-l",
        "cs",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert result.returncode == 2 and b"line 2: longer than the limit of 100,000" in result.stderr


def test_the_limit_is_exactly_100000_characters(tmp_path):
    (path := tmp_path / "long").write_bytes(("\ufeff" + "ž" * 100_000 + "\r\n").encode())
    assert list(map(len, sempos.read_lines(path))) == [100_000]
    with pytest.raises(sempos.SemposError, match="line 1: longer"):
        list(sempos.read_lines(write_lines(path, ["ž" * 100_001])))


@pytest.mark.parametrize(("suffix", "compress"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_compressed_input_whole_and_cut_off(cli, tmp_path, suffix, compress):
    (path := tmp_path / f"hyp.{suffix}").write_bytes(compress(REF.read_bytes()))
    assert score(cli, path).json[0]["score"] == 100
    path.write_bytes(path.read_bytes()[:-30])
    score(cli, path).refuses(path, "damaged or cut off")
