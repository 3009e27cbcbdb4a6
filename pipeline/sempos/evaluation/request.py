"""What is asked of one pass over a test set. A request travels to the workers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.data.findings import Finding
from sempos.evaluation.explanation import Explanation, explain_batch
from sempos.judge.findings import line_findings
from sempos.judge.judge import judge_of
from sempos.metrics.base import Metric, Needs, TreeMetric, needs_of
from sempos.weights.models import Model


@dataclass
class Outcome:
    """What a request made of one batch."""

    counts: dict[str, Array]
    findings: list[list[list[Finding]]]
    """By example and system."""
    explanations: list[list[list[Explanation]]]
    """By example, system and metric."""


@dataclass(frozen=True)
class Request:
    counted: Sequence[Metric] = ()
    model: Model | None = None
    """That of the judge, if findings are wanted."""
    systems: Sequence[str] = ()
    """Their names, for the findings."""
    explained: Sequence[TreeMetric] = ()

    @property
    def needs(self) -> Needs:
        to_check = Needs.TREES | Needs.VECTORS | Needs.SOURCE | Needs.NEIGHBOURS
        needs = needs_of([*self.counted, *self.explained])
        return needs | to_check if self.model else needs

    def __call__(self, batch: Batch) -> Outcome:
        models = {model for metric in (*self.counted, *self.explained) for model in metric.models}
        for model in filter(None, {*models, self.model}):
            model.require_same_here()
        outcome = Outcome({m.counts_name: m.count(batch) for m in self.counted}, [], [])
        if self.model:
            judge, systems = judge_of(self.model), list(enumerate(self.systems))
            outcome.findings = [
                [line_findings(judge, batch, i, system, name) for system, name in systems]
                for i in range(len(batch.examples))
            ]
        by_metric = [explain_batch(metric, batch) for metric in self.explained]
        for i, of_line in enumerate(outcome.findings if by_metric else ()):
            outcome.explanations.append(
                [
                    [structs.replace(table[i][system], findings=findings) for table in by_metric]
                    for system, findings in enumerate(of_line)
                ]
            )
        return outcome
