"""Input that once gave a wrong result, did harm, or ended in a traceback."""

import gzip
import multiprocessing
import os
import subprocess
import sys
import unicodedata

import pytest

import sempos
from helpers import COMMAND, SAMPLES, many_lines, run, sample, ud, write_lines
from sempos.common.plain_text import visible_text
from sempos.weights.models import MODELS

REF = SAMPLES / "cs/ref.txt"


def conllu(path, *rows):
    return write_lines(
        path, [*(row if row[0] == "#" else row.replace(" ", "\t") for row in rows), ""]
    )


def test_conllu_needs_tags_and_warns_of_no_lemmas(cli, tmp_path):
    untagged, bare = (
        conllu(tmp_path / "a", "1 dog dog _ _ _ 0 root _ _"),
        conllu(tmp_path / "b", "1 dog _ NOUN _ _ 0 root _ _"),
    )
    cli("score", untagged, "-r", untagged, "--input", "conllu", "-l", "en").refuses("UPOS")
    assert "LEMMA is '_'" in cli("score", bare, "-r", bare, "--input", "conllu", "-l", "en").err


@pytest.mark.parametrize("stored", [False, True])
def test_decomposed_accents_in_trees_match_composed_ones(stored):
    composed, decomposed = (
        [ud(unicodedata.normalize(form, "kočka kočka NOUN 0 root"))] for form in ("NFC", "NFD")
    )
    if stored:
        decomposed = sempos.annotate(decomposed, "cs")
        decomposed[0].sentences[0].nodes[0].t_lemma = unicodedata.normalize("NFD", "kočka")
    assert sempos.score(decomposed, [composed], "cs").score == 100


def test_conllu_plus_is_read_by_its_header(tmp_path):
    path = conllu(
        tmp_path / "a.conllup",
        "# global.columns = ID LEMMA FORM UPOS HEAD DEPREL",
        "1 dog Dogs NOUN 0 root",
    )
    [word] = next(sempos.read_segments(path)).sentences[0].words
    assert (word.form, word.lemma, word.upos) == ("Dogs", "dog", "NOUN")


def test_a_users_own_functor_survives(cli, tmp_path):
    source = conllu(tmp_path / "a.conllu", "1 pes pes NOUN _ _ 0 root _ Functor=PAT")
    cli("annotate", source, "--input", "conllu", "-l", "cs", "-o", out := tmp_path / "b.conllu")
    [sentence] = next(sempos.read_segments(out)).sentences
    assert (sentence.words[0].misc, sentence.nodes[0].functor) == ("Functor=PAT", "DENOM")


@pytest.mark.parametrize(
    ("lines", "fragment"),
    [
        (["Do@@ gs bar@@ k ."], "BPE"),
        (["▁Do gs ▁bar k ."], "SentencePiece"),
        (["<pad> Dogs bark.</s>"], "special tokens"),
        (["\x1b[31mDogs\x1b[0m bark."], "ANSI"),
        (["Dogs bark ."] * 100, "tokenised"),
    ],
)
def test_text_that_is_not_yet_text_gets_a_warning(cli, tmp_path, lines, fragment):
    reference = write_lines(tmp_path / "r", ["Dogs bark."] * len(lines))
    result = cli("score", write_lines(tmp_path / "h", lines), "-r", reference, "-l", "en")
    assert result.status == 0 and fragment in result.err


@pytest.mark.parametrize(
    ("lines", "fragment"),
    [
        (['{"hypothesis": "Dogs bark."}'], "#hypothesis"),
        (["1\t-0.3\tDogs bark.", "2\t-0.1\tCats purr."], "#3"),
        (['<seg id="1">Dogs bark.</seg>'], ".sgm"),
        (["S-0\tPsi.", "H-0\t-0.1\tDogs.", "D-0\t-0.1\tDogs."], "grep ^D-"),
    ],
)
def test_a_file_that_is_plainly_no_text_is_refused(cli, tmp_path, lines, fragment):
    reference = write_lines(tmp_path / "r", ["Dogs bark."] * len(lines))
    cli("score", write_lines(tmp_path / "h", lines), "-r", reference, "-l", "en").refuses(fragment)


def test_czech_without_diacritics_gets_a_warning():
    bare = [
        unicodedata.normalize("NFD", line).encode("ascii", "ignore").decode()
        for line in sample("cs")
    ]
    with pytest.warns(sempos.SemposWarning, match="without diacritics"):
        sempos.score(bare, [sample("cs")], "cs")


@pytest.mark.parametrize("language", ["cs", "en"])
def test_emoji_count_and_stay_whole(language):
    assert sempos.sentence_score("😡", ["😍"], language) == 0
    family = "👨\u200d👩\u200d👧"
    assert [w.form for w in sempos.annotate([f"Ok {family}"], language)[0].sentences[0].words] == [
        "Ok",
        family,
    ]


def test_a_line_of_punctuation_survives_the_factored_format(cli, tmp_path):
    cli(
        "annotate",
        write_lines(tmp_path / "t", ["..."]),
        "-l",
        "en",
        "-o",
        out := tmp_path / "t.factored",
    )
    assert cli("score", out, "-r", out, "--input", "factored", "-b").out == "100.0\n"


def test_resampling_one_line_gets_a_warning(cli, tmp_path):
    a, b = write_lines(tmp_path / "a", ["Dogs bark."]), write_lines(tmp_path / "b", ["Cats bark."])
    assert (
        "too few lines"
        in cli("score", a, b, "-r", a, "-l", "en", "--paired-bs", "--confidence").err
    )


def test_misspelt_systems_and_long_spans_are_counted_and_named(cli, make_set):
    folder = make_set()
    write_lines(folder / "human.pairs.tsv", ["line\tbetter\tworse", "1\tsmae\tcut", "2\tsmae\tcut"])
    write_lines(folder / "metrics.sys.tsv", ["metric\tsystem\tscore", "M\tcutt\t1"])
    said = cli("correlate", folder, "-l", "cs", "-m", "bleu", "--resamples", 5).err
    assert "'smae' (2)" in said and "'cutt' (1)" in said
    errors = write_lines(
        folder / "e.tsv", ["system\tline\tstart\tend", "cut\t1\t0\t99", "cutt\t1\t0\t1"]
    )
    said = cli(
        "coverage", folder / "systems/cut.txt", "-r", REF, "-l", "cs", "--errors", errors
    ).err
    assert "'cutt' (1)" in said and "1 span(s) end past their line" in said


def test_a_model_of_the_other_language_is_refused(cli):
    cli("score", REF, "-r", REF, "-l", "cs", "-a", f"builtin:{MODELS / 'en'}").refuses(
        "is for English"
    )


@pytest.mark.parametrize("metric", ["sempos-tuned", "sempos-deep"])
def test_capitals_cost_little(metric):
    line = sample("en")[0].lower()
    assert 75 < sempos.sentence_score(line.upper(), [line], "en", metric) < 100


def test_nothing_is_written_to_a_fresh_home(tmp_path):
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    assert run("score", REF, "-r", REF, "-l", "cs", "--no-cache", env=environment).returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_standard_input_is_not_overwritten_and_a_mode_is_kept(tmp_path):
    path = write_lines(tmp_path / "g.txt", ["Pes spí."])
    with path.open() as file:
        assert run("annotate", "-", "-l", "cs", "-o", path, stdin=file).returncode == 2
    assert path.read_text(encoding="utf-8") == "Pes spí.\n"
    path.chmod(0o600)
    assert (
        run("annotate", REF, "-l", "cs", "-o", path).returncode == 0
        and path.stat().st_mode & 0o777 == 0o600
    )


def test_formulas_and_escape_codes_stay_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("=1+1", "a\x1b[2Jb"):
        write_lines(tmp_path / name, ["Dogs \x1b]0;x\x07 bark 5 times."])
    assert "\n'=1+1\t" in cli("score", "=1+1", "-r", "=1+1", "-l", "en", "--format", "tsv").out
    reference = write_lines(tmp_path / "r", ["Dogs bark 6 times."])
    for command in ("score", "explain", "check"):
        for name in ("a\x1b[2Jb", "no\x1b]0;file"):
            result = cli(command, name, "-r", reference, "-l", "en")
            assert not {"\x1b", "\x07"} & set(result.out + result.err)


def test_a_fork_during_analysis_works():
    script = """
import os, threading, sempos
sempos.annotate(["Pes spí."], "cs")
lines = [f"Pes spí {i} dní." for i in range(3000)]
(thread := threading.Thread(target=sempos.annotate, args=(lines, "cs"))).start()
if not (child := os.fork()):
    os._exit(len(sempos.annotate(["Kočka bdí."], "cs")) - 1)
thread.join()
raise SystemExit(os.waitpid(child, 0)[1])"""
    assert (
        subprocess.run([sys.executable, "-W", "ignore", "-c", script], timeout=120).returncode == 0
    )


def count_in_two_jobs(lines):
    return len(sempos.annotate(lines, "cs", jobs=2))


def test_jobs_work_inside_a_pools_worker():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(count_in_two_jobs, [many_lines(3)]) == [3]


def test_ter_refuses_a_very_long_line_and_accents_are_capped():
    with pytest.raises(sempos.SemposError, match="limit for ter is 1,000"):
        sempos.score(["a " * 5000], [["b"]], metric="ter")
    assert len(visible_text("a" + "\u0301" * 49990 + "\u0323" * 49990)) <= 31


def test_odd_paths_and_half_characters_are_refused(tmp_path):
    with REF.open() as file, pytest.raises(sempos.SemposError, match="path"):
        list(sempos.read_lines(file))
    with pytest.raises(sempos.SemposError, match="NUL"):
        list(sempos.read_segments("a\0b"))
    for name in ("a.jsonl", "a.conllu", "a.tsv"):
        try:
            sempos.write_segments(sempos.annotate(["Pes \ud800 spí."], "cs"), tmp_path / name)
        except sempos.SemposError as error:
            assert "surrogate" in str(error) and not (tmp_path / name).exists()
    assert sempos.sentence_score("Pes \ud800 spí.", ["Pes spí."], "cs", "sempos-deep") == 100


@pytest.mark.parametrize(("closing", "status"), [("<&-", 0), (">&-", 2), ("2>&-", 0)])
def test_closed_standard_streams(closing, status):
    command = [*COMMAND, "score", REF, "-r", REF, "-m", "bleu"]
    result = subprocess.run(["sh", "-c", f'"$@" {closing}', "sh", *command], capture_output=True)
    assert result.returncode == status and b"Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"a\n", mtime=0), "gzip"),
        (b"PAR1\x15\x04\xff", "Parquet"),
        (REF.read_bytes().replace(b"\n", b"\r"), "CR alone"),
    ],
)
def test_the_message_names_the_real_cause(cli, tmp_path, content, cause):
    (tmp_path / "h").write_bytes(content)
    cli("score", tmp_path / "h", "-r", REF, "-m", "bleu", "-q").refuses(cause)


def test_the_report_goes_to_standard_output(cli):
    assert cli("report", REF, "-r", REF, "-l", "cs", "-o", "-").out.startswith("<!DOCTYPE html>")


def test_mt_metrics_evals_newer_layout(cli, tmp_path):
    folder, pair = tmp_path / "wmt21.news", "en-cs_CZ"
    texts = {"a": sample("cs"), "b": sample("cs", "careless"), "unjudged": sample("cs", "reworded")}
    for name, lines in texts.items():
        write_lines(
            folder / f"system-outputs/{pair}/{name}.jsonl",
            [f'{{"hypothesis": "{line}"}}' for line in lines],
        )
    write_lines(folder / f"references/{pair}.refA.txt", sample("cs"))
    write_lines(folder / f"references/{pair}.refB.txt", sample("cs", "reworded"))
    write_lines(folder / f"human-scores/{pair}.wmt-raw.sys.score", ["a 2", "b 1"])
    [row] = cli(
        "correlate",
        folder,
        "-l",
        "cs",
        "-m",
        "chrf",
        "--write-scores",
        tmp_path / "out",
        "--format",
        "json",
    ).json
    written = (
        (tmp_path / f"out/wmt21.news/metric-scores/{pair}/chrf-refA.sys.score")
        .read_text()
        .split()[::2]
    )
    assert (row["set"], row["spearman"], written) == (
        f"wmt21.news.{pair}",
        1,
        ["a", "b", "unjudged", "refB"],
    )
