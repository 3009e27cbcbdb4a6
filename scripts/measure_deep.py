"""What sempos-deep makes of spoilt translations, of candidates to rerank, and of documents."""

from __future__ import annotations

import argparse
import csv
import json
import random
import re
import subprocess
import tempfile
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

from scipy.stats import spearmanr

import sempos
from benchmarks.timing import SEMPOS
from figures import markdown, publish
from sempos.report.tables import Table

_RUN = {"cache": True, "jobs": None}
_SENTENCE_END = re.compile(r"(?<=\w\w\w[.?!]) (?=[A-ZÁČĎŘŠŤÚŽ])")
_PARAGRAPHS, _LINES_A_DOCUMENT = 100, 20


class Judged:
    """A set into Czech with people's score of each line."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.source = list(sempos.read_lines(folder / "source.txt"))
        self.reference = list(sempos.read_lines(folder / "ref.A.txt"))
        self.people: dict[str, dict[int, float]] = defaultdict(dict)
        with (folder / "human.seg.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                self.people[row["system"]][int(row["line"]) - 1] = float(row["score"])
        self.systems = {
            name: list(sempos.read_lines(folder / "systems" / f"{name}.txt"))
            for name in self.people
        }

    def best(self, line: int) -> str:
        name = max(self.people, key=lambda name: self.people[name].get(line, -1))
        return self.systems[name][line]


def _by_source(lines: list[str], sources: list[str]) -> sempos.Score:
    return sempos.score(lines, None, "en-cs", "sempos-deep", sources=sources, **_RUN)


def spoilt(judged: Judged) -> Table:
    """The translation that people liked best, of lines with three sentences or more."""
    chance = random.Random(0)
    cut = {i: _SENTENCE_END.split(judged.best(i)) for i in range(len(judged.source))}
    lines = [i for i, sentences in cut.items() if len(sentences) > 2][:_PARAGRAPHS]
    good, references, sources = (
        [text(i) for i in lines]
        for text in (judged.best, judged.reference.__getitem__, judged.source.__getitem__)
    )
    far = lines[len(lines) // 2 :] + lines[: len(lines) // 2]
    versions = {
        "good": good,
        "the reference, shuffled": [
            " ".join(chance.sample(words, len(words))) for words in map(str.split, references)
        ],
        "two sentences added": [
            " ".join(cut[i] + cut[j][:2]) for i, j in zip(lines, far, strict=True)
        ],
        "cut in half": [" ".join(cut[i][: len(cut[i]) // 2]) for i in lines],
        "left in English": sources,
    }
    rows = []
    for name, texts in versions.items():
        rows.append([name])
        for given in ([references], None):
            score = sempos.score(texts, given, "en-cs", "sempos-deep", sources=sources, **_RUN)
            found = sempos.check(texts, given, "en-cs", sources=sources, **_RUN)
            major = {finding.line for finding in found if finding.severity == "major"}
            rows[-1] += [score.score, 100 * len(major) / len(texts)]
    return Table(["paragraph", "score", "major, %", "score by source", "major, %"], rows, 1)


def _rerank_rows(judged: Judged) -> Iterator[list[object]]:
    lines = sorted(set.intersection(*map(set, judged.people.values())))
    candidates = [[texts[i] for texts in judged.systems.values()] for i in lines]
    means = [fmean(scores[i] for i in lines) for scores in judged.people.values()]
    picked = sempos.rerank(candidates, "en-cs", sources=[judged.source[i] for i in lines], **_RUN)
    targets = [
        fmean(judged.people[name][i] for name, texts in judged.systems.items() if texts[i] == text)
        for i, text in zip(lines, picked, strict=True)
    ]
    yield ["people's score of the lines that rerank picks", fmean(targets)]
    yield ["people's score of the median system", median(means)]
    yield ["people's score of the best system", max(means)]


def alone(judged: Judged) -> Table:
    worst = min(_by_source(texts, judged.source).score for texts in judged.systems.values())
    half = len(judged.source) // 2
    junk = {
        "a copy of the source": judged.source,
        "blank lines": [""] * len(judged.source),
        "other lines' references": judged.reference[half:] + judged.reference[:half],
    }
    rows = [["score of the worst system", worst]]
    rows += [[f"score of {name}", _by_source(v, judged.source).score] for name, v in junk.items()]

    news = judged.folder.parents[2] / "wmt/wmt21.en-cs"
    source, reference = (list(sempos.read_lines(news / n)) for n in ("source.txt", "ref.A.txt"))
    own, following = (_by_source(v, source[:-1]).segments for v in (reference[:-1], reference[1:]))
    wins = fmean(a > b for a, b in zip(own, following, strict=True))
    rows.append(["WMT21: a line's translation beats the next line's, %", 100 * wins])
    return Table(["measure", "value"], rows, 1)


def rerank(judged: Judged) -> Table:
    return Table(["measure", "value"], list(_rerank_rows(judged)), 1)


def _write_documents(folder: Path, lines: list[str], width: int | None) -> None:
    folder.mkdir()
    for start in range(0, len(lines), _LINES_A_DOCUMENT):
        own = lines[start : start + _LINES_A_DOCUMENT]
        if width:
            own = textwrap.wrap(
                " ".join(own), width, break_long_words=False, break_on_hyphens=False
            )
        (folder / f"{start}.txt").write_text("\n".join(own) + "\n", encoding="utf-8")


def documents(judged: Judged) -> Table:
    """The translations' line breaks are all moved."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        reference, *systems = (Path(scratch, name) for name in ("reference", *judged.systems))
        _write_documents(reference, judged.reference, None)
        for folder in systems:
            _write_documents(folder, judged.systems[folder.name], 150)
        for metric in ("sempos-deep", "sempos", "chrf"):
            options = "-l", "cs", "-m", metric, "--unit", "document", "--format", "json"
            command = [*SEMPOS, "score", *systems, "-r", reference, *options]
            whole = [row["score"] for row in json.loads(subprocess.check_output(command))]
            scorer = sempos.Scorer([judged.reference], "cs", [metric], **_RUN)
            by_line = [score.score for score in scorer.compare(judged.systems)]
            rows.append([metric, float(spearmanr(whole, by_line).statistic)])
    return Table(["metric", "Spearman of documents with lines"], rows, 2)


GROUPS = {group.__name__: group for group in (spoilt, alone, rerank, documents)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds wmt/ and modern/")
    parser.add_argument("--part", choices=("test", "train"), default="test")
    parser.add_argument("--only", choices=GROUPS, action="append")
    parser.add_argument("--page", type=Path, help="write the tables into this page")
    args = parser.parse_args()

    judged = Judged(args.data / "modern" / args.part / "wmt24.en-cs")
    for name in args.only or GROUPS:
        publish({name: markdown(GROUPS[name](judged))}, args.page)


if __name__ == "__main__":
    main()
