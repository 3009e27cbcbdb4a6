"""All that the report shows of a test set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.common.constants import DEEP
from sempos.data.examples import TestSet
from sempos.data.settings import Settings
from sempos.evaluation.counting import Counts
from sempos.evaluation.evaluator import Evaluator, ShowLine
from sempos.evaluation.results import Score, Statistics, scores_of
from sempos.evaluation.significance import bootstrap_p_values
from sempos.metrics.base import Formula, Metric, TreeMetric
from sempos.metrics.overlap import OVERLAP_METRICS
from sempos.metrics.registry import make_metric


class Workings(NamedTuple):
    """What the scores of a metric with no trees come from."""

    names: Sequence[str]
    values: Array
    """By system, line and name."""


@dataclass(frozen=True)
class Overview:
    test_set: TestSet
    formulas: Sequence[Formula]
    scores: Sequence[Sequence[Score]]
    """By system and metric."""
    p_values: Sequence[Sequence[Sequence[float]]]
    """By metric, of each system against each."""
    explained: Sequence[TreeMetric]
    workings: dict[str, Workings]
    """Of the other metrics."""
    resamples: int
    seed: int


def shown_metrics(metrics: Sequence[str], settings: Settings, has_reference: bool) -> list[str]:
    """Exact matches and BLEU are shown beside any others, wherever there is a reference."""
    names = [make_metric(metric, settings).name for metric in metrics or [DEEP]]
    if has_reference:
        names += ["bleu"] if set(names) & set(OVERLAP_METRICS) else ["sempos", "bleu"]
    return list(dict.fromkeys(names))


def _workings(counts: Counts, formula: Formula) -> Workings:
    if isinstance(formula, Metric):
        return Workings(formula.count_names, counts.of(formula))
    scores = [part.segment_scores(counts.of(part)) for part in formula.parts]
    return Workings([part.name for part in formula.parts], np.stack(scores, -1))


def overview(
    evaluator: Evaluator,
    test_set: TestSet,
    metrics: Sequence[str],
    statistics: Statistics,
    show: ShowLine,
) -> Overview:
    formulas = evaluator.formulas(metrics, test_set.translated)
    explained = [formula for formula in formulas if isinstance(formula, TreeMetric)]
    explained = explained or [f for f in evaluator.formulas([DEEP]) if isinstance(f, TreeMetric)]
    counts = evaluator.evaluate(
        test_set, formulas, with_findings=True, explained=explained, show=show
    ).counts
    statistics = replace(statistics, all_pairs=len(test_set.systems) > 1)
    scores, draws = scores_of(counts, statistics), (statistics.resamples, statistics.seed)
    return Overview(
        test_set,
        formulas,
        [scores[start : start + len(formulas)] for start in range(0, len(scores), len(formulas))],
        [bootstrap_p_values(formula, counts.of(formula), *draws) for formula in formulas],
        explained,
        {f.name: _workings(counts, f) for f in formulas if not isinstance(f, TreeMetric)},
        *draws,
    )
