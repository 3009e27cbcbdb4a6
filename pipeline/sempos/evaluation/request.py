"""What is asked of one pass over a test set. A request travels to the workers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import structs

from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.data.findings import Finding, surest_first
from sempos.evaluation.consistency import Manners
from sempos.evaluation.explanation import Explanation, explain_batch
from sempos.metrics.base import Metric, Needs, TreeMetric, needs_of

if TYPE_CHECKING:
    from sempos.judge.findings import Checker


@dataclass
class Outcome:
    """What a request made of one batch."""

    counts: dict[str, Array]
    findings: list[list[list[Finding]]]
    """By example and system."""
    explanations: list[list[list[Explanation]]]
    """By example, system and metric."""
    manners: list[list[Manners]] = field(default_factory=list)
    """By example and system, where findings are wanted."""


@dataclass(frozen=True)
class Request:
    counted: Sequence[Metric] = ()
    checker: Checker | None = None
    """If findings are wanted."""
    systems: Sequence[str] = ()
    """Their names, for the findings."""
    explained: Sequence[TreeMetric] = ()

    @property
    def needs(self) -> Needs:
        to_check = Needs.TREES | Needs.VECTORS | Needs.SOURCE | Needs.NEIGHBOURS
        needs = needs_of([*self.counted, *self.explained])
        return needs | to_check if self.checker else needs

    def __call__(self, batch: Batch) -> Outcome:
        models = {model for metric in (*self.counted, *self.explained) for model in metric.models}
        for model in models | ({self.checker.model} if self.checker else set()):
            model.require_same_here()
        outcome = Outcome({m.counts_name: m.count(batch) for m in self.counted}, [], [])
        if checker := self.checker:
            outcome.findings = [
                [
                    checker.of_line(batch, i, system, name)
                    for system, name in enumerate(self.systems)
                ]
                for i in range(len(batch.examples))
            ]
            outcome.manners = [list(map(checker.manners, e.translations)) for e in batch.examples]
        by_metric = [explain_batch(metric, batch) for metric in self.explained]
        for i, of_line in enumerate(outcome.findings if by_metric else ()):
            outcome.explanations.append(
                [
                    [structs.replace(table[i][system], findings=findings) for table in by_metric]
                    for system, findings in enumerate(map(surest_first, of_line))
                ]
            )
        return outcome
