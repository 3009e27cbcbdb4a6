"""Takes examples through the analyser and a piece of work, in batches, wherever the workers are."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeVar

from sempos.common.constants import DEFAULT_ANALYSER, LANGUAGES
from sempos.common.garbage import collect_now_and_then
from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.data.examples import Example, TestSet
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.metrics.base import Needs
from sempos.runner.annotator import Annotator
from sempos.runner.batches import dwindling, progress_bar
from sempos.runner.comparison_cache import ComparisonCache
from sempos.runner.workers import Workers

_Result = TypeVar("_Result")
VECTOR_BATCH_CHARACTERS = 20_000
"""The encoder is slower than the parser, and its vectors are larger than trees."""
_VECTOR_LIMITS = 5_000, VECTOR_BATCH_CHARACTERS
_LIMITS = 50_000, 400_000
"""A batch's least and most characters. The parser gains from many sentences of one length."""


class Annotators(NamedTuple):
    target: Annotator
    source: Annotator | None = None


def _sources(examples: Sequence[Example[Segment]], annotator: Annotator | None) -> list[Segment]:
    """Any annotation that they bring is left: it may be of another analyser."""
    sources = [example.source or Segment("") for example in examples]
    bare = [Segment(source.text, codes=source.codes) for source in sources]
    return annotator(bare) if annotator else bare


def make_batch(
    examples: Sequence[Example[Segment]],
    annotators: Annotators,
    needs: Needs,
    cache: ComparisonCache | None = None,
) -> Batch:
    segments = [s for example in examples for s in (*example.references, *example.translations)]
    if Needs.VECTORS in needs:
        collect_now_and_then()
    may_cache = annotators.target.cache and all(segment.is_raw for segment in segments)
    if Needs.NODES in needs:
        is_content_enough = Needs.STRUCTURE not in needs
        segments = replace(annotators.target, is_content_enough=is_content_enough)(segments)
    distinct: dict[object, Line] = {}

    def line_of(segment: Segment, annotator: Annotator | None) -> Line:
        trees, language = (
            id(segment.sentences) if segment.sentences else None,
            annotator.language if annotator else None,
        )
        key = (
            segment.text,
            trees,
            segment.codes,
            segment.entry and (segment.entry.part, segment.demands),
            segment.is_absent,
            language,
            annotator is annotators.target,
        )
        if key not in distinct:
            distinct[key] = Line(segment, language)
        return distinct[key]

    lines = (line_of(segment, annotators.target) for segment in segments)
    sources: list[Line | None] = [None] * len(examples)
    if Needs.SOURCE in needs:
        every = (
            line_of(source, annotators.source) for source in _sources(examples, annotators.source)
        )
        sources = [line if line.plain else None for line in every]
    return Batch(
        [
            Example(
                example.line,
                [next(lines) for _ in example.references],
                [next(lines) for _ in example.translations],
                source,
                example.id,
                example.document,
                example.neighbours,
            )
            for example, source in zip(examples, sources, strict=True)
        ],
        cache if may_cache else None,
    )


def _work_on(
    work: Callable[[Batch], _Result],
    annotators: Annotators,
    needs: Needs,
    task: list[Example[Segment]],
) -> tuple[list[int], _Result]:
    cache = ComparisonCache()
    result = work(make_batch(task, annotators, needs, cache))
    cache.save()
    return [example.line for example in task], result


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
        # Another's analyser may hold pipes and sockets, which forked workers would share.
        may_fork = settings.may_fork and settings.analyser.partition(":")[0] == DEFAULT_ANALYSER
        workers = Workers(settings.jobs, settings.scheduler, may_fork)
        return cls(annotator, workers, settings.progress)

    def source_annotator(self, language: str | None) -> Annotator | None:
        """Always the built-in one: the user's analyser may know only the target language."""
        if language not in LANGUAGES or language == self.annotator.language:
            return None
        annotator = replace(self.annotator, language=language, analyser=DEFAULT_ANALYSER)
        return annotator.for_text(self.workers)[0]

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
        annotators = Annotators(annotator, self.source_annotator(test_set.source_language))
        if Needs.WHOLE_CORPUS in needs:
            batches, workers = iter([lines]), replace(workers, jobs=1, scheduler=None)
        else:
            limits = _VECTOR_LIMITS if Needs.VECTORS in needs else _LIMITS
            sizes = [sum([len(text.lines[i]) for text in test_set.translated]) for i in lines]
            batches = dwindling(lines, sizes, workers.count, *limits)
        tasks = (list(test_set.examples(own, Needs.NEIGHBOURS in needs)) for own in batches)
        with progress_bar(self.progress, len(lines)) as count_done:
            for done, result in workers.map(partial(_work_on, work, annotators, needs), tasks):
                count_done(len(done))
                yield done, result
