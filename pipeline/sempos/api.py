"""The public API. Each function only checks its arguments and asks an `Evaluator`."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack

from sempos.common.arrays import Array
from sempos.common.constants import DEEP, DEFAULT_RESAMPLES, DEFAULT_SEED
from sempos.common.plain_text import visible_text
from sempos.corpus.segments import annotate_segments
from sempos.data.examples import TestSet, Text
from sempos.data.findings import Finding
from sempos.data.settings import Settings, require_analysable
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.evaluation.anchors import Systems
from sempos.evaluation.arguments import (
    Lines,
    References,
    checked_glossary,
    checked_line_numbers,
    checked_segment,
    checked_text,
    is_collection,
    references_by_line,
    require_lines,
    within_limits,
)
from sempos.evaluation.evaluator import Evaluator
from sempos.evaluation.explanation import Explanation
from sempos.evaluation.joining import require_same_length
from sempos.evaluation.reranking import best_candidates, with_sources
from sempos.evaluation.results import Score, Statistics

_Function = TypeVar("_Function", bound=Callable[..., Any])


_Metrics = TypeVar("_Metrics", str, Sequence[str])


class Options(TypedDict, total=False):
    """The keywords that all functions take: the fields of `Settings`."""

    overlap: str
    classes: str
    tokenize: str
    lowercase: bool
    analyser: str
    model: str | Path | None
    cache: bool
    jobs: int | None
    scheduler: str | None
    progress: bool


def _showing_options(function: _Function) -> _Function:
    """Spells `**options` out for `help` and for editors."""
    signature = inspect.signature(function)
    *named, _ = signature.parameters.values()
    named += [
        inspect.Parameter(
            field.name, inspect.Parameter.KEYWORD_ONLY, default=getattr(Settings(), field.name)
        )
        for field in fields(Settings)
        if field.name in Options.__annotations__
    ]
    function.__signature__ = signature.replace(parameters=named)  # type: ignore[attr-defined]
    return function


def _metric(given: _Metrics | None, references: object) -> _Metrics | str:
    return given if given is not None else DEEP if references is None else "sempos"


class Scorer:
    """Scores any number of systems against fixed references.

    `references` is a list of reference translations, each a list of lines; a mapping gives them
    names for messages. A line is a string, a `Segment`, or `None` where that reference has none.
    `sources` are the lines that were translated. With those, `references` may be None, and the
    metric is then sempos-deep; otherwise it is sempos unless named.
    """

    @_showing_options
    def __init__(
        self,
        references: References | None,
        language: str | None = None,
        metrics: str | Sequence[str] | None = None,
        *,
        sources: Lines | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._evaluator = Evaluator(Settings(language, **options))
        metrics = _metric(metrics, references)
        self._metrics = [metrics] if isinstance(metrics, str) else list(metrics)
        self._anchors = self._evaluator.anchors(references, sources, self._metrics)

    def score(self, hypotheses: Lines, lines: Iterable[int] | None = None) -> Score:
        """One system's score, for a scorer of one metric.

        With `lines`, counted from 0, `hypotheses` translate only those, in that order.
        """
        if len(self._metrics) > 1:
            raise SemposError(
                "this scorer has several metrics. Call compare({'name': lines}) instead."
            )
        if lines is not None:
            lines = checked_line_numbers(lines, len(self._anchors.texts[0]))
        test_set = self._anchors.test_set({"hypotheses": hypotheses}, lines)
        return self._evaluator.score(test_set, self._metrics)[0]

    def compare(
        self,
        systems: Systems,
        *,
        confidence: bool = False,
        paired: str | None = None,
        resamples: int = DEFAULT_RESAMPLES,
        seed: int = DEFAULT_SEED,
        by: Sequence[str] | None = None,
        all_pairs: bool = False,
    ) -> list[Score]:
        """A score for each named system and each metric.

        `paired` tests each system against the first, by "bs" (bootstrap) or "ar" (approximate
        randomisation). `by` gives each line a label, to split the scores by. `all_pairs` tests
        every pair, and gives each score its `cluster`.
        """
        statistics = Statistics(confidence, paired, resamples, seed, all_pairs)
        test_set, labels = self._anchors.test_set(systems), [] if by is None else list(by)
        if by is not None:
            labelled = Text("the list of labels", [Segment(str(label)) for label in labels])
            require_same_length(labelled, self._anchors.texts)
        return self._evaluator.score(test_set, self._metrics, statistics, labels)


@_showing_options
def score(
    hypotheses: Lines,
    references: References | None,
    language: str | None = None,
    metric: str | None = None,
    *,
    sources: Lines | None = None,
    **options: Unpack[Options],
) -> Score:
    """Score one system's lines. `references` is `[lines]`, or `[lines_a, lines_b]` for two."""
    return Scorer(references, language, metric, sources=sources, **options).score(hypotheses)


@_showing_options
def compute(
    *,
    predictions: Iterable[str],
    references: Iterable[str | Sequence[str]] | None = None,
    sources: Lines | None = None,
    language: str | None = None,
    metric: str | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """As Hugging Face's metrics: `references` has a string, or a list of them, for each line.

    It gives `score`, `scores` and `signature`. A prediction over the limit of length is scored as
    an empty one, so that a model that runs on ends no batch. For TER it is cut at the limit.
    """
    name = _metric(metric, references)
    if not isinstance(name, str):
        raise SemposError(f"metric must be one name, such as 'sempos-deep', not {metric!r}.")
    require_lines(predictions, "predictions")
    hypotheses = [within_limits(line, name) for line in predictions]
    by_reference = None if references is None else references_by_line(references, len(hypotheses))
    result = score(hypotheses, by_reference, language, name, sources=sources, **options)
    scores = [None if math.isnan(value) else value for value in result.segments]
    return {"score": result.score, "scores": scores, "signature": result.signature}


@_showing_options
def check(
    hypotheses: Lines,
    references: References | None,
    language: str,
    sources: Lines | None = None,
    *,
    min_confidence: float | None = None,
    glossary: Mapping[str, str] | Iterable[tuple[str, str]] = (),
    **options: Unpack[Options],
) -> list[Finding]:
    """The errors in one system's lines. `references` are as for `score`, or None with `sources`.

    `glossary` pairs source terms with their translations, in dictionary forms.
    """
    if isinstance(references, list | tuple | dict) and not references:
        references = None
    settings = Settings(
        language, min_confidence=min_confidence, glossary=checked_glossary(glossary), **options
    )
    evaluator = Evaluator(settings)
    return evaluator.check(
        evaluator.anchors(references, sources, None).test_set({"hypotheses": hypotheses})
    )[0]


def _one_line(
    hypothesis: str | Segment, references: Iterable[str | Segment | None] | None, source: str | None
) -> TestSet:
    translation = Text("hypothesis", [checked_segment(hypothesis, "the hypothesis", 1)])
    original = None if source is None else checked_text([source], "the source")
    if references is None:
        if not (original and visible_text(original.lines[0])):
            raise SemposError("with no references, the source is needed. Pass source=text.")
        return TestSet([], [translation], original)
    if not is_collection(references):
        raise SemposError("references must be a list of strings, such as [text].")
    wanted = checked_text(references, "references", may_lack_lines=True)
    if not any(map(visible_text, wanted.lines)):
        raise SemposError("every reference is blank. Give one with text.")
    return TestSet(
        [Text("references", [segment]) for segment in wanted.segments], [translation], original
    )


@_showing_options
def sentence_score(
    hypothesis: str | Segment,
    references: Iterable[str | Segment | None] | None,
    language: str | None = None,
    metric: str | None = None,
    source: str | None = None,
    **options: Unpack[Options],
) -> float:
    """One translation's score against its references, a list of strings."""
    evaluator = Evaluator(Settings(language, **options))
    return evaluator.score(
        _one_line(hypothesis, references, source), [_metric(metric, references)]
    )[0].segments[0]


@_showing_options
def explain(
    hypothesis: str | Segment,
    references: Iterable[str | Segment | None] | None,
    language: str,
    metric: str | None = None,
    source: str | None = None,
    **options: Unpack[Options],
) -> Explanation:
    """Which content words were matched, missed and added, and what is wrong."""
    evaluator = Evaluator(Settings(language, **options))
    return evaluator.explain(
        _one_line(hypothesis, references, source), _metric(metric, references), [1]
    )[0][0]


@_showing_options
def pairwise(
    candidates: Sequence[str | Segment],
    language: str | None = None,
    metric: str = "sempos",
    source: str | None = None,
    **options: Unpack[Options],
) -> Array:
    """An n x n array in which `[i, j]` scores candidate `i` against candidate `j`."""
    original = None if source is None else checked_segment(source, "the source", 1)
    evaluator = Evaluator(Settings(language, **options))
    return evaluator.pairwise(checked_text(candidates, "candidates"), metric, original)


@_showing_options
def rerank(
    candidates: Iterable[Sequence[str]],
    language: str | None = None,
    metric: str = DEEP,
    sources: Iterable[str] | None = None,
    **options: Unpack[Options],
) -> list[str]:
    """The best of each line's candidates. `candidates` has a list of strings for each line."""
    require_lines(candidates, "candidates")
    rows = (
        checked_text(row, f"the candidates of line {i}").segments
        for i, row in enumerate(candidates, 1)
    )
    originals = None if sources is None else checked_text(sources, "the source").segments
    return list(
        best_candidates(
            Evaluator(Settings(language, **options)), metric, with_sources(rows, originals)
        )
    )


@_showing_options
def iter_annotate(
    lines: Iterable[str | Segment], language: str, **options: Unpack[Options]
) -> Iterator[Segment]:
    """As `annotate`, but a batch at a time, for input of any length."""
    require_analysable(language)
    require_lines(lines, "the text")
    segments = (checked_segment(line, "the text", number) for number, line in enumerate(lines, 1))
    return annotate_segments(segments, Settings(language, **options))


@_showing_options
def annotate(
    lines: Iterable[str | Segment], language: str, **options: Unpack[Options]
) -> list[Segment]:
    """One segment, with UD trees and t-trees, for each line."""
    return list(iter_annotate(lines, language, **options))
