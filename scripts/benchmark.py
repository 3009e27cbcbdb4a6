"""Speed and memory, as ratios to other tools in the same run. Run it on an idle machine."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import sempos
from figures import markdown, publish
from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.evaluation.profiling import profile
from sempos.report.tables import Table
from sempos.runner.batches import batched
from sempos.runner.workers import in_processes, usable_cores

SEMPOS = [str(Path(sys.executable).with_name("sempos"))]
REPEATS = 3


class Row(NamedTuple):
    what: str
    behind: str
    value: float
    comparison: str
    target: float

    @property
    def is_met(self) -> bool:
        return self.value <= self.target if self.comparison == "≤" else self.value >= self.target


def _run_once(command: Sequence[object]) -> tuple[float, float]:
    """Wall seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    # A fresh, small parent: a child's peak counts what its parent held when it forked.
    meter = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    result = subprocess.run([sys.executable, "-S", "-c", meter, *map(str, command)], capture_output=True, check=True)
    return time.perf_counter() - started, int(result.stdout) / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(*command: object) -> float:
    return min(_run_once(command)[0] for _ in range(REPEATS))


def _surface_speed(job: tuple[str, str, list[str]]) -> float:
    """Words a second from raw text to surface trees, by the library alone."""
    tool, model, lines = job
    count: Callable[[list[str]], int]
    if tool == "spacy":
        import spacy

        nlp = spacy.load(model, exclude=["ner"])

        def count(lines: list[str]) -> int:
            return sum(map(len, nlp.pipe(lines)))
    elif tool == "udpipe":
        from ufal import udpipe

        loaded = udpipe.Model.load(model)
        pipeline = udpipe.Pipeline(loaded, "tokenizer=presegmented", "", "", "conllu")

        def count(lines: list[str]) -> int:
            return sum(row.partition("\t")[0].isdigit() for row in pipeline.process("\n".join(lines)).split("\n"))
    else:

        def count(lines: list[str]) -> int:
            segments = (s for batch in batched(lines, len) for s in parse_lines(load_analyser(tool, model), batch))
            return sum(len(sentence.words) for segment in segments for sentence in segment.sentences)

    count(["A first line loads the model."])
    started = time.perf_counter()
    return count(lines) / (time.perf_counter() - started)


def analyser_rows(wmt: Path, udpipe_model: str | None) -> Iterator[Row]:
    texts = {name[-2:]: list(sempos.read_lines(wmt / name / "ref.A.txt")) for name in ("wmt09.en-cs", "wmt09.de-en")}

    def surface(tool: str, model: str, language: str, repeats: int = REPEATS) -> float:
        return max(next(in_processes(_surface_speed, [(tool, model, texts[language])], 1)) for _ in range(repeats))

    spacy = surface("spacy", "en_core_web_sm", "en")
    for language, lines in texts.items():
        trees = surface("builtin", language, language)
        yield Row(f"UD trees ({language}) / spaCy", f"{trees:,.0f} / {spacy:,.0f} words/s", trees / spacy, "≥", 2.3)
        ours = max(profile("builtin", language, lines).words_per_second for _ in range(REPEATS))
        yield Row(f"t-trees ({language}) / spaCy", f"{ours:,.0f} / {spacy:,.0f} words/s", ours / spacy, "≥", 2)
        if udpipe_model and language == "cs":
            udpipe = surface("udpipe", udpipe_model, "cs", 2)
            yield Row("t-trees (cs) / UDPipe", f"{ours:,.0f} / {udpipe:,.0f} words/s", ours / udpipe, "≥", 6)


def _ratio(what: str, first: float, second: float, comparison: str, target: float, unit: str = "s") -> Row:
    return Row(what, f"{first:.1f} / {second:.1f} {unit}", first / second, comparison, target)


def _score(folder: Path, systems: int = 6) -> list[object]:
    paths = sorted((folder / "systems").iterdir())[:systems]
    return [*SEMPOS, "score", *paths, "-r", folder / "ref.A.txt", "-l", folder.name[-2:]]


def scoring_rows(wmt: Path, scratch: Path) -> Iterator[Row]:
    folder = wmt / "wmt09.en-cs"
    score, systems = _score(folder), sorted((folder / "systems").iterdir())
    theirs = seconds(sys.executable, "-m", "sacrebleu", folder / "ref.A.txt", "-i", *systems, "-m", "bleu", "chrf")
    cold = seconds(*score, "--no-cache")
    yield _ratio("score, no cache / sacreBLEU", cold, theirs, "≤", 2)
    _run_once(score)
    warm = seconds(*score)
    yield _ratio("score, warm cache / sacreBLEU", warm, theirs, "≤", 1)
    yield _ratio("score -j 1 / -j 2", seconds(*score, "--no-cache", "-j", 1), seconds(*score, "--no-cache", "-j", 2), "≥", 1.7)
    yield _ratio("sempos-tuned / sempos (cs)", seconds(*score, "--no-cache", "-m", "sempos-tuned"), cold, "≤", 1.5)
    english = *_score(wmt / "wmt09.de-en"), "--no-cache"
    yield _ratio("sempos-tuned / sempos (en)", seconds(*english, "-m", "sempos-tuned"), seconds(*english), "≤", 1.5)
    tested = seconds(*_score(wmt / "wmt14.en-cs"), "--confidence", "--paired-ar")
    added = max(0, tested - seconds(*_score(wmt / "wmt14.en-cs"))) / 6
    yield Row("seconds a system for an interval and a test", "3,003 lines", added, "≤", 1)
    (line := scratch / "line.txt").write_text("Pes honil inspektora.\n", encoding="utf-8")
    yield Row("seconds to score one line", "", seconds(*SEMPOS, "score", line, "-r", line, "-l", "cs", "--no-cache"), "≤", 1)
    yield Row("seconds for --help", "", seconds(*SEMPOS, "--help"), "≤", 0.3)


def streaming_rows(wmt: Path, scratch: Path) -> Iterator[Row]:
    lines = list(dict.fromkeys(line for path in sorted(wmt.glob("*-cs/systems/*")) for line in sempos.read_lines(path)))
    results = []
    for size in (8_000, 80_000):
        (path := scratch / f"{size}.txt").write_bytes("\n".join(lines[:size]).encode())
        annotate = [*SEMPOS, "annotate", path, "-l", "cs", "--no-cache", "-o", scratch / "out.conllu"]
        results.append(_run_once(annotate))
    (short, small), (long, large) = results
    yield _ratio("annotate, time for 80,000 / 8,000 lines", long, short, "≤", 11)
    yield _ratio("annotate, memory for the same", large, small, "≤", 1.2, "MB")
    yield Row("annotate, MB of the largest process", "", large, "≤", 500)
    yield _ratio("annotate -j 1 / -j 2", _run_once([*annotate, "-j", 1])[0], long, "≥", 1.7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds wmt/")
    parser.add_argument("--udpipe", help="a Czech UDPipe model to compare with")
    parser.add_argument("--only", choices=("analyser", "scoring", "streaming"))
    parser.add_argument("--page", type=Path, help="write the table into this page, such as docs/speed.md")
    args = parser.parse_args()

    if usable_cores() > 2:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SEMPOS_CACHE_DIR=scratch, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        groups = {
            "analyser": analyser_rows(args.data / "wmt", args.udpipe),
            "scoring": scoring_rows(args.data / "wmt", Path(scratch)),
            "streaming": streaming_rows(args.data / "wmt", Path(scratch)),
        }
        rows = [row for name, group in groups.items() if args.only in (None, name) for row in group]
    cells = [[r.what, r.behind, r.value, f"{r.comparison} {r.target}", "yes" if r.is_met else "NO"] for r in rows]
    publish({"benchmark": markdown(Table(["measure", "from", "value", "target", "met"], cells))}, args.page)
    sys.exit(not all(row.is_met for row in rows))


if __name__ == "__main__":
    main()
