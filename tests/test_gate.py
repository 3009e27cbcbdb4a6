"""What a CI job asks: is the new system worse, and what did it break?"""

import os
import random
import re
import signal
import subprocess
import time

import psutil
import pytest

from helpers import COMMAND, ROOT, SAMPLES, many_lines, run, sample, write_lines
from sempos.runner.workers import quota_of

REFERENCE = "-r", SAMPLES / "cs/ref.txt", "-l", "cs"
CARELESS = SAMPLES / "cs/careless.txt"


@pytest.mark.parametrize("metric", ["chrf", "ter"])
def test_only_a_significantly_worse_system_fails(cli, tmp_path, metric):
    lines = many_lines(40)
    reference, good = (write_lines(tmp_path / name, lines) for name in ("reference", "good"))
    bad = write_lines(tmp_path / "bad", [line[:20] for line in lines])
    slip = write_lines(tmp_path / "slip", [lines[0][:20], *lines[1:]])
    worse, better, unclear = (
        cli("score", *files, "-r", reference, "-m", metric, "--fail-if-worse")
        for files in ((good, slip, bad), (bad, good), (good, slip))
    )
    assert (worse.status, better.status, unclear.status) == (1, 0, 0)
    assert f"{good} is better than {bad} by" in worse.err and "could be chance" in unclear.err
    cli("score", good, "-r", reference, "-m", metric, "--fail-if-worse").refuses("two systems")


def test_a_baseline_hides_only_its_own_findings(cli, tmp_path):
    old = sample("cs", "careless")
    new = [*old[:1], old[1].replace("tři roky", "osm let"), *old[2:]]
    assert new != old
    arguments = *REFERENCE, "--baseline", CARELESS, "--fail-on", "major"
    assert cli("check", CARELESS, *arguments).status == 0
    result = cli("check", write_lines(tmp_path / "new", new), *arguments)
    assert result.status == 1 and "osm" in result.out and "540" in result.out
    assert all(f"{tmp_path}/new:2:" in line for line in result.out.splitlines())
    cli(
        "check", CARELESS, *REFERENCE, "--baseline", write_lines(tmp_path / "short", old[1:])
    ).refuses("11 lines")


def test_a_baseline_catalogue_may_have_other_messages(cli, tmp_path):
    def catalogue(name, *pairs):
        return write_lines(tmp_path / name, [f'msgid "{a}"\nmsgstr "{b}"\n' for a, b in pairs])

    known, new = ("Hello, %s", "Ahoj"), ("Delete %d files", "Smazat soubory")
    files = catalogue("new.po", new, known), "--baseline", catalogue("old.po", known)
    assert [f["id"] for f in cli("check", *files, "-l", "cs", "--format", "json").json] == [new[0]]


def test_dismissed_findings_are_known_by_their_text(cli, tmp_path):
    header, first, *rest = cli("check", CARELESS, *REFERENCE, "--format", "tsv").out.splitlines()
    assert sample("cs", "careless")[int(first.split("\t")[1]) - 1] in first
    table = write_lines(tmp_path / "known.tsv", [header, *rest])
    moved = [
        write_lines(tmp_path / name, ["Ahoj.", *sample("cs", name)]) for name in ("careless", "ref")
    ]
    [left] = cli(
        "check", moved[0], "-r", moved[1], "-l", "cs", "--dismissed", table, "--format", "json"
    ).json
    assert left["line"] == int(first.split("\t")[1]) + 1
    cli("check", CARELESS, *REFERENCE, "--dismissed", write_lines(table, ["a\tb", "1\t2"])).refuses(
        "message"
    )


def _edited(line, chance):
    """In a digit, a sign or a word."""
    edits = [
        line.replace("2,5", "25"),
        line.replace("2,5", "-2,5").replace("1.5", "-1.5"),
        line.replace("5", "6"),
        f"{line[:-1]} {chance.choice(['ano', 'a', 'ne'])}.",
    ]
    return chance.choice([edit for edit in edits if edit != line])


@pytest.mark.parametrize("known", ["--dismissed", "--baseline"])
@pytest.mark.parametrize("seed", range(4))
def test_a_line_that_changed_is_judged_anew(cli, tmp_path, known, seed):
    chance = random.Random(seed)

    def table(name, rows):
        return write_lines(tmp_path / name, ["source\tref\thyp", *map("\t".join, rows)])

    def check(path, *more):
        sides = f"{path}#hyp", "-s", f"{path}#source", *(["-r", f"{path}#ref"] if is_table else [])
        return cli("check", *(sides if is_table else [path]), "-l", "cs", *more)

    def catalogue(name, rows):
        return write_lines(tmp_path / name, [f'msgid "{s}"\nmsgstr "{h}"' for s, _, h in rows])

    is_table = known == "--dismissed"
    save, suffix = (table, "tsv") if is_table else (catalogue, "po")
    rows = [
        [f"Take 1.5 mg of %s at {i}.", f"Užijte 1.5 mg %s v {i}.", f"Užijte 2,5 mg v {i}."]
        for i in range(7, 15)
    ]
    old = save(f"old.{suffix}", rows)
    decided = write_lines(tmp_path / "known.tsv", check(old, "--format", "tsv").out.splitlines())
    option = known, decided if is_table else old
    assert check(old, *option, "--format", "json").json == []
    changed = chance.sample(range(len(rows)), 4)
    for i in changed:
        side = chance.choice([0, 1, 2] if is_table else [0, 2])
        rows[i][side] = _edited(rows[i][side], chance)
    new = save(f"new.{suffix}", rows)
    anew = [f for f in check(new, "--format", "json").json if f["line"] - 1 in changed]
    assert len(anew) >= 4 and check(new, *option, "--format", "json").json == anew


def test_one_dismissed_empty_line_hides_no_other(cli, tmp_path):
    arguments = write_lines(tmp_path / "hyp", ["", "", *sample("cs")[2:]]), *REFERENCE
    header, first, _ = cli("check", *arguments, "--format", "tsv").out.splitlines()
    known = write_lines(tmp_path / "known.tsv", [header, first])
    [left] = cli("check", *arguments, "--dismissed", known, "--format", "json").json
    assert (left["line"], left["kind"]) == (2, "empty")


WORSE = {
    "negation": lambda line: re.sub(
        r"\b[Nn]e(?=\w{4})|(?<=\w )(?=(?:je|jsou|bude)\b)", lambda m: "" if m[0] else "ne", line
    ),
    "numbers": lambda line: re.sub(r"\d+", lambda number: str(int(number[0]) * 3 + 1), line),
    "cut": lambda line: " ".join(line.split()[: len(line.split()) // 2]),
    "chatter": lambda line: f"Here is the translation: {line}",
    "empty": lambda line: "" if len(line) % 2 else line,
}


@pytest.mark.parametrize("way", [None, *WORSE])
def test_the_recipes_fail_a_build_that_got_worse(cli, tmp_path, monkeypatch, way):
    monkeypatch.chdir(tmp_path)
    things = [("Vlak", "train"), ("Autobus", "bus"), ("Trajekt", "ferry"), ("Expres", "express")]
    sources = [
        f"The {en} will not leave the city on {n} March." for _, en in things for n in (4, 7, 9)
    ]
    references = [f"{cs} neodjede z města {n}. března." for cs, _ in things for n in (4, 7, 9)]
    old = [line.replace("neodjede z města", "z města neodjede") for line in references]
    new = list(map(WORSE[way], old)) if way else old
    for name, lines in {"source": sources, "ref": references, "old": old, "new": new}.items():
        write_lines(tmp_path / f"{name}.txt", lines)
    write_lines(tmp_path / "decisions.csv", ["decision,kind,message,source,reference,translation"])
    gate = (ROOT / "docs/recipes.md").read_text(encoding="utf-8").split("```")[1]
    commands = re.findall(r"(?m)^sempos (.*)", gate)
    assert [cli(*command.split()).status for command in commands] == [int(bool(way))] * 2


def test_a_gate_that_could_never_fail_is_refused(cli, tmp_path):
    gate = "score", CARELESS, CARELESS, *REFERENCE, "--fail-if-worse"
    cli(*gate, "--resamples", 10).refuses("cannot fail")
    untranslated = write_lines(tmp_path / "cs.po", ['msgid "Save"', 'msgstr ""'])
    cli("check", untranslated, "-l", "cs", "--fail-on", "major").refuses("nothing to check")
    cli("check", CARELESS, *REFERENCE, "--kind", "term").refuses("--glossary")


def test_drafts_are_checked_and_a_baseline_may_be_untranslated(cli, tmp_path):
    old = write_lines(tmp_path / "old.po", ['msgid "Hello, %s"', 'msgstr ""'])
    new = write_lines(tmp_path / "new.po", ["#, fuzzy", 'msgid "Hello, %s"', 'msgstr "Ahoj"'])
    assert cli("check", new, "-l", "cs", "--baseline", old, "--fail-on", "major").status == 1


def test_lines_that_are_not_scored_are_counted(cli, tmp_path):
    reference = write_lines(tmp_path / "ref", ["Pes spí.", "", " "])
    arguments = "score", write_lines(tmp_path / "hyp", ["Pes spí.", "Kočka.", ""]), "-r", reference
    for metric in ("sempos", "sempos-deep", "chrf"):
        [row] = cli(*arguments, "-l", "cs", "-m", metric, "--segments", "--format", "json").json
        assert (row["segments"], row["skipped"]) == ([100, None, None], {"no reference": 2})
    assert "2 with no reference" in cli(*arguments, "-l", "cs", "-q").out
    catalogue = write_lines(
        tmp_path / "cs.po", ['msgid "Yes" msgstr "Ano"', 'msgid "No" msgstr ""']
    )
    assert cli("score", catalogue, "-l", "cs", "--format", "json").json[0]["skipped"] == {
        "untranslated": 1
    }


def test_an_empty_reference_in_a_folder_is_refused(cli, tmp_path):
    for name, lines in (
        ("hyp/a", ["Pes."]),
        ("hyp/b", ["Kočka."]),
        ("ref/a", ["Pes."]),
        ("ref/b", []),
    ):
        write_lines(tmp_path / name, lines)
    files = tmp_path / "hyp", "-r", tmp_path / "ref"
    cli("score", *files, "-m", "chrf", "--unit", "document").refuses("ref/b is empty")


@pytest.mark.parametrize(
    ("rows", "wrong_lines"),
    [
        (["cs,en", "soubor,file"], [1]),
        (["id,en,cs", "1,file,soubor"], [1]),
        (["file,soubor / dokument", "IT,IT", "folder,-"], []),
        (["file,soubor / dokument", "IT,ICT"], [3]),
    ],
)
def test_a_glossary_is_read_as_people_write_it(cli, tmp_path, rows, wrong_lines):
    source = write_lines(tmp_path / "en", ["Open the file.", "Put it in a folder.", "Call IT."])
    output = write_lines(
        tmp_path / "cs", ["Otevřete dokument.", "Dejte to do složky.", "Volejte IT."]
    )
    arguments = "check", output, "-s", source, "-l", "cs", "--kind", "term", "--glossary"
    found = cli(*arguments, write_lines(tmp_path / "terms.csv", rows), "--format", "json").json
    assert [finding["line"] for finding in found] == wrong_lines
    cli(*arguments, write_lines(tmp_path / "terms.csv", ["soubor,file"])).refuses("no term")


def test_a_containers_quota_limits_the_workers(tmp_path):
    assert quota_of(tmp_path) is None
    assert quota_of(write_lines(tmp_path / "cpu.max", ["max 100000"]).parent) is None
    assert quota_of(write_lines(tmp_path / "cpu.max", ["150000 100000"]).parent) == 2


@pytest.mark.slow
def test_a_slow_pipe_gives_what_a_fast_one_does():
    command = *COMMAND, "score", SAMPLES / "cs/ref.txt", "-s", SAMPLES / "en/ref.txt", "-l", "cs"
    slow = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    assert b"waiting for standard input" in slow.stderr.readline()
    assert b"text is piped in" in slow.communicate(CARELESS.read_bytes())[1]
    assert slow.returncode == run(*command[len(COMMAND) :], input=b"Pes.\n").returncode == 2


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device")
def test_a_full_standard_error_is_no_verdict():
    gate = *COMMAND, "score", CARELESS, CARELESS, *REFERENCE, "-m", "chrf", "--fail-if-worse"
    with open("/dev/full", "w") as full:
        assert subprocess.run(gate, stderr=full, stdout=subprocess.PIPE).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_no_worker_and_no_file(tmp_path, number):
    lines = write_lines(tmp_path / "lines", many_lines(4000))
    other = write_lines(tmp_path / "other", many_lines(4001)[1:])
    command = *COMMAND, "rerank", lines, other, "-l", "cs", "-j", "2", "-o", tmp_path / "out"
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    while len(workers := psutil.Process(process.pid).children()) < 2:
        assert process.poll() is None
        time.sleep(0.1)
    for _ in range(3):
        process.send_signal(number)
        time.sleep(0.02)
    assert process.communicate(timeout=60)[1].strip() == b"" and process.returncode == 128 + number
    assert not psutil.wait_procs(workers, 10)[1] and set(tmp_path.iterdir()) == {lines, other}


def test_a_refused_picture_leaves_no_file(cli, tmp_path):
    lines = write_lines(tmp_path / "lines", ["Ano."] * 501)
    cli("annotate", lines, "-l", "cs", "-o", tmp_path / "x.svg").refuses("at most 500")
    assert list(tmp_path.iterdir()) == [lines]
