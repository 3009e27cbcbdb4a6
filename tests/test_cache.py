import gc
import os
import random
import subprocess
import sys

import pytest

import sempos
from helpers import COMMAND, SAMPLES, many_lines, run, sample, write_lines
from sempos.analysers.registry import load_analyser
from sempos.judge.inspection import Inspector
from sempos.runner import annotator, cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMPOS_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def analysed(monkeypatch):
    """The lines that reach the real analyser."""
    analyser, seen = load_analyser("builtin", "cs"), []
    analyse = analyser.analyse
    monkeypatch.setattr(analyser, "analyse", lambda lines: seen.extend(lines) or analyse(lines))
    cache._open.cache_clear()
    return seen


def test_equal_lines_and_the_reference_are_analysed_once(analysed):
    lines = many_lines(1500)
    scorer = sempos.Scorer([lines * 2], "cs")
    scorer.compare({"same": lines * 2, "other": ["Pes spí."] * 3000})
    scorer.score(["Pes bdí."] * 3000)
    assert sorted(analysed) == sorted([*lines, "Pes spí.", "Pes bdí."])


def test_equal_lines_give_segments_that_can_be_edited_apart():
    first, second = sempos.annotate(["Pes spí."] * 2, "cs")
    first.sentences[0].words[0].lemma = "kočka"
    assert second.sentences[0].words[0].lemma == "pes"


def test_the_disk_cache_serves_a_later_run_until_the_rules_change(folder, analysed, monkeypatch):
    first = sempos.annotate(["Pes spí."], "cs", cache=True)
    cache._open.cache_clear()
    assert sempos.annotate(["Pes spí."], "cs", cache=True) == first and len(analysed) == 1
    monkeypatch.setattr(annotator, "rules_signature", lambda _: "other")
    sempos.annotate(["Pes spí."], "cs", cache=True)
    assert len(analysed) == 2


def test_no_cache_writes_nothing(cli, folder, tmp_path):
    assert (
        cli("annotate", write_lines(tmp_path / "in", ["Pes"]), "-l", "cs", "--no-cache").status == 0
    )
    assert not folder.exists()


def test_the_cache_is_bounded(folder, monkeypatch):
    monkeypatch.setenv("SEMPOS_CACHE_MB", "0.5")
    sempos.annotate(many_lines(3000), "cs", cache=True)
    assert 0.2 * 2**20 < sum(path.stat().st_size for path in folder.iterdir()) <= 0.5 * 2**20


@pytest.mark.parametrize("damage", ["garbage", "cut", "flipped", "blocked"])
def test_a_damaged_or_unwritable_cache_costs_only_time(folder, damage):
    lines = many_lines(200)
    expected = sempos.annotate(lines, "cs", cache=True)
    cache._open.cache_clear()
    [path] = folder.iterdir()
    content, chance = bytearray(path.read_bytes()), random.Random(0)
    for place in chance.sample(range(4096, len(content)), 300):
        content[place] ^= 0xFF
    path.write_bytes({"garbage": b"x" * 9999, "cut": content[:6000]}.get(damage, content))
    if damage == "blocked":
        # Permissions don't bind root, but a file in the folder's place binds everyone.
        path.unlink(), folder.rmdir(), folder.touch()
    assert (
        sempos.annotate(lines, "cs", cache=True)
        == expected
        == sempos.annotate(lines, "cs", cache=True)
    )


@pytest.mark.slow
def test_concurrent_runs_share_the_cache(folder, tmp_path):
    arguments = [
        "annotate",
        str(write_lines(tmp_path / "in", many_lines(2500))),
        "-l",
        "cs",
        "--to",
        "factored",
        "-j",
        "1",
    ]
    runs = [subprocess.Popen([*COMMAND, *arguments, "-o", tmp_path / f"out{i}"]) for i in range(3)]
    assert [process.wait() for process in runs] == [0] * 3 and os.listdir(folder)
    assert {(tmp_path / f"out{i}").read_bytes() for i in range(3)} == {
        run(*arguments, "--no-cache").stdout
    }


def test_analysis_leaves_no_objects_behind():
    """The trees are hidden from the garbage collector, so a cycle among them would leak."""

    blocks = []
    for spaces in range(3):
        sempos.annotate([line + " " * spaces for line in many_lines(1200)], "cs")
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    assert blocks[2] - blocks[1] < 500


@pytest.mark.parametrize("language", ["cs", "en"])
@pytest.mark.parametrize("classes", ["coarse", "fine"])
def test_the_short_way_counts_what_the_whole_trees_have(language, classes):
    cache._open.cache_clear()
    texts = [[*sample(language, name), "Ach 😀, jen <b>to</b>!"] for name in ("careless", "ref")]
    short = sempos.score(texts[0], texts[1:], language, classes=classes)
    output, reference = (sempos.annotate(lines, language) for lines in texts)
    assert short == sempos.score(output, [reference], language, classes=classes)


def test_a_partial_analysis_never_stands_for_a_whole_one(folder, analysed):
    line = "Petr slíbil přijít."
    sempos.score([line], [[line]], "cs", cache=True)
    [segment] = sempos.annotate([line], "cs", cache=True)
    assert len(segment.sentences[0].words) == 4 and segment.sentences[0].nodes[0].functor == "ACT"
    sempos.annotate(["Pes spí."], "cs", cache=True)
    sempos.score(["Pes spí."], [[line]], "cs", cache=True)
    assert analysed == [line, line, "Pes spí."]


@pytest.mark.parametrize("anchors", [("-r", "-s"), ("-s",)])
def test_later_commands_reuse_the_judges_work(cli, folder, monkeypatch, anchors):
    paths = {"-r": SAMPLES / "cs/ref.txt", "-s": SAMPLES / "en/ref.txt"}
    files = SAMPLES / "cs/careless.txt", *(x for a in anchors for x in (a, paths[a])), "-l", "cs"
    commands = [
        ("score", *files, "-m", "sempos-deep", "--segments", "--format", "json"),
        ("check", *files, "--format", "json"),
        ("report", *files, "-o", "-"),
    ]
    cold = [cli(*command, "--no-cache") for command in commands]
    assert cli(*commands[0]) == cold[0]
    monkeypatch.delattr(Inspector, "inspect")
    assert [cli(*command) for command in commands] == cold


def test_the_judges_work_is_not_reused_for_other_anchors(folder):
    output, right, wrong = ["Má 18 let."], ["Je mu 18 let."], ["Je mu 80 let."]
    assert sempos.check(output, [right], "cs", cache=True) == []
    assert sempos.check(output, [wrong], "cs", cache=True) != []
    assert sempos.check(output, None, "cs", ["He is 18."], cache=True) == []
    assert sempos.check(output, None, "cs", ["He is 80."], cache=True) != []
