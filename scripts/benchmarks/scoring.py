"""The `score` command, `pairwise`, and the encoder."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import sempos
from benchmarks.timing import SEMPOS, Bench, Row, ratio, run_once
from sempos.judge.encoder.pieces import Vocabulary
from sempos.weights.models import MODELS

_CANDIDATES, _DEEP_LINES, _EVERY = 64, 600, 30
_LARGE_ENCODER = {"d_model": 1024, "nhead": 16, "dim_feedforward": 4096, "batch_first": True}
"""With 24 layers, the shape of XLM-R large, on which COMET is built."""


def _score(folder: Path) -> list[object]:
    paths = sorted((folder / "systems").iterdir())[:6]
    return [*SEMPOS, "score", *paths, "-r", folder / "ref.A.txt", "-l", folder.name[-2:]]


def scoring_rows(bench: Bench) -> Iterator[Row]:
    folder, seconds = bench.wmt / "wmt09.en-cs", bench.seconds
    score, systems = _score(folder), sorted((folder / "systems").iterdir())
    theirs = seconds(
        sys.executable,
        "-m",
        "sacrebleu",
        folder / "ref.A.txt",
        "-i",
        *systems,
        "-m",
        "bleu",
        "chrf",
    )
    cold = seconds(*score, "--no-cache")
    yield ratio("score, no cache / sacreBLEU", cold, theirs)
    yield ratio("score on one core / sacreBLEU", seconds(*score, "--no-cache", "-j", 1), theirs)
    yield ratio("sempos-tuned / sempos", seconds(*score, "--no-cache", "-m", "sempos-tuned"), cold)
    run_once(score)
    yield ratio("score, warm cache / sacreBLEU", warm := seconds(*score), theirs)
    added = max(0, seconds(*score, "--confidence", "--paired-ar") - warm) / len(systems)
    yield Row("seconds a system for an interval and a test", "", added)
    line = bench.written("line.txt", ["Pes honil inspektora."])
    yield Row(
        "seconds to score one line",
        "",
        seconds(*SEMPOS, "score", line, "-r", line, "-l", "cs", "--no-cache"),
    )
    yield Row("seconds for --help", "", seconds(*SEMPOS, "--help"))


def growth_rows(bench: Bench) -> Iterator[Row]:
    folder, runs = bench.wmt / "wmt09.en-cs", []
    texts = [list(sempos.read_lines(folder / name)) for name in ("ref.A.txt", "systems/google.txt")]
    for metric, most in (("sempos", 2500), ("sempos-deep", 600)):
        for lines in (most // 10, most):
            reference, output = (bench.written(f"{i}.txt", t[:lines]) for i, t in enumerate(texts))
            options = "-l", "cs", "-m", metric, "--no-cache", "-j", 1
            runs.append(run_once([*SEMPOS, "score", output, "-r", reference, *options]))
        small, large = runs[-2:]
        yield ratio(f"{metric}, time for {most:,} / {most // 10} lines", large[0], small[0])
        yield ratio(f"{metric}, memory for the same", large[1], small[1], "MB")


def _pairwise_row(bench: Bench) -> Row:
    """Each list is new to the caches. Its candidates translate one line, as a reranker's do."""
    outputs = [
        list(sempos.read_lines(path)) for path in sorted(bench.wmt.glob("wmt09.*-en/systems/*"))
    ]
    analysing = scoring = 0.0
    for line in range(21):
        texts = [own[line] for own in outputs]
        candidates = [
            text + " Yes." * (i // len(texts))
            for i, text in zip(range(_CANDIDATES), texts * 2, strict=False)
        ]
        started = time.perf_counter()
        sempos.pairwise(candidates, "en", "sempos-tuned")
        between = time.perf_counter()
        sempos.annotate([f"{text} " for text in candidates], "en")
        if line:  # The first loads the models.
            scoring, analysing = (
                scoring + between - started,
                analysing + time.perf_counter() - between,
            )
    return ratio("pairwise on 64 candidates, sempos-tuned / analysing them", scoring, analysing)


def _large_encoder_seconds(lines: list[str]) -> float:
    """Over every 30th line, and scaled by the pieces to all of them."""
    import torch

    torch.set_num_threads(1)
    encoder = torch.nn.TransformerEncoder(
        torch.nn.TransformerEncoderLayer(**_LARGE_ENCODER), 24
    ).eval()
    vocabulary = Vocabulary(MODELS / "deep")
    sizes = [2 + sum(map(len, vocabulary.cut(" ".join(line.split())).words)) for line in lines]
    started = time.perf_counter()
    with torch.inference_mode():
        for size in sizes[::_EVERY]:
            encoder(torch.randn(1, size, _LARGE_ENCODER["d_model"]))
    return (time.perf_counter() - started) * sum(sizes) / sum(sizes[::_EVERY])


def deep_rows(bench: Bench) -> Iterator[Row]:
    folder = bench.wmt / "wmt09.en-cs"
    texts = [
        list(sempos.read_lines(folder / name))[:_DEEP_LINES]
        for name in ("systems/google.txt", "ref.A.txt")
    ]
    options = "-l", "cs", "--no-cache", "-j", 1
    files = bench.written("h.txt", texts[0]), "-r", bench.written("r.txt", texts[1]), *options
    command = [*SEMPOS, "score", *files, "-m", "sempos-deep"]
    deep, megabytes = min(run_once(command) for _ in range(bench.repeats))
    yield ratio(
        "an encoder of XLM-R large's shape / sempos-deep",
        min(_large_encoder_seconds([*texts[0], *texts[1]]) for _ in range(bench.repeats)),
        deep,
    )
    yield ratio(
        "sempos-deep / sempos-tuned",
        deep,
        bench.seconds(*SEMPOS, "score", *files, "-m", "sempos-tuned"),
    )
    yield ratio("check / sempos-deep", bench.seconds(*SEMPOS, "check", *files), deep)
    yield Row("sempos-deep, MB of the process", "", megabytes)
    lines = (
        bench.written("h1.txt", texts[0][:1]),
        "-r",
        bench.written("r1.txt", texts[1][:1]),
        *options,
    )
    yield Row(
        "seconds for one line of sempos-deep",
        "",
        bench.seconds(*SEMPOS, "score", *lines, "-m", "sempos-deep"),
    )
    yield _pairwise_row(bench)
