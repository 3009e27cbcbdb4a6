"""The folders and score files of mt-metrics-eval."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from sempos.errors import SemposError
from sempos.evaluation.judgments import (
    EncodingOf,
    JudgedSet,
    Published,
    SegmentScores,
    pairs_among,
    pairs_from_scores,
)
from sempos.formats.lines import line_error, read_lines
from sempos.formats.tsv import number
from sempos.runner.output import write_whole

_HUMAN_SCORES = ("mqm", "esa", "da-sqm", "wmt-z")
"""In order of preference, where a set has several."""


def _read_scores(path: Path, lines: int) -> SegmentScores:
    """Lines of `SYSTEM SCORE`, with `lines` scores for each system; `None` is a missing one."""
    scores, seen = {}, Counter[str]()
    for row, text in enumerate(read_lines(path), 1):
        if not text.strip():
            continue
        try:
            system, value = text.strip().rsplit(None, 1)
            if value != "None":
                scores[system, seen[system]] = number(value)
        except ValueError as error:
            raise line_error(
                path, row, "expected a system's name and a number. Mend the line."
            ) from error
        seen[system] += 1
    for system, count in seen.items():
        if count != lines:
            raise SemposError(f"{path} has {count} scores for '{system}'. It needs {lines}.")
    return scores


def _system_scores(path: Path) -> dict[str, float]:
    return {system: score for (system, _), score in _read_scores(path, 1).items()}


def read_metric_scores(folder: Path, language_pair: str, lines: int) -> dict[str, Published]:
    published: dict[str, Published] = defaultdict(Published)
    for path in sorted((folder / "metric-scores" / language_pair).glob("*.sys.score")):
        name = path.name.removesuffix(".sys.score")
        published[name].systems = _system_scores(path)
        if (segments := path.with_name(f"{name}.seg.score")).exists():
            published[name].segments = _read_scores(segments, lines)
    return dict(published)


def _read_pair(
    folder: Path,
    pair: str,
    references: Collection[str],
    human_name: str | None,
    encoding_of: EncodingOf,
) -> JudgedSet:
    found = sorted(path.name.split(".")[1] for path in folder.glob(f"references/{pair}.*.txt"))
    names = (
        [next((own for own in (name, f"ref{name}") if own in found), name) for name in references]
        or found[:1]
        or ["refA"]
    )
    texts = {
        str(path): list(read_lines(path, encoding_of(path)))
        for path in (folder / "references" / f"{pair}.{name}.txt" for name in names)
    }
    lines = len(next(iter(texts.values())))
    kinds = sorted(
        path.name.split(".")[1] for path in folder.glob(f"human-scores/{pair}.*.sys.score")
    )
    kind = human_name or next((kind for kind in (*_HUMAN_SCORES, *kinds) if kind in kinds), "NAME")
    outputs = {
        path.stem: path
        for path in sorted(folder.glob(f"system-outputs/{pair}/*.txt"))
        if path.stem not in found
    }
    human = _system_scores(folder / "human-scores" / f"{pair}.{kind}.sys.score")
    systems = {
        name: list(read_lines(path, encoding_of(path)))
        for name, path in outputs.items()
        if name in human
    }
    if len(systems) < 2:
        raise SemposError(
            f"{folder} has fewer than two judged systems for {pair}. "
            "A correlation needs at least two."
        )
    judged = folder / "human-scores" / f"{pair}.{kind}.seg.score"
    pairs = (
        pairs_among(pairs_from_scores(_read_scores(judged, lines)), systems)
        if judged.exists()
        else []
    )
    return JudgedSet(
        f"{folder.resolve().name}.{pair}", texts, systems, human, pairs, {}, ".".join(names)
    )


def is_test_set(folder: Path) -> bool:
    return (folder / "system-outputs").is_dir()


def read_test_set(
    folder: Path,
    language: str,
    references: Collection[str],
    human_name: str | None,
    encoding_of: EncodingOf,
) -> Iterator[JudgedSet]:
    """One set for each judged language pair into `language`."""
    pairs = sorted(
        {
            path.name.partition(".")[0]
            for path in folder.glob(f"human-scores/*-{language}.*.sys.score")
        }
    )
    if not pairs:
        raise SemposError(
            f"{folder} has no human scores for translation into '{language}'. Check -l."
        )
    for pair in pairs:
        yield _read_pair(folder, pair, references, human_name, encoding_of)


def write_metric_scores(
    folder: Path,
    judged: JudgedSet,
    metric: str,
    systems: Mapping[str, float],
    segments: Mapping[str, Sequence[float]],
) -> None:
    target = folder / judged.year / "metric-scores" / judged.language_pair
    target.mkdir(parents=True, exist_ok=True)
    stem = f"{metric.replace('*', 'x').replace(' ', '')}-{judged.reference_name}"
    write_whole(
        target / f"{stem}.sys.score",
        "".join(f"{name}\t{score}\n" for name, score in systems.items()),
    )
    rows = (f"{name}\t{score}\n" for name, scores in segments.items() for score in scores)
    write_whole(target / f"{stem}.seg.score", "".join(rows))
