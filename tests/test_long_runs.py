"""Processes, clusters, and runs that are cut short."""

import contextlib
import gzip
import json
import lzma
import os
import pty
import resource
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress

import psutil
import pytest

import sempos
from helpers import COMMAND, many_lines, run, write_lines
from sempos.runner import cluster as on_dask
from sempos.runner.annotator import Annotator
from sempos.weights.models import MODELS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    lines = ["" if i % 7 == 0 else line for i, line in enumerate(many_lines(9000))]
    return write_lines(tmp_path_factory.mktemp("corpus") / "in.txt", [*lines, ""])


@pytest.fixture(scope="module")
def annotate(corpus):
    return ["annotate", str(corpus), "-l", "cs", "--no-cache"]


@pytest.fixture(scope="module")
def expected(annotate):
    return run(*annotate, "-j", 1).stdout


def start_and_wait_for_progress(arguments, out):
    process = subprocess.Popen(
        [*COMMAND, *arguments, "-o", out],
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job inherits a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None:
        with suppress(FileNotFoundError):
            if json.loads(out.with_name(f"{out.name}.resume").read_text())["pieces"] > 1:
                return process
        time.sleep(0.01)
    pytest.fail(f"the run ended before it could be disturbed: {process.stderr.read()}")


def test_two_processes_give_the_same_bytes(annotate, expected):
    assert run(*annotate, "-j", 2).stdout == expected
    assert expected.count(b"# sempos_blank_lines_") == 1 + 9000 // 7 + 1


@pytest.mark.parametrize(
    ("stop", "name", "decompress"),
    [
        (signal.SIGINT, "out.conllu", bytes),
        (signal.SIGKILL, "out.gz", gzip.decompress),
        (signal.SIGKILL, "out.xz", lzma.decompress),
    ],
)
def test_an_interrupted_run_leaves_no_output_and_resumes(
    annotate, expected, tmp_path, stop, name, decompress
):
    process = start_and_wait_for_progress([*annotate, "-j", "2"], out := tmp_path / name)
    children = psutil.Process(process.pid).children()
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == (130 if stop == signal.SIGINT else -9) and not out.exists()
    assert all(worker.status() == "zombie" for worker in psutil.wait_procs(children, timeout=2)[1])
    with out.with_name(f"{name}.part").open("ab") as partial:
        partial.write(b"half a batch")
    assert run(*annotate, "-o", out, "--resume").returncode == 0
    assert decompress(out.read_bytes()) == expected and os.listdir(tmp_path) == [name]


def test_a_full_disk_can_be_resumed_but_not_with_another_job(corpus, expected, tmp_path):
    text, out = tmp_path / "in.txt", tmp_path / "out"
    text.write_bytes(corpus.read_bytes())
    arguments = "annotate", text, "-l", "cs", "--no-cache", "-o", out
    limit = (len(expected) // 2,) * 2
    full = run(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert full.returncode == 2 and b"--resume" in full.stderr and not out.exists()

    assert b"the analyser" in run(*arguments, "--resume", "-l", "en").stderr
    assert b"the options changed" in run(*arguments, "--resume", "--to", "jsonl").stderr
    text.write_bytes(corpus.read_bytes() + b"Pes.\n")
    assert b"the input changed" in run(*arguments, "--resume").stderr
    text.write_bytes(corpus.read_bytes())
    assert run(*arguments, "--resume").returncode == 0 and out.read_bytes() == expected


def test_a_dead_worker_ends_the_run_with_a_message(annotate, tmp_path):
    process = start_and_wait_for_progress([*annotate, "-j", "2"], tmp_path / "out")
    next(
        child
        for child in psutil.Process(process.pid).children()
        if "resource_tracker" not in " ".join(child.cmdline())
    ).kill()
    assert b"a worker process died" in process.communicate(timeout=60)[1]
    assert process.returncode == 2 and not (tmp_path / "out").exists()


def test_workers_are_forked_only_where_that_is_safe():
    code = """if True:
        import sys, threading, time
        from sempos.data.settings import Settings
        from sempos.runner.examples import Runner
        from sempos.runner.workers import Workers
        sys.flag = "forked"
        def told(may_fork):
            question = "getattr(__import__('sys'), 'flag', 'spawned')"
            print(*Workers(2, may_fork=may_fork).map(eval, [question]))
        told(True), told(False)
        print(Runner.of(Settings(jobs=2)).workers.may_fork)
        threading.Thread(target=time.sleep, args=[60], daemon=True).start()
        told(True)"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    first = "forked" if sys.platform == "linux" else "spawned"
    assert printed == [first, "spawned", "False", "spawned"]


def test_the_output_never_overwrites_the_input(cli, corpus):
    cli("annotate", corpus, "-l", "cs", "-o", corpus).refuses("would be overwritten")
    partial = write_lines(corpus.with_name("out.part"), ["Pes"])
    cli("annotate", partial, "-l", "cs", "-o", corpus.with_name("out")).refuses(
        "would be overwritten"
    )


def test_a_cluster_with_no_workers_and_a_worker_with_another_model_are_reported(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(on_dask, "_WORKER_WAIT_SECONDS", 1)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        pytest.raises(sempos.SemposError, match="Dask cluster"),
    ):
        list(sempos.iter_annotate(["Pes"], "cs", scheduler=cluster.scheduler_address))
    with pytest.raises(sempos.SemposError, match="same sempos and model"):
        Annotator("cs", expected_origin="model:other")([sempos.Segment("Pes")])


def test_a_closed_pipe_exits_quietly(annotate):
    process = subprocess.Popen(
        [*COMMAND, *annotate], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_long_run_shows_a_bar_on_a_terminal(corpus):
    terminal, own_end = pty.openpty()
    termios.tcsetwinsize(own_end, (24, 80))
    process = subprocess.Popen(
        [*COMMAND, "annotate", "-", "-l", "cs", "-j", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=own_end,
    )
    os.close(own_end)
    for _ in range(2):
        process.stdin.write(corpus.read_bytes())
        time.sleep(1)
    process.communicate()
    assert b"line/s" in os.read(terminal, 1 << 16)
    os.close(terminal)


def test_a_dask_cluster_gives_the_same_bytes_even_when_a_worker_is_killed(
    corpus, annotate, expected, tmp_path
):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())
        on_cluster = ["--scheduler", cluster.scheduler_address]
        process = start_and_wait_for_progress([*annotate, *on_cluster], out := tmp_path / "out")
        os.kill(victim, signal.SIGKILL)
        assert process.wait(timeout=200) == 0 and out.read_bytes() == expected

        shifted = write_lines(
            tmp_path / "hyp", corpus.read_text(encoding="utf-8").splitlines()[::-1]
        )
        score = (
            "score",
            shifted,
            "-r",
            corpus,
            "-l",
            "cs",
            "-m",
            "sempos-tuned",
            "-m",
            "sempos",
            "--segments",
            "--format",
            "json",
        )
        assert run(*score, *on_cluster).stdout == run(*score, "-j", 1).stdout != b""


def test_a_dask_worker_with_another_deep_model_is_refused(tmp_path):
    from distributed import LocalCluster

    (tmp_path / "model").symlink_to(MODELS / "deep")
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        options = {"scheduler": cluster.scheduler_address}
        scorer = sempos.Scorer(None, "en-cs", sources=["A dog sleeps."], **options)
        alone = sempos.score(["Pes spí."], None, "en-cs", sources=["A dog sleeps."])
        assert scorer.score(["Pes spí."]) == alone
        # A path that means one folder here, and another in the worker.

        with contextlib.chdir(tmp_path), pytest.raises(sempos.SemposError, match="on a worker"):
            options["model"] = "/proc/self/cwd/model"
            sempos.Scorer(None, "en-cs", sources=["A dog sleeps."], **options).score(["Pes spí."])
