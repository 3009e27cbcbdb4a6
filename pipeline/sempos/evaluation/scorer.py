"""The scorer that both the API and the command line use."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sempos.constants import (
    DEFAULT_ANALYSER,
    DEFAULT_CLASSES,
    DEFAULT_OVERLAP,
    DEFAULT_RESAMPLES,
    DEFAULT_SEED,
)
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.results import Counts, Score, Statistics
from sempos.evaluation.shapes import checked_lines, checked_references, require_aligned
from sempos.formats.factored import FACTORED_ORIGIN
from sempos.formats.text import TextInspector
from sempos.metrics.base import Formula
from sempos.metrics.length import LengthRatio
from sempos.metrics.registry import MetricSettings
from sempos.plain_text import visible_text
from sempos.runner.annotator import Annotator, Item, text_of
from sempos.runner.counting import analyse_rows, count_all
from sempos.trees import Segment
from sempos.runner.workers import Workers

_FLAT_METRICS = ("sempos", "functor", "void")


@dataclass
class _Survey:
    """What a stream brings with it, found before any analysis."""

    origins: set[str] = field(default_factory=set)
    sempos: set[str] = field(default_factory=set)
    functors: set[str] = field(default_factory=set)
    has_text: bool = False


class Scorer:
    """Scores any number of systems against fixed references.

    `references` is a list of reference translations, each a list of lines; a mapping gives them
    names for messages. A line is a string, or a `Segment` that is already annotated.
    """

    def __init__(
        self,
        references: Iterable[Iterable[Item]] | Mapping[str, Iterable[Item]],
        language: str | None = None,
        metrics: str | Sequence[str] = "sempos",
        *,
        overlap: str = DEFAULT_OVERLAP,
        classes: str = DEFAULT_CLASSES,
        analyser: str = DEFAULT_ANALYSER,
        cache: bool = False,
        jobs: int | None = 1,
        scheduler: str | None = None,
        progress: bool = False,
    ) -> None:
        self.annotator = Annotator(language, analyser, cache)
        self.settings = MetricSettings(language, overlap, classes)
        self._metrics = [metrics] if isinstance(metrics, str) else list(metrics)
        if not self._metrics:
            raise SemposError("no metric was given. Name at least one, such as 'sempos'.")
        parts = [part for name in self._metrics for part in self.settings.make(name).parts]
        self._needs_trees = any(part.needs_trees for part in parts)
        self._workers, self._progress = Workers(jobs, scheduler), progress
        self._inspect = TextInspector(language if self._needs_trees else None)
        self.references = checked_references(references)
        if not any(
            visible_text(text_of(item)) for lines in self.references.values() for item in lines
        ):
            raise SemposError(
                f"{', '.join(self.references)}: every line is blank. Give a reference with text."
            )
        self._surveys = [self._survey(name, lines) for name, lines in self.references.items()]

    def _survey(self, name: str, lines: Sequence[Item]) -> _Survey:
        survey, texts = _Survey(), []
        for item in lines:
            if isinstance(item, str):
                texts.append(item)
                continue
            if item.origin or self._needs_trees:
                survey.origins.add(self.annotator.origin_of(item))
            for node in (node for s in item.sentences for node in s.nodes if node.sempos):
                survey.sempos.add(node.sempos or "")
                survey.functors.add(node.functor)
        for _ in self._inspect(texts, name):
            survey.has_text = True
        language = self.annotator.language
        if language and any(
            o.startswith("lang:") and not o.startswith(f"lang:{language}") for o in survey.origins
        ):
            warnings.warn(
                f"{name} was annotated as another language than -l {language}.",
                SemposWarning,
                stacklevel=2,
            )
        if texts and self._needs_trees:
            survey.origins.add(self.annotator.origin_of(""))
        return survey

    def _formulas(self, surveys: Sequence[_Survey]) -> list[Formula]:
        settings = replace(
            self.settings,
            extra_sempos=sorted({label for survey in surveys for label in survey.sempos}),
            extra_functors=sorted({label for survey in surveys for label in survey.functors}),
        )
        formulas = [settings.make(name) for name in self._metrics]
        if any(FACTORED_ORIGIN in survey.origins for survey in surveys):
            for part in (part for formula in formulas for part in formula.parts):
                if part.name not in _FLAT_METRICS:
                    raise SemposError(
                        f"'{part.name}' needs more than the lemmas and classes of factored input. "
                        f"Use {', '.join(_FLAT_METRICS)}, or give raw text, CoNLL-U or JSON Lines."
                    )
        return formulas

    def checked(
        self, systems: Iterable[tuple[str, Iterable[Item]]]
    ) -> list[tuple[str, Sequence[Item]]]:
        """Named systems, once they are known to match the references line by line."""
        named = [(name, checked_lines(lines, name)) for name, lines in systems]
        if not named:
            raise SemposError("no system was given. Pass at least one.")
        for name, lines in named:
            require_aligned(name, len(lines), self.references)
        return named

    def _workers_for(self, has_text: bool) -> Workers:
        is_automatic = self._workers.jobs is None and self._needs_trees and has_text
        return (
            replace(self._workers, jobs=1)
            if is_automatic and self.annotator.wants_one_process
            else self._workers
        )

    def analysed_lines(
        self, systems: Sequence[Sequence[Item]], lines: Sequence[int] | None = None
    ) -> Iterator[tuple[list[Segment], list[Segment]]]:
        """For each line, or each of `lines`, the references' segments and the systems'."""
        streams, references = [*self.references.values(), *systems], len(self.references)
        lines = range(len(streams[0])) if lines is None else lines
        workers = self._workers_for(any(isinstance(stream[0], str) for stream in streams))
        for row in analyse_rows(streams, lines, self.annotator, workers, self._progress):
            yield row[:references], row[references:]

    def count(self, systems: Iterable[tuple[str, Iterable[Item]]]) -> Counts:
        """The per-line counts of named systems, from which any statistic can be had."""
        named = self.checked(systems)
        surveys = [self._survey(name, lines) for name, lines in named]
        formulas = self._formulas([*self._surveys, *surveys])
        workers = self._workers_for(any(s.has_text for s in [*self._surveys, *surveys]))
        metrics = [LengthRatio(), *(part for formula in formulas for part in formula.parts)]
        streams = [lines for _, lines in named], list(self.references.values())
        arrays = count_all(metrics, *streams, self.annotator, workers, self._progress)
        shared = {origin for survey in self._surveys for origin in survey.origins}
        origins = [sorted(shared | survey.origins) for survey in surveys]
        return Counts([name for name, _ in named], formulas, arrays, origins, len(self.references))

    def compare(
        self,
        systems: Mapping[str, Iterable[Item]] | Sequence[tuple[str, Iterable[Item]]],
        *,
        confidence: bool = False,
        paired: str | None = None,
        resamples: int = DEFAULT_RESAMPLES,
        seed: int = DEFAULT_SEED,
        by: Sequence[str] | None = None,
    ) -> list[Score]:
        """A score for each named system and each metric.

        `paired` tests each system against the first, by "bs" (bootstrap) or "ar" (approximate
        randomisation). `by` gives each line a label, to split the scores by.
        """
        statistics = Statistics(confidence, paired, resamples, seed)
        named = list(systems.items() if isinstance(systems, Mapping) else systems)
        if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in named):
            raise SemposError("systems must map names to lists of lines, as {'baseline': lines}.")
        if paired and len(named) < 2:
            raise SemposError(
                "a paired test needs at least two systems; the first is the baseline."
            )
        if by is not None:
            require_aligned("the list of labels", len(by), self.references)
        return self.count(named).scores(statistics, by or ())

    def score(self, hypotheses: Iterable[Item]) -> Score:
        """One system's score, for a scorer of one metric."""
        if len(self._metrics) > 1:
            raise SemposError(
                "this scorer has several metrics. Call compare({'name': lines}) instead."
            )
        return self.compare({"hypotheses": hypotheses})[0]
