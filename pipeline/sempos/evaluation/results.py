"""Scores and their statistics, from counts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sempos.constants import DEFAULT_RESAMPLES, DEFAULT_SEED, VERSION
from sempos.errors import SemposError, require_known
from sempos.evaluation import significance
from sempos.metrics.base import Array, Formula
from sempos.metrics.length import LengthRatio


@dataclass(frozen=True)
class Score:
    """One system's result on one metric."""

    system: str
    metric: str
    score: float
    signature: str
    length_ratio: float
    segments: Sequence[float] = field(repr=False)
    """A score for each line."""
    ci: tuple[float, float] | None = None
    p: float | None = None
    """Against the first system, after a paired test."""
    by: Mapping[str, Score] = field(default_factory=dict, repr=False)
    """The same, for the lines of each label."""

    def __float__(self) -> float:
        return self.score

    def __str__(self) -> str:
        return (
            f"{self.metric} = {self.score:.2f} (length ratio {self.length_ratio:.3f}) "
            f"{self.signature}"
        )


@dataclass(frozen=True)
class Statistics:
    confidence: bool = False
    paired: str | None = None
    resamples: int = DEFAULT_RESAMPLES
    seed: int = DEFAULT_SEED

    def __post_init__(self) -> None:
        if self.paired is not None:
            require_known("paired test", self.paired, ("bs", "ar"))
        if self.resamples < 1 or self.seed < 0:
            raise SemposError(
                "the number of resamples must be positive, and the seed not negative."
            )


def _merge_fields(groups: Iterable[str]) -> str:
    """`key:value` fields, each key once; differing values are joined by a plus."""
    values: dict[str, set[str]] = {}
    for key, _, value in (f.partition(":") for group in groups for f in group.split("|") if f):
        values.setdefault(key, set()).add(value)
    return "|".join(f"{key}:{'+'.join(sorted(found))}" for key, found in values.items())


@dataclass(frozen=True)
class Counts:
    """All that is kept of a run: every metric's counts for each system and line."""

    systems: Sequence[str]
    formulas: Sequence[Formula]
    arrays: Mapping[str, Array]
    origins: Sequence[Sequence[str]]
    """For each system, what annotated it and the references."""
    references: int

    def of(self, formula: Formula) -> Array:
        arrays = [self.arrays[metric.counts_name] for metric in formula.parts]
        return arrays[0] if len(arrays) == 1 else np.concatenate(arrays, axis=-1)

    def signature(self, formula: Formula, system: int) -> str:
        fields = [f"version:{VERSION}"]
        if any(metric.needs_trees for metric in formula.parts):
            fields += self.origins[system]
        fields += [*(metric.settings for metric in formula.parts), f"nrefs:{self.references}"]
        return f"{formula.name}|{_merge_fields(fields)}"

    def _scores(
        self,
        formula: Formula,
        statistics: Statistics,
        lines: slice | list[int],
        by: Mapping[str, list[Score]],
    ) -> list[Score]:
        counts = self.of(formula)[:, lines]
        values = formula.score(counts.sum(1))
        lengths = LengthRatio().score(self.arrays[LengthRatio.name][:, lines].sum(1))
        draws = statistics.resamples, statistics.seed
        if statistics.confidence or statistics.paired == "bs":
            resampled = significance.bootstrap_scores(formula, counts, *draws)
        scores = []
        for i, system in enumerate(self.systems):
            p = None
            if i and statistics.paired == "bs":
                p = significance.paired_bootstrap(
                    resampled[i] - resampled[0], values[i] - values[0]
                )
            elif i and statistics.paired == "ar":
                p = significance.paired_randomisation(formula, counts[0], counts[i], *draws)
            scores.append(
                Score(
                    system,
                    formula.name,
                    float(values[i]),
                    self.signature(formula, i),
                    float(lengths[i]),
                    formula.segment_scores(counts[i]).tolist(),
                    significance.interval(resampled[i]) if statistics.confidence else None,
                    p,
                    {label: part[i] for label, part in by.items()},
                )
            )
        return scores

    def scores(self, statistics: Statistics, labels: Sequence[str] = ()) -> list[Score]:
        """By system, then by metric."""
        groups: dict[str, list[int]] = {}
        for line, label in enumerate(labels):
            groups.setdefault(label, []).append(line)
        by_formula = []
        for formula in self.formulas:
            by = {
                label: self._scores(formula, statistics, lines, {})
                for label, lines in groups.items()
            }
            by_formula.append(self._scores(formula, statistics, slice(None), by))
        return [score for system in zip(*by_formula, strict=True) for score in system]
