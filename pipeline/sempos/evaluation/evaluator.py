"""The one road from a test set to its scores, findings and explanations."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.data.examples import Example, TestSet, Text
from sempos.data.findings import Finding
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.errors import SemposError, SemposWarning, lacks_words
from sempos.evaluation.anchors import Anchors
from sempos.evaluation.arguments import Lines, References
from sempos.evaluation.counting import Counts
from sempos.evaluation.explanation import Explanation, explained_metric
from sempos.evaluation.request import Request
from sempos.evaluation.results import Score, Statistics, scores_of
from sempos.metrics.base import Formula, Needs, TreeMetric, needs_of
from sempos.metrics.length import LengthRatio, words_by_line
from sempos.metrics.registry import make_metric
from sempos.runner.examples import Runner, grouped_by_reference, make_batch
from sempos.weights.models import deep_model

_PAIRS_AT_ONCE = 8192
_MEMORY_MEGABYTES = 64
"""Of analyses, with no disk cache: enough for the references to outlast many calls."""

ShowLine = Callable[[list[list[Explanation]]], None]
"""Takes one line's explanations, by system and metric."""


def require_words(texts: Iterable[Text], purpose: str) -> None:
    for text in texts:
        if not text.stored.has_words:
            raise lacks_words(purpose, text.name)


@dataclass
class Evaluation:
    counts: Counts
    findings: list[list[Finding]]
    """By system, in the order of the lines; empty unless they were asked for."""


class Evaluator:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        runner = Runner.of(settings)
        annotator = replace(runner.annotator, memory_megabytes=_MEMORY_MEGABYTES)
        self.runner = replace(runner, annotator=annotator)

    def anchors(
        self, references: References | None, sources: Lines | None, metrics: Sequence[str]
    ) -> Anchors:
        """The references and the source, checked for scoring by these metrics."""
        if not metrics:
            raise SemposError("no metric was given. Name at least one, such as 'sempos'.")
        formulas = self.formulas(metrics)
        language = self.settings.language if Needs.NODES in needs_of(formulas) else None
        anchors = Anchors([] if references is None else references, sources, language)
        if any(part.counts_name in ("bleu", "ter") for f in formulas for part in f.parts):
            anchors.warn_of_blank_references()
        return anchors

    def formulas(self, metrics: Sequence[str], texts: Sequence[Text] = ()) -> list[Formula]:
        """The metrics of these names, ready for `texts`."""
        formulas = [make_metric(name, self.settings) for name in metrics]
        for metric in (part for formula in formulas for part in formula.parts):
            if Needs.TEXT in metric.needs:
                require_words(texts, f"'{metric.name}'")
            metric.adapt(texts)
        return formulas

    def _checking(self, test_set: TestSet, request: Request) -> Request:
        self.settings.require_language("finding errors")
        require_words(test_set.translated, "finding errors")
        names = [system.name for system in test_set.systems]
        return replace(request, model=deep_model(self.settings.model), systems=names)

    def evaluate(
        self,
        test_set: TestSet,
        formulas: Sequence[Formula] = (),
        *,
        with_findings: bool = False,
        explained: Sequence[TreeMetric] = (),
        show: ShowLine = lambda _: None,
    ) -> Evaluation:
        """One pass over all lines. Explanations are too many to keep, so `show` gets them."""
        parts = [LengthRatio(), *(part for formula in formulas for part in formula.parts)]
        metrics = {metric.counts_name: metric for metric in parts}.values()
        of_corpus = [metric for metric in metrics if Needs.WHOLE_CORPUS in metric.needs]
        request = Request([m for m in metrics if m not in of_corpus], explained=explained)
        if with_findings:
            request = self._checking(test_set, request)
        order = list(range(len(test_set))) if explained else grouped_by_reference(test_set)
        counted, by_line = defaultdict(list), dict[int, list[list[Finding]]]()
        for each in (request, Request(of_corpus)) if of_corpus else (request,):
            for lines, outcome in self.runner.map(each, test_set, each.needs, order):
                for name, array in outcome.counts.items():
                    counted[name].append(array)
                by_line.update(zip(lines, outcome.findings, strict=False))
                for explanations in outcome.explanations:
                    show(explanations)
        arrays = {name: np.concatenate(a, 1)[:, np.argsort(order)] for name, a in counted.items()}
        for array in arrays.values():
            array[:, test_set.lacks_reference] = 0
        findings = [
            [finding for line in sorted(by_line) for finding in by_line[line][system]]
            for system in range(len(test_set.systems))
        ]
        return Evaluation(Counts(test_set, formulas, arrays, self.runner.annotator), findings)

    def count(self, test_set: TestSet, metrics: Sequence[str]) -> Counts:
        if lacking := len(test_set.lacks_reference):
            message = (
                f"{lacking} of the {len(test_set)} lines have no reference, and are not scored."
            )
            warnings.warn(message, SemposWarning, stacklevel=3)
        return self.evaluate(test_set, self.formulas(metrics, test_set.translated)).counts

    def score(
        self,
        test_set: TestSet,
        metrics: Sequence[str],
        statistics: Statistics | None = None,
        labels: Sequence[str] = (),
    ) -> list[Score]:
        """By system, then by metric."""
        statistics = statistics or Statistics()
        statistics.require_systems(len(test_set.systems))
        return scores_of(self.count(test_set, metrics), statistics, labels)

    def check(self, test_set: TestSet) -> list[list[Finding]]:
        """By system, in the order of the lines."""
        for system in (system for system in test_set.systems if any(system.absent)):
            problem = (
                f"{sum(system.absent)} of its {len(system)} units have no finished translation"
            )
            drafts = any(s.is_absent and s.text for s in system.segments)
            remedy = f" To check the drafts too, give {system.file}#drafts" * bool(
                drafts and system.file
            )
            if all(system.absent):
                raise SemposError(
                    f"{system.name}: {problem}, so there is nothing to check.{remedy}"
                )
            message = f"{system.name}: {problem}, and are not checked.{remedy}"
            warnings.warn(message, SemposWarning, stacklevel=3)
        return self.evaluate(test_set, with_findings=True).findings

    def explain(self, test_set: TestSet, metric: str, lines: Sequence[int]) -> list[Explanation]:
        """These lines, counted from 1, of a test set's only system."""
        [system], [formula] = test_set.systems, self.formulas([metric], test_set.translated)
        if beyond := [line for line in lines if not 1 <= line <= len(test_set)]:
            raise SemposError(
                f"{system.name} has no line {beyond[0]}. Choose one from 1 to {len(test_set)}."
            )
        request = self._checking(test_set, Request(explained=[explained_metric(formula)]))
        batches = self.runner.map(request, test_set, request.needs, [line - 1 for line in lines])
        return [row[0][0] for _, outcome in batches for row in outcome.explanations]

    def worst_lines(self, test_set: TestSet, metric: str) -> list[int]:
        """From 1: by the harm of their findings, then by the points lost times their length."""
        formula = explained_metric(self.formulas([metric], test_set.translated)[0])
        evaluation = self.evaluate(test_set, [formula], with_findings=True)
        harms = np.zeros(len(test_set))
        for finding in evaluation.findings[0]:
            harms[finding.line - 1] += finding.harm
        lost = 100 - formula.segment_scores(evaluation.counts.of(formula))[0]
        lost[test_set.lacks_reference] = 0
        words = np.max(list(map(words_by_line, test_set.references)), 0)
        return [int(line) + 1 for line in np.lexsort([-lost * words, -harms])]

    def pairwise(self, candidates: Text, metric: str, source: Segment | None) -> Array:
        """`[i, j]` scores candidate `i` against candidate `j`. Each is analysed once."""
        [formula] = self.formulas([metric], [candidates])
        request, example = Request(formula.parts), Example(0, [], candidates.segments, source)
        [analysed] = make_batch([example], self.runner.annotator, request.needs).examples
        lines, columns = analysed.translations, []
        examples = [Example(j, [line], lines, analysed.source) for j, line in enumerate(lines)]
        # NIST weighs n-grams by all the references of its batch, which must be one here.
        step = 1 if Needs.WHOLE_CORPUS in request.needs else max(1, _PAIRS_AT_ONCE // len(lines))
        for start in range(0, len(lines), step):
            counts = request(Batch(examples[start : start + step])).counts
            side_by_side = np.concatenate([counts[part.counts_name] for part in formula.parts], -1)
            columns.append(formula.segment_scores(side_by_side))
        return np.concatenate(columns, axis=1)
