"""The folders and score files of mt-metrics-eval."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from sempos.errors import SemposError
from sempos.formats.lines import line_error, plain_lines
from sempos.formats.texts.reading import read_lines
from sempos.formats.tsv import number
from sempos.runner.output import write_whole
from sempos.studies.judgments import (
    EncodingOf,
    JudgedSet,
    Pair,
    Published,
    SegmentScores,
    pairs_among,
    pairs_from_scores,
    target_of,
)

_HUMAN_SCORES = ("mqm", "esa", "da-sqm", "wmt-z", "wmt-appraise-z")
"""In order of preference, where a set has several."""
_SEGMENT_SCORES = {"wmt-z": ("wmt-raw", "wmt"), "wmt-appraise-z": ("wmt-appraise",)}
"""Where a kind of system scores has its segments' under another name."""
_SECOND_IS_STANDARD = (
    "wmt23.he-en",
    "wmt22.cs-en",
    "wmt22.en-cs",
    "wmt21.news.zh-en",
    "wmt21.tedtalks.zh-en",
)
"""The sets whose standard reference is refB."""
_TEXT_FILES = (".txt", ".jsonl")


def _read_scores(path: Path, lines: int) -> SegmentScores:
    """Lines of `SYSTEM SCORE`, with `lines` scores for each system; `None` is a missing one."""
    scores, seen = {}, Counter[str]()
    for row, text in enumerate(plain_lines(path), 1):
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


def _texts(folder: Path, prefix: str) -> dict[str, Path]:
    files = (path for path in sorted(folder.glob(f"{prefix}*")) if path.suffix in _TEXT_FILES)
    return {path.stem.removeprefix(prefix): path for path in files}


def _read_text(path: Path, field: str, encoding_of: EncodingOf) -> list[str]:
    return list(
        read_lines(f"{path}#{field}" if path.suffix == ".jsonl" else path, encoding_of(path))
    )


def _reference_names(name: str, asked: Collection[str], found: Collection[str]) -> list[str]:
    if asked:
        return [
            f"ref{label}" if label not in found and f"ref{label}" in found else label
            for label in asked
        ]
    standard = "refB" if name in _SECOND_IS_STANDARD else "refA"
    return [standard if standard in found else min(found, default=standard)]


def _human_scores(
    folder: Path, pair: str, asked: str | None, lines: int
) -> tuple[dict[str, float], list[Pair]]:
    kinds = sorted(path.name.split(".")[1] for path in folder.glob(f"{pair}.*.sys.score"))
    kind = asked or next((kind for kind in (*_HUMAN_SCORES, *kinds) if kind in kinds), "NAME")
    by_segment = (
        folder / f"{pair}.{label}.seg.score" for label in (kind, *_SEGMENT_SCORES.get(kind, ()))
    )
    judged = next(filter(Path.exists, by_segment), None)
    pairs = pairs_from_scores(_read_scores(judged, lines)) if judged else []
    return _system_scores(folder / f"{pair}.{kind}.sys.score"), pairs


def _read_pair(
    folder: Path,
    pair: str,
    references: Collection[str],
    human_name: str | None,
    encoding_of: EncodingOf,
) -> JudgedSet:
    name, found = f"{folder.resolve().name}.{pair}", _texts(folder / "references", f"{pair}.")
    names = _reference_names(name, references, found)
    paths = [found.get(label, folder / "references" / f"{pair}.{label}.txt") for label in names]
    texts = {str(path): _read_text(path, "target", encoding_of) for path in paths}
    human, pairs = _human_scores(
        folder / "human-scores", pair, human_name, len(texts[str(paths[0])])
    )
    outputs = {
        label: _read_text(path, "target" if label in found else "hypothesis", encoding_of)
        for label, path in (_texts(folder / "system-outputs" / pair, "") | found).items()
        if label not in names
    }
    systems = {
        label: lines for label, lines in outputs.items() if label in human and label not in found
    }
    if len(systems) < 2:
        raise SemposError(
            f"{folder} has fewer than two judged systems for {pair}. "
            "A correlation needs at least two."
        )
    judged = JudgedSet(
        name, texts, systems, human, pairs_among(pairs, systems), {}, ".".join(names)
    )
    judged.unjudged = {label: lines for label, lines in outputs.items() if label not in systems}
    if source := _texts(folder / "sources", "").get(pair):
        judged.source = _read_text(source, "source", encoding_of)
    return judged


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
    judged = {path.name.partition(".")[0] for path in folder.glob("human-scores/*.sys.score")}
    pairs = sorted(pair for pair in judged if target_of(pair) == language)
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
    scores: Mapping[str, tuple[float, Sequence[float]]],
) -> None:
    """`scores` are each output's, and its segments'."""
    target = folder / judged.test_set / "metric-scores" / judged.language_pair
    target.mkdir(parents=True, exist_ok=True)
    stem = f"{metric.replace('*', 'x').replace(' ', '')}-{judged.reference_name}"
    write_whole(
        target / f"{stem}.sys.score",
        "".join(f"{name}\t{of_system[0]}\n" for name, of_system in scores.items()),
    )
    rows = (f"{name}\t{score}\n" for name, (_, segments) in scores.items() for score in segments)
    write_whole(target / f"{stem}.seg.score", "".join(rows))
