"""Takes judged sets, in either layout, from their folders to their scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sempos.common.constants import LANGUAGES
from sempos.errors import SemposError
from sempos.evaluation.arguments import checked_text
from sempos.evaluation.counting import Counts
from sempos.evaluation.evaluator import Evaluator
from sempos.formats.inputs import InputFiles
from sempos.studies import mtme
from sempos.studies.correlation import ScoredSet
from sempos.studies.judgments import JudgedSet, read_set


def _sets(
    inputs: InputFiles,
    folders: Sequence[Path],
    references: Sequence[str],
    human: str | None,
    scores: Path | None,
) -> Iterator[JudgedSet]:

    for folder in dict.fromkeys(folders):
        if mtme.is_test_set(folder):
            sets = list(
                mtme.read_test_set(
                    folder, inputs.language or "", references, human, inputs.encoding_of
                )
            )
        else:
            sets = [read_set(folder, references or ["A"], inputs.encoding_of)]
        for judged in sets:
            target = judged.target
            if target in LANGUAGES and target != inputs.language:
                raise SemposError(
                    f"{folder} holds translations into '{target}', not '{inputs.language}'. "
                    "Run each language apart."
                )
            lines = len(next(iter(judged.references.values())))
            for root in (folder, *([scores, scores / judged.test_set] if scores else [])):
                judged.published |= mtme.read_metric_scores(root, judged.language_pair, lines)
            yield judged


def write_scores(evaluator: Evaluator, scored: ScoredSet, folder: Path) -> None:

    parts = [scored]
    if scored.judged.unjudged:
        others = replace(scored.judged, systems=scored.judged.unjudged)
        parts.append(ScoredSet.of(others, count_set(evaluator, others, list(scored.metrics)), 1, 0))
    for metric in scored.metrics:
        scores = {
            name: of_system for part in parts for name, of_system in part.by_system(metric).items()
        }
        mtme.write_metric_scores(folder, scored.judged, metric, scores)


def read_sets(
    inputs: InputFiles,
    folders: Sequence[Path],
    references: Sequence[str],
    human: str | None,
    scores: Path | None,
    with_source: bool,
) -> list[JudgedSet]:
    sets = list(_sets(inputs, folders, references, human, scores))
    if len({judged.name for judged in sets}) < len(sets):
        raise SemposError("two sets have the same name, which their folders give them. Rename one.")
    return sets if with_source else [replace(judged, source=None) for judged in sets]


def by_source_alone(judged: JudgedSet) -> JudgedSet:
    if not judged.source:
        raise SemposError(f"{judged.name} has no source to judge by. Add its source.txt.")
    return replace(judged, references={}, reference_name="src")


def count_set(evaluator: Evaluator, judged: JudgedSet, metrics: Sequence[str]) -> Counts:
    source = judged.source and checked_text(judged.source, f"the source of {judged.name}")
    anchors = evaluator.anchors(judged.references or None, source or None, metrics)
    systems = {f"system {name} of {judged.name}": lines for name, lines in judged.systems.items()}
    return evaluator.count(anchors.test_set(systems), metrics)
