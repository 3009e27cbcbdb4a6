"""Takes examples through the analyser and a piece of work, in batches, wherever the workers are."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.data.examples import Example, TestSet
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.metrics.base import Needs
from sempos.runner.annotator import Annotator
from sempos.runner.batches import BATCH_CHARACTERS, batched, progress_bar
from sempos.runner.workers import Workers

_Result = TypeVar("_Result")
_VECTOR_BATCH_CHARACTERS = 20_000
"""The encoder is slower than the parser, and its vectors are larger than trees."""


def make_batch(examples: Sequence[Example[Segment]], annotator: Annotator, needs: Needs) -> Batch:
    segments = [s for example in examples for s in (*example.references, *example.translations)]
    if Needs.NODES in needs:
        segments = annotator(segments)
    distinct: dict[object, Line] = {}

    def line_of(segment: Segment, language: str | None = annotator.language) -> Line:
        trees = id(segment.sentences) if segment.sentences else None
        key = segment.text, trees, segment.codes, segment.is_absent, language
        if key not in distinct:
            distinct[key] = Line(segment, language)
        return distinct[key]

    def source_of(source: Segment | None) -> Line | None:
        """The source is never analysed, and a blank one is none."""
        if source is None or Needs.SOURCE not in needs:
            return None
        line = line_of(Segment(source.text, codes=source.codes), None)
        return line if line.plain else None

    lines = map(line_of, segments)
    return Batch(
        [
            Example(
                example.line,
                [next(lines) for _ in example.references],
                [next(lines) for _ in example.translations],
                source_of(example.source),
                example.id,
                example.document,
                example.neighbours,
            )
            for example in examples
        ]
    )


def _work_on(
    work: Callable[[Batch], _Result],
    annotator: Annotator,
    needs: Needs,
    task: list[Example[Segment]],
) -> tuple[list[int], _Result]:
    return [example.line for example in task], work(make_batch(task, annotator, needs))


def _size(example: Example[Segment]) -> int:
    return sum(len(segment.text) for segment in (*example.references, *example.translations))


def grouped_by_reference(test_set: TestSet) -> list[int]:
    """The lines, those with equal references together, so that their repeats are analysed once."""
    first_seen: dict[str, int] = {}
    texts = test_set.translated[0].lines
    ranks = [first_seen.setdefault(text, i) for i, text in enumerate(texts)]
    return sorted(range(len(ranks)), key=ranks.__getitem__)


@dataclass(frozen=True)
class Runner:
    annotator: Annotator
    workers: Workers = field(default_factory=Workers)
    progress: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Runner:
        annotator = Annotator(settings.language, settings.analyser, settings.cache)
        return cls(annotator, Workers(settings.jobs, settings.scheduler), settings.progress)

    def map(
        self,
        work: Callable[[Batch], _Result],
        test_set: TestSet,
        needs: Needs,
        lines: Sequence[int] | None = None,
    ) -> Iterator[tuple[list[int], _Result]]:
        """Each batch's lines, and what `work` made of it. No trees come back from the workers."""
        lines = range(len(test_set)) if lines is None else lines
        annotator, workers = self.annotator, self.workers
        if Needs.NODES in needs and any(text.stored.has_raw_lines for text in test_set.translated):
            annotator, workers = annotator.for_text(workers)
        limit = _VECTOR_BATCH_CHARACTERS if Needs.VECTORS in needs else BATCH_CHARACTERS
        tasks = batched(test_set.examples(lines, Needs.NEIGHBOURS in needs), _size, limit=limit)
        if Needs.WHOLE_CORPUS in needs:
            tasks = iter([list(test_set.examples(lines))])
            workers = replace(workers, jobs=1, scheduler=None)
        with progress_bar(self.progress, len(lines)) as bar:
            for done, result in workers.map(partial(_work_on, work, annotator, needs), tasks):
                bar.update(len(done))
                yield done, result
