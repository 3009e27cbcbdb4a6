"""Test sets with human judgments, and the folder layout that holds one."""

from __future__ import annotations

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from statistics import fmean

from sempos.errors import SemposError, SemposWarning
from sempos.formats.lines import line_error
from sempos.formats.texts.reading import read_lines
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
    source: list[str] | None = None
    unjudged: dict[str, list[str]] = field(default_factory=dict)
    """Further outputs, which mt-metrics-eval wants scores for."""

    @property
    def year(self) -> str:
        """Sets of one year share their text, so they are held out together."""
        return self.name.partition(".")[0]

    @property
    def language_pair(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def target(self) -> str:
        return target_of(self.language_pair)

    @property
    def test_set(self) -> str:
        """Of wmt21.news.zh-en, wmt21.news."""
        return self.name.rpartition(".")[0] or self.name


def target_of(language_pair: str) -> str:
    """Of en-cs_CZ, cs."""
    return language_pair.rpartition("-")[2].partition("_")[0]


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


def _pairs(folder: Path, lines: int, known: Collection[str], encoding_of: EncodingOf) -> list[Pair]:
    pairs: list[Pair] = []
    if (path := folder / "human.pairs.tsv").exists():
        rows = read_table(
            path, {"line": whole_number, "better": str, "worse": str}, encoding_of(path)
        )
        pairs = [
            (line_index(path, row, line, lines), better, worse)
            for row, (line, better, worse) in rows
        ]
        warn_of_unknown_systems(path, Counter(name for _, *names in pairs for name in names), known)
    elif (path := folder / "human.seg.tsv").exists():
        scores = read_segment_scores(path, lines, encoding_of(path))
        pairs = pairs_from_scores(scores)
        warn_of_unknown_systems(path, Counter(name for name, _ in scores), known)
    return pairs


def warn_of_unknown_systems(path: Path, named: Counter[str], known: Collection[str]) -> None:
    if unknown := {name: count for name, count in named.items() if name not in known}:
        shown = ", ".join(f"'{name}' ({count})" for name, count in list(unknown.items())[:10])
        warnings.warn(
            f"{path}: {sum(unknown.values())} mention(s) of unknown systems are left out: "
            f"{shown}{', ...' * (len(unknown) > 10)}. Check their spelling.",
            SemposWarning,
            stacklevel=2,
        )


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
    known = {*systems, *(path.stem for path in folder.glob("systems/*.txt"))}
    published: dict[str, Published] = defaultdict(Published)
    if (path := folder / "metrics.sys.tsv").exists():
        for _, (metric, system, score) in read_table(
            path, {"metric": str, "system": str, "score": number}, encoding_of(path)
        ):
            published[metric].systems[system] = score
        named = Counter(system for other in published.values() for system in other.systems)
        warn_of_unknown_systems(path, named, known)
    pairs = pairs_among(
        _pairs(folder, len(next(iter(texts.values()))), known, encoding_of), systems
    )
    reference_name = ".".join(f"ref{name}" for name in names)
    judged = JudgedSet(
        folder.resolve().name, texts, systems, human, pairs, dict(published), reference_name
    )
    if (path := folder / "source.txt").exists():
        judged.source = list(read_lines(path, encoding_of(path)))
    return judged
