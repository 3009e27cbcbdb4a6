"""The one road from a test set to its scores, findings and explanations."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.data.examples import UNTRANSLATED, Example, TestSet, Text
from sempos.data.findings import Finding
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.errors import SemposError, SemposWarning, lacks_words
from sempos.evaluation.anchors import Anchors
from sempos.evaluation.arguments import Lines, References
from sempos.evaluation.checking import as_given, require_something_to_check
from sempos.evaluation.consistency import Manners, inconsistencies
from sempos.evaluation.counting import Counts, unscored_lines
from sempos.evaluation.explanation import Explanation, explained_metric
from sempos.evaluation.request import Request
from sempos.evaluation.results import Score, Statistics, by_unit, scores_of
from sempos.evaluation.shortcuts import without_shortcuts
from sempos.evaluation.sources import told_language
from sempos.metrics.base import Formula, Needs, TreeMetric, needs_of
from sempos.metrics.length import LengthRatio, words_by_line
from sempos.metrics.registry import make_metric
from sempos.runner.examples import Annotators, Runner, grouped_by_reference, make_batch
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


def _require_no_reference(formulas: Sequence[Formula]) -> None:
    for metric in (part for formula in formulas for part in formula.parts if part.needs_reference):
        raise SemposError(
            f"'{metric.name}' needs a reference. Give -r REF, or use sempos-deep, "
            "which can judge by the source alone."
        )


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
        self, references: References | None, sources: Lines | None, metrics: Sequence[str] | None
    ) -> Anchors:
        """The references and the source, checked for scoring by these metrics, or for checking."""
        if references is None and sources is None:
            raise SemposError(
                "a translation is judged by a reference, the source or both. Give -r REF or "
                "-s SOURCE; in Python, references or sources."
            )
        if metrics is None:
            language = self.settings.require_language("finding errors")
            return Anchors(references, sources, language, may_lack_references=sources is not None)
        if not metrics:
            raise SemposError("no metric was given. Name at least one, such as 'sempos'.")
        formulas = self.formulas(metrics)
        if references is None:
            _require_no_reference(formulas)
        has_trees = Needs.NODES in needs_of(formulas)
        anchors = Anchors(references, sources, self.settings.language if has_trees else None)
        if any(Needs.SOURCE in part.needs for f in formulas for part in f.parts):
            anchors.source_language = self.source_language(anchors.source)
        if any(part.counts_name in ("bleu", "ter") for f in formulas for part in f.parts):
            anchors.warn_of_blank_references()
        return anchors

    def source_language(self, source: Text | None) -> str | None:
        if source is None:
            return None
        target = self.settings.require_language("judging by the source")
        return self.settings.source_language or told_language(source, target)

    def formulas(self, metrics: Sequence[str], texts: Sequence[Text] = ()) -> list[Formula]:
        """The metrics of these names, ready for `texts`."""
        formulas = [make_metric(name, self.settings) for name in metrics]
        for metric in (part for formula in formulas for part in formula.parts):
            if Needs.TEXT in metric.needs:
                require_words(texts, f"'{metric.name}'")
            metric.adapt(texts)
        return formulas

    def _checking(self, test_set: TestSet, request: Request) -> Request:
        from sempos.judge.checks.terms import Glossary
        from sempos.judge.findings import Checker

        self.settings.require_language("finding errors")
        require_words(test_set.translated, "finding errors")
        names = [system.name for system in test_set.systems]
        glossary = Glossary(self.settings.glossary) if self.settings.glossary else None
        if glossary and not test_set.source:
            raise SemposError("a glossary's terms are looked for in the source. Give -s SOURCE.")
        checker = Checker(deep_model(self.settings.model), self.settings.min_confidence, glossary)
        return replace(request, checker=checker, systems=names)

    def _ready_for(self, test_set: TestSet, request: Request) -> TestSet:
        """With the source's language if, and only if, the source will be read."""
        if not test_set.references:
            _require_no_reference([*request.counted, *request.explained])
        if Needs.SOURCE not in request.needs:
            return replace(test_set, source_language=None) if test_set.source_language else test_set
        if test_set.source_language or not test_set.source:
            return test_set
        return replace(test_set, source_language=self.source_language(test_set.source))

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
        test_set = self._ready_for(test_set, request)
        order = list(range(len(test_set))) if explained else grouped_by_reference(test_set)
        counted, by_line = defaultdict(list), dict[int, list[list[Finding]]]()
        manners: dict[int, list[Manners]] = {}
        for each in (request, Request(of_corpus)) if of_corpus else (request,):
            for lines, outcome in self.runner.map(each, test_set, each.needs, order):
                for name, array in outcome.counts.items():
                    counted[name].append(array)
                by_line.update(zip(lines, outcome.findings, strict=False))
                manners.update(zip(lines, outcome.manners, strict=False))
                for explanations in outcome.explanations:
                    show(explanations)
        arrays = {name: np.concatenate(a, 1)[:, np.argsort(order)] for name, a in counted.items()}
        for metric in metrics:
            arrays[metric.counts_name][:, unscored_lines(test_set, [metric])] = 0
        findings = []
        for system in range(len(test_set.systems)):
            found = [finding for of_line in by_line.values() for finding in of_line[system]]
            if with_findings:
                own = {line: of_line[system] for line, of_line in manners.items()}
                found += inconsistencies(test_set, system, own)
            findings.append(sorted(found, key=lambda finding: finding.line))
        annotators = self.runner.annotator, self.runner.source_annotator(test_set.source_language)
        return Evaluation(Counts(test_set, formulas, arrays, *annotators), findings)

    def count(self, test_set: TestSet, metrics: Sequence[str]) -> Counts:
        formulas = self.formulas(metrics, test_set.translated)
        parts = [part for formula in formulas for part in formula.parts]
        if lacking := len(unscored_lines(test_set, parts)):
            what = "reference" if test_set.references else "source"
            message = f"{lacking} of the {len(test_set)} lines have no {what}, and are not scored."
            if test_set.references and test_set.source and "sempos-deep" in metrics:
                message += " To score all by the source, on another scale, leave out the reference."
            warnings.warn(message, SemposWarning, stacklevel=3)
        for number, system in enumerate(test_set.systems):
            if count := test_set.skipped(number, test_set.unanchored()).get(UNTRANSLATED):
                message = (
                    f"{count} of its {len(system)} units are untranslated, and count as empty."
                )
                warnings.warn(f"{system.name}: {message}", SemposWarning, stacklevel=3)
        return self.evaluate(test_set, formulas).counts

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
        counts = self.count(test_set, metrics)
        return by_unit(counts, scores_of(counts, statistics, labels))

    def check(self, test_set: TestSet) -> list[list[Finding]]:
        """By system, in the order of the lines."""
        require_something_to_check(test_set)
        if self.settings.glossary and test_set.source:
            from sempos.judge.checks.terms import Glossary

            Glossary(self.settings.glossary).require_use(test_set.source.segments)
        return self.findings(test_set)

    def findings(self, test_set: TestSet) -> list[list[Finding]]:
        """As `check`, even where nothing is translated yet."""
        plain = without_shortcuts(test_set, self.settings.require_language("finding errors"))
        by_system = self.evaluate(plain, with_findings=True).findings
        return [list(as_given(*pair)) for pair in zip(test_set.systems, by_system, strict=True)]

    def explain(
        self, test_set: TestSet, metric: str, lines: Sequence[int]
    ) -> list[list[Explanation]]:
        """By line and system. The lines count from 1."""
        system, [formula] = test_set.systems[0], self.formulas([metric], test_set.translated)
        if beyond := [line for line in lines if not 1 <= line <= len(test_set)]:
            raise SemposError(
                f"{system.name} has no line {beyond[0]}. Choose one from 1 to {len(test_set)}."
            )
        request = self._checking(test_set, Request(explained=[explained_metric(formula)]))
        test_set = self._ready_for(test_set, request)
        batches = self.runner.map(request, test_set, request.needs, [line - 1 for line in lines])
        rows = (row for _, outcome in batches for row in outcome.explanations)
        return [[of_system[0] for of_system in row] for row in rows]

    def worst_lines(self, test_set: TestSet, metric: str) -> list[int]:
        """From 1: by the harm of their findings, then by the points lost times their length."""
        formula = explained_metric(self.formulas([metric], test_set.translated)[0])
        evaluation = self.evaluate(test_set, [formula], with_findings=True)
        harms = np.zeros(len(test_set))
        for finding in evaluation.findings[0]:
            harms[finding.line - 1] += finding.harm
        lost = 100 - formula.segment_scores(evaluation.counts.of(formula))[0]
        lost[test_set.unanchored()] = 0
        words = np.max(list(map(words_by_line, test_set.references or test_set.systems)), 0)
        return [int(line) + 1 for line in np.lexsort([-lost * words, -harms])]

    def pairwise(self, candidates: Text, metric: str, source: Segment | None) -> Array:
        """`[i, j]` scores candidate `i` against candidate `j`. Each is analysed once."""
        [formula] = self.formulas([metric], [candidates])
        request, example = Request(formula.parts), Example(0, [], candidates.segments, source)
        has_source = source is not None and Needs.SOURCE in request.needs
        language = self.source_language(Text("source", [source]) if source and has_source else None)
        annotators = Annotators(self.runner.annotator, self.runner.source_annotator(language))
        [analysed] = make_batch([example], annotators, request.needs).examples
        lines, columns = analysed.translations, []
        examples = [Example(j, [line], lines, analysed.source) for j, line in enumerate(lines)]
        # NIST weighs n-grams by all the references of its batch, which must be one here.
        step = 1 if Needs.WHOLE_CORPUS in request.needs else max(1, _PAIRS_AT_ONCE // len(lines))
        for start in range(0, len(lines), step):
            counts = request(Batch(examples[start : start + step])).counts
            side_by_side = np.concatenate([counts[part.counts_name] for part in formula.parts], -1)
            columns.append(formula.segment_scores(side_by_side))
        return np.concatenate(columns, axis=1)
