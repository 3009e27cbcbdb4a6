"""All that the report shows of a test set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sempos.data.examples import TestSet
from sempos.data.settings import Settings
from sempos.evaluation.evaluator import Evaluator, ShowLine
from sempos.evaluation.rates import Rate, summarise
from sempos.evaluation.results import Score, Statistics, scores_of
from sempos.evaluation.significance import bootstrap_p_values
from sempos.metrics.base import Formula, TreeMetric
from sempos.metrics.overlap import OVERLAP_METRICS
from sempos.metrics.registry import make_metric


@dataclass(frozen=True)
class Overview:
    test_set: TestSet
    formulas: Sequence[Formula]
    scores: Sequence[Sequence[Score]]
    """By system and metric."""
    p_values: Sequence[Sequence[Sequence[float]]]
    """By metric, of each system against each."""
    rates: Sequence[Rate]
    explained: Sequence[TreeMetric]
    """The first matches exactly."""
    resamples: int
    seed: int


def with_required_metrics(metrics: Sequence[str], settings: Settings) -> list[str]:
    """The report needs exact matches to show, and BLEU to set against them."""
    names = [make_metric(metric, settings).name for metric in metrics]
    exact = [] if set(names) & set(OVERLAP_METRICS) else ["sempos"]
    return list(dict.fromkeys([*names, *exact, "bleu"]))


def overview(
    evaluator: Evaluator,
    test_set: TestSet,
    metrics: Sequence[str],
    statistics: Statistics,
    show: ShowLine,
) -> Overview:
    formulas = evaluator.formulas(metrics, test_set.translated)
    explained = [formula for formula in formulas if isinstance(formula, TreeMetric)]
    explained.sort(key=lambda metric: metric.name not in OVERLAP_METRICS)
    evaluation = evaluator.evaluate(
        test_set, formulas, with_findings=True, explained=explained, show=show
    )
    counts, draws = evaluation.counts, (statistics.resamples, statistics.seed)
    scores = scores_of(counts, statistics)
    return Overview(
        test_set,
        formulas,
        [scores[start : start + len(formulas)] for start in range(0, len(scores), len(formulas))],
        [bootstrap_p_values(formula, counts.of(formula), *draws) for formula in formulas],
        summarise(test_set, evaluation.findings, *draws),
        explained,
        *draws,
    )
