"""Scores judged sets for the scripts: with the built-in analyser, the disk cache and every core."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.data.examples import TestSet
from sempos.data.settings import Settings
from sempos.evaluation.anchors import Anchors
from sempos.evaluation.counting import Counts
from sempos.evaluation.evaluator import Evaluator
from sempos.metrics.base import Formula
from sempos.studies.judgments import JudgedSet


def evaluator_of(judged: JudgedSet) -> Evaluator:
    return Evaluator(Settings(judged.target, cache=True, jobs=None))


def texts_of(judged: JudgedSet) -> TestSet:
    return Anchors(judged.references, judged.source, None).test_set(judged.systems)


def count_formulas(judged: JudgedSet, formulas: Sequence[Formula]) -> Counts:
    return evaluator_of(judged).evaluate(texts_of(judged), formulas).counts
