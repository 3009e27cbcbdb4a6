"""Test sets with human judgments, and the folder layout that holds one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from statistics import fmean

from sempos.errors import SemposError
from sempos.formats.lines import line_error, read_lines
from sempos.formats.tsv import number, read_table, whole_number

EncodingOf = Callable[[Path], str]
SegmentScores = dict[tuple[str, int], float]
"""By system and line, counted from 0."""
Pair = tuple[int, str, str]
"""A line, the system that people preferred on it, and the other."""


@dataclass
class Published:
    """Another metric's scores, higher being better."""

    systems: dict[str, float] = field(default_factory=dict)
    segments: SegmentScores = field(default_factory=dict)


@dataclass
class JudgedSet:
    name: str
    references: dict[str, list[str]]
    systems: dict[str, list[str]]
    human: dict[str, float]
    pairs: list[Pair]
    published: dict[str, Published]
    reference_name: str = "refA"

    @property
    def year(self) -> str:
        """Sets of one year share their text, so they are held out together."""
        return self.name.partition(".")[0]

    @property
    def language_pair(self) -> str:
        return self.name.rpartition(".")[2]


def pairs_from_scores(scores: SegmentScores) -> list[Pair]:
    by_line = defaultdict(list)
    for (system, line), score in scores.items():
        by_line[line].append((score, system))
    return [
        (line, better[1], worse[1])
        for line, judged in sorted(by_line.items())
        for worse, better in combinations(sorted(judged), 2)
        if better[0] != worse[0]
    ]


def line_index(path: Path, row: int, line: int, lines: int) -> int:
    if not 1 <= line <= lines:
        raise line_error(path, row, f"there is no line {line}. Count lines from 1 to {lines}.")
    return line - 1


def read_segment_scores(path: Path, lines: int, encoding: str) -> SegmentScores:
    """Several judgments of one translation are averaged."""
    scores = defaultdict(list)
    for row, (system, line, score) in read_table(
        path, {"system": str, "line": whole_number, "score": number}, encoding
    ):
        scores[system, line_index(path, row, line, lines)].append(score)
    return {key: fmean(values) for key, values in scores.items()}


def _pairs(folder: Path, lines: int, encoding_of: EncodingOf) -> list[Pair]:
    if (path := folder / "human.pairs.tsv").exists():
        rows = read_table(
            path, {"line": whole_number, "better": str, "worse": str}, encoding_of(path)
        )
        return [
            (line_index(path, row, line, lines), better, worse)
            for row, (line, better, worse) in rows
        ]
    if (path := folder / "human.seg.tsv").exists():
        return pairs_from_scores(read_segment_scores(path, lines, encoding_of(path)))
    return []


def pairs_among(pairs: Iterable[Pair], systems: Collection[str]) -> list[Pair]:
    return [pair for pair in pairs if pair[1] in systems and pair[2] in systems]


def read_set(
    folder: Path, references: Collection[str] = ("A",), encoding_of: EncodingOf = lambda _: "utf-8"
) -> JudgedSet:
    """A folder with `ref.A.txt`, `systems/NAME.txt` and `human.sys.tsv`."""
    if not folder.is_dir():
        raise SemposError(
            f"{folder} is not a folder. Name one with ref.A.txt, systems/ and human.sys.tsv."
        )
    names = [name.removeprefix("ref.").removesuffix(".txt") for name in references]
    texts = {
        str(path): list(read_lines(path, encoding_of(path)))
        for path in (folder / f"ref.{name}.txt" for name in names)
    }
    human, scores = {}, folder / "human.sys.tsv"
    for row, (system, score) in read_table(
        scores, {"system": str, "score": number}, encoding_of(scores)
    ):
        if system in human:
            raise line_error(scores, row, f"'{system}' has a score already. Keep one row for it.")
        human[system] = score
    if len(human) < 2:
        raise SemposError(f"{scores} has fewer than two systems. A correlation needs at least two.")
    outputs = {system: folder / "systems" / f"{system}.txt" for system in sorted(human)}
    systems = {name: list(read_lines(path, encoding_of(path))) for name, path in outputs.items()}
    published: dict[str, Published] = defaultdict(Published)
    if (path := folder / "metrics.sys.tsv").exists():
        for _, (metric, system, score) in read_table(
            path, {"metric": str, "system": str, "score": number}, encoding_of(path)
        ):
            published[metric].systems[system] = score
    pairs = pairs_among(_pairs(folder, len(next(iter(texts.values()))), encoding_of), systems)
    reference_name = ".".join(f"ref{name}" for name in names)
    return JudgedSet(
        folder.resolve().name, texts, systems, human, pairs, dict(published), reference_name
    )
