"""Scores and their statistics, from counts."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sempos.common.arrays import Array
from sempos.common.constants import DEFAULT_RESAMPLES, DEFAULT_SEED
from sempos.errors import SemposError, SemposWarning, require_known
from sempos.evaluation import significance
from sempos.evaluation.counting import Counts, unscored_lines
from sempos.evaluation.verdicts import LEVEL
from sempos.metrics.base import Formula
from sempos.metrics.length import LengthRatio

MIN_RESAMPLED_LINES = 10


@dataclass(frozen=True)
class Score:
    """One system's result on one metric."""

    system: str
    metric: str
    score: float
    signature: str
    length_ratio: float
    segments: Sequence[float] = field(repr=False)
    """A score for each line; NaN for one that no reference has."""
    ci: tuple[float, float] | None = None
    p: float | None = None
    """Against the first system, after a paired test."""
    by: Mapping[str, Score] = field(default_factory=dict, repr=False)
    """The same, for the lines of each label."""
    ids: Sequence[str] | None = field(default=None, repr=False)
    documents: Sequence[str] | None = field(default=None, repr=False)
    """For each line, where the files have them."""
    skipped: Mapping[str, int] = field(default_factory=dict)
    """By reason, the number of lines that were not scored. An untranslated one counts as empty."""
    cluster: int | None = None
    p_against: Mapping[str, float] | None = field(default=None, repr=False)
    """After a test of all pairs: its rank cluster, from 1, and each other system's corrected p."""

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
    all_pairs: bool = False

    def __post_init__(self) -> None:
        if self.paired is not None:
            require_known("paired test", self.paired, ("bs", "ar"))
        if self.resamples < 1 or self.seed < 0:
            raise SemposError(
                "the number of resamples must be positive, and the seed not negative."
            )

    def require_systems(self, systems: int) -> None:
        if (self.paired or self.all_pairs) and systems < 2:
            raise SemposError("a paired test needs at least two systems. Give another translation.")

    def require_power(self, lines: int) -> None:
        """A gate must be able to fail."""
        if 1 / (self.resamples + 1) >= LEVEL:
            raise SemposError(
                f"with {self.resamples} resamples, no difference can be significant, so the gate "
                "cannot fail. Leave out --resamples, or give 100 or more."
            )
        if self.paired == "ar" and 2 / 2**lines >= LEVEL:
            raise SemposError(
                f"with {lines} lines, no difference can be significant, so the gate cannot fail. "
                "Give more lines."
            )

    def intervals(self, formula: Formula, counts: Array) -> Sequence[tuple[float, float] | None]:
        if not self.confidence:
            return [None] * len(counts)
        resampled = significance.bootstrap_scores(formula, counts, self.resamples, self.seed)
        return list(map(significance.interval, resampled))

    def p_values(self, formula: Formula, counts: Array) -> Sequence[float | None]:
        """Of each system against the first."""
        draws = self.resamples, self.seed
        if self.paired == "bs":
            return [None, *significance.bootstrap_p_values(formula, counts, *draws)[0][1:]]
        if self.paired == "ar":
            tested = (
                significance.paired_randomisation(formula, counts[0], of_system, *draws)
                for of_system in counts[1:]
            )
            return [None, *tested]
        return [None] * len(counts)


def warn_of_few_lines(lines: int, groups: Mapping[str, Sequence[int]]) -> None:
    small = [
        f"'{label}'" for label, members in groups.items() if len(members) < MIN_RESAMPLED_LINES
    ]
    if lines < MIN_RESAMPLED_LINES or small:
        where = "" if lines < MIN_RESAMPLED_LINES else f" with the label {', '.join(small[:5])}"
        warnings.warn(
            f"too few lines{where} for intervals and tests to mean much: they need at least "
            f"{MIN_RESAMPLED_LINES}, and better hundreds.",
            SemposWarning,
            stacklevel=4,
        )


def with_clusters(
    scores: Sequence[Score], formula: Formula, counts: Array, statistics: Statistics
) -> list[Score]:
    p_values = significance.all_pairs_p_values(
        formula, counts, statistics.resamples, statistics.seed
    )
    clusters = significance.clusters(formula, formula.score(counts.sum(1)), p_values, LEVEL)
    clustered = []
    for score, cluster, row in zip(scores, clusters, p_values.tolist(), strict=True):
        against = {
            other.system: p for other, p in zip(scores, row, strict=True) if other is not score
        }
        clustered.append(replace(score, cluster=cluster, p_against=against))
    return clustered


def _scores(
    counts: Counts, formula: Formula, statistics: Statistics, lines: slice | list[int]
) -> list[Score]:
    of_formula, is_scored = counts.of(formula)[:, lines], np.ones(len(counts.test_set), dtype=bool)
    is_scored[unanchored := unscored_lines(counts.test_set, formula.parts)] = False
    values, length = formula.score(of_formula.sum(1)), LengthRatio()
    lengths = length.score(counts.of(length)[:, lines].sum(1))
    intervals, p_values = (
        statistics.intervals(formula, of_formula),
        statistics.p_values(formula, of_formula),
    )
    scores = [
        Score(
            system.name,
            formula.name,
            float(values[i]),
            counts.signature(formula, i),
            float(lengths[i]),
            np.where(is_scored[lines], formula.segment_scores(of_formula[i]), np.nan).tolist(),
            intervals[i],
            p_values[i],
            skipped=counts.test_set.skipped(i, unanchored) if isinstance(lines, slice) else {},
        )
        for i, system in enumerate(counts.test_set.systems)
    ]
    return (
        with_clusters(scores, formula, of_formula, statistics) if statistics.all_pairs else scores
    )


def scores_of(counts: Counts, statistics: Statistics, labels: Sequence[str] = ()) -> list[Score]:
    """By system, then by metric."""
    test_set = counts.test_set
    groups: dict[str, list[int]] = {}
    for line, label in enumerate(labels):
        groups.setdefault(label, []).append(line)
    if statistics.confidence or statistics.paired or statistics.all_pairs:
        warn_of_few_lines(len(test_set), groups)
    by_formula = []
    for formula in counts.formulas:
        parts = {
            label: _scores(counts, formula, statistics, members)
            for label, members in groups.items()
        }
        by_formula.append(
            [
                replace(
                    score,
                    by={label: part[i] for label, part in parts.items()},
                    ids=test_set.ids,
                    documents=test_set.documents,
                )
                for i, score in enumerate(_scores(counts, formula, statistics, slice(None)))
            ]
        )
    return [score for system in zip(*by_formula, strict=True) for score in system]


def by_unit(counts: Counts, scores: Sequence[Score]) -> list[Score]:
    """With a score for each paragraph or document, in place of one for each passage."""
    if not (units := counts.test_set.units):
        return list(scores)
    by_formula = [
        f.segment_scores(np.add.reduceat(counts.of(f), units.first_passages, 1))
        for f in counts.formulas
    ]
    rows = (
        of_formula[system].tolist()
        for system in range(len(counts.test_set.systems))
        for of_formula in by_formula
    )
    return [
        replace(score, segments=row, ids=units.names, documents=None)
        for score, row in zip(scores, rows, strict=True)
    ]
