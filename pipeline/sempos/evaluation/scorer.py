"""The scorer that both the API and the command line use."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from sempos.constants import (
    DEFAULT_ANALYSER,
    DEFAULT_CLASSES,
    DEFAULT_OVERLAP,
    DEFAULT_RESAMPLES,
    DEFAULT_SEED,
)
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.results import Score, Statistics
from sempos.evaluation.shapes import checked_lines, checked_references, require_aligned
from sempos.evaluation.survey import Stream, Surveyor
from sempos.evaluation.trial import Trial
from sempos.formats.factored import FACTORED_ORIGIN
from sempos.metrics.base import Formula
from sempos.metrics.registry import MetricSettings
from sempos.plain_text import visible_text
from sempos.runner.annotator import Annotator, Item, text_of
from sempos.runner.workers import Workers
from sempos.tecto.inventory import COARSE_SEMPOS

_FLAT_METRICS = ("sempos", "functor", "void")
_MEMORY_MEGABYTES = 64
"""Enough for the references to outlast many calls."""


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
        self._annotator = Annotator(language, analyser, cache, _MEMORY_MEGABYTES)
        self._settings = MetricSettings(language, overlap, classes)
        self._metrics = [metrics] if isinstance(metrics, str) else list(metrics)
        if not self._metrics:
            raise SemposError("no metric was given. Name at least one, such as 'sempos'.")
        parts = [part for name in self._metrics for part in self._settings.make(name).parts]
        self._needs_trees = any(part.needs_trees for part in parts)
        self._workers, self._progress = Workers(jobs, scheduler), progress
        self.references = checked_references(references)
        if not any(
            visible_text(text_of(item)) for lines in self.references.values() for item in lines
        ):
            raise SemposError(
                f"{', '.join(self.references)}: every line is blank. Give a reference with text."
            )
        rows = zip(*self.references.values(), strict=True)
        if any(p.counts_name in ("bleu", "ter") for p in parts) and any(
            len({bool(text_of(i).strip()) for i in row}) > 1 for row in rows
        ):
            warnings.warn(
                "some lines are blank in only some references. As in sacreBLEU, BLEU and TER take "
                "them for empty references, not absent ones.",
                SemposWarning,
                stacklevel=2,
            )
        self._survey = Surveyor(self._annotator, self._needs_trees)
        self._references = [self._survey(name, lines) for name, lines in self.references.items()]

    def score(self, hypotheses: Iterable[Item]) -> Score:
        """One system's score, for a scorer of one metric."""
        if len(self._metrics) > 1:
            raise SemposError(
                "this scorer has several metrics. Call compare({'name': lines}) instead."
            )
        return self.compare({"hypotheses": hypotheses})[0]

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
        return self.prepare(named).count().scores(statistics, () if by is None else by)

    def prepare(self, systems: Iterable[tuple[str, Iterable[Item]]]) -> Trial:
        """Check named systems against the references; for the commands, not part of the API."""
        streams = []
        for name, lines in systems:
            streams.append(self._survey(name, checked_lines(lines, name)))
            require_aligned(name, len(streams[-1].lines), self.references)
        if not streams:
            raise SemposError("no system was given. Pass at least one.")
        everything, annotator, workers = (
            [*self._references, *streams],
            self._annotator,
            self._workers,
        )
        if self._needs_trees and any(stream.has_text for stream in everything):
            annotator, workers = annotator.for_text(workers)
        return Trial(
            self._references,
            streams,
            self._formulas(everything),
            annotator,
            workers,
            self._progress,
        )

    def _formulas(self, streams: Sequence[Stream]) -> list[Formula]:
        settings = replace(
            self._settings,
            extra_sempos=sorted({label for stream in streams for label in stream.sempos}),
            extra_functors=sorted({label for stream in streams for label in stream.functors}),
        )
        formulas = [settings.make(name) for name in self._metrics]
        if any(FACTORED_ORIGIN in stream.origins for stream in streams):
            coarse = [
                s.name
                for s in streams
                if s.sempos and s.sempos <= set(COARSE_SEMPOS) and s.sempos != {"v"}
            ]
            if coarse and settings.classes == "fine" and "n.denot" in settings.extra_sempos:
                raise SemposError(f"{coarse[0]} has only coarse classes. Use --classes coarse.")
            for part in (part for formula in formulas for part in formula.parts):
                if part.name not in _FLAT_METRICS:
                    raise SemposError(
                        f"'{part.name}' needs more than the lemmas and classes of factored input. "
                        f"Use {', '.join(_FLAT_METRICS)}, or give raw text, CoNLL-U or JSON Lines."
                    )
        return formulas
