"""Fits how far each rule can be trusted, the penalty for an error, and the findings' thresholds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean, median

import numpy as np
from scipy.optimize import minimize

from sempos.common.arrays import probability
from sempos.data.findings import LINE_KINDS
from sempos.judge.copied import trusting_copies
from sempos.judge.evidence import EVIDENCE, evidence
from sempos.judge.head import Head, Verdicts, Weights
from sempos.judge.suspects import Suspect, overlaps, touch
from sempos.judge.weighing import Assessment, cleared, seen_by_encoder, weigh
from sempos.metrics.deep.formula import GAPS, losses_of
from training.deep.lessons import covered
from training.deep.samples import Sample

_TYPICAL_SCORE = 0.72
_FIRST_ERROR = 2.0
_NO_PENALTY = {"errors": 0.0, "steepness": 1.0, "first error": _FIRST_ERROR}
_MEANING = 0.25
"""What all the natural pairs are worth, beside the segments' tau."""
_RECENT, _OLD = ("wmt21", "wmt22", "wmt24"), ("wmt10", "wmt13")
_LEAST_RECALL, _MOST_FALSE_ALARMS = 0.14, 0.08
_RIDGE, _WRITTEN_SHARE = 0.5, 3.0


def verdicts_of(sample: Sample, head: Head) -> tuple[Verdicts, Verdicts]:
    verdicts = [
        Verdicts(
            reading.words,
            *head.outputs(features),
            reading.in_source and reading.in_source.unsupported,
        )
        for reading, features in zip(sample.readings, sample.features, strict=True)
    ]
    return trusting_copies(verdicts)


def _is_right(sample: Sample, suspect: Suspect) -> bool | None:
    """None where the labels cannot tell."""
    verdict = sample.verdict
    if verdict.is_fatal is False:
        return False
    if sample.case.lesson.is_made_up:
        hits = [overlaps(suspect.span, s) for s in verdict.fatal or ()]
        return (
            any(hits + [overlaps(suspect.anchor_span, s) for s in verdict.reference_fatal or ()])
            or None
        )
    if verdict.errors is None or not suspect.span:
        return None
    return any(overlaps(suspect.span, span) for span in verdict.errors)


def _share(sample: Sample) -> float:
    """Written pairs are few and natural."""
    return _WRITTEN_SHARE if sample.case.set == "written" else 1.0


def _logistic(
    cases: Sequence[tuple[Sample, Suspect, list[float]]],
) -> tuple[dict[str, float], list[float]]:
    """A bias for each rule, and one weight for each piece of evidence."""
    known = [
        (sample, s, row, y) for sample, s, row in cases if (y := _is_right(sample, s)) is not None
    ]
    if not known:
        return {}, [0.0] * EVIDENCE
    names = sorted({suspect.rule for _, suspect, _, _ in known})
    x = np.array([[suspect.rule == name for name in names] + row for _, suspect, row, _ in known])
    y, share = (
        np.array([y for *_, y in known]),
        np.array([_share(sample) for sample, *_ in known]),
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = x @ weights
        value = share @ (np.logaddexp(0, logits) - y * logits) + _RIDGE * weights @ weights
        return value, (share * (probability(logits) - y)) @ x + 2 * _RIDGE * weights

    fitted = minimize(loss, np.zeros(x.shape[1]), jac=True).x.round(3).tolist()
    return dict(zip(names, fitted, strict=False)), fitted[len(names) :]


def fit_rules(samples: Sequence[Sample], head: Head) -> None:
    """How far to trust each rule's suspects, and those that only the encoder sees."""
    by_rules, by_encoder = [], []
    for sample in samples:
        verdicts = verdicts_of(sample, head)
        doubtful = [s for s in sample.suspects if not (s.is_sure or s.is_clearance)]
        seen = seen_by_encoder(cleared(verdicts, sample.suspects))
        # What a rule has found is the rule's to answer for.
        seen = [s for s in seen if not any(touch(s, other) for other in doubtful)]
        for cases, suspects in ((by_rules, doubtful), (by_encoder, seen)):
            cases += [(sample, s, evidence(sample.comparison, s, verdicts)) for s in suspects]
    (rules, head.weights.evidence), (peaks, head.weights.encoder_evidence) = map(
        _logistic, (by_rules, by_encoder)
    )
    head.weights.rules = rules | peaks


@dataclass
class Scored:
    sample: Sample
    assessment: Assessment
    is_copy: bool = False

    @classmethod
    def of(cls, sample: Sample, head: Head) -> Scored:
        verdicts = verdicts_of(sample, head)
        if sample.comparison.translation.plain == sample.comparison.anchor.plain:
            return cls(sample, Assessment([], tuple(verdicts)), True)
        assessment = weigh(sample.comparison, sample.suspects, verdicts, head.weights)
        return cls(sample, assessment)

    def losses(self, terms: dict[str, float]) -> list[float]:
        """Of the wording, of the overlap, and of the errors."""
        return list(map(np.sum, losses_of(self.assessment, self.sample.gaps, terms)))

    def loss(self, terms: dict[str, float]) -> float:
        return sum(self.losses(terms)) * (not self.is_copy)

    @property
    def worst(self) -> float:
        return max((suspect.confidence for suspect in self.assessment.suspects), default=0.0)


def agreement(cases: Sequence[Sequence[Scored]], terms: dict[str, float]) -> dict[str, float]:
    """Kendall's tau on each judged set, and how often a good line beats a bad one on the others."""
    outcomes = defaultdict(list)
    for scored in cases:
        case, losses = scored[0].sample.case, [own.loss(terms) for own in scored]
        for (a, first), (b, second) in combinations(zip(scored, losses, strict=True), 2):
            x, y = a.sample.verdict, b.sample.verdict
            if case.scores:
                gap = (
                    case.scores[case.lesson.lines[x.hypothesis]]
                    - case.scores[case.lesson.lines[y.hypothesis]]
                )
                outcomes[case.set] += [np.sign(gap * (second - first))] if gap else []
            elif x.reference == y.reference and x.is_fatal != y.is_fatal:
                outcomes[case.set].append((first < second) == y.is_fatal)
        if case.set == "natural":
            outcomes["free over close"].append(losses[1] < losses[2])
    return {name: fmean(own) for name, own in outcomes.items() if own}


def _merit(measured: dict[str, float]) -> float:
    """Today's systems count twice as much as old ones."""
    recent, old = (
        fmean([value for name, value in measured.items() if name.startswith(years)] or [0])
        for years in (_RECENT, _OLD)
    )
    meaning = (2 * measured["natural"] + measured["free over close"]) / 3
    return (2 * recent + old) / 3 + _MEANING * meaning


def fit_terms(cases: Sequence[Sequence[Scored]], weights: Weights) -> None:
    """A search on held-out lines; then one scale, so that a typical line keeps 72 points."""
    judged = [own for scored in cases for own in scored if own.sample.case.scores]
    typical = median(sum(own.losses(weights.terms | _NO_PENALTY)) for own in judged)
    choices = [
        weights.terms
        | {name: overlap * weights.terms[name] for name in GAPS}
        | {"errors": size * typical, "steepness": steepness, "first error": _FIRST_ERROR}
        for overlap, size, steepness in product((2, 3, 4.5, 6), (1.5, 2.2, 3.3), (3.0, 5.0, 7.0))
    ]
    terms = max(choices, key=lambda own: _merit(agreement(cases, own)))
    scale = -np.log(_TYPICAL_SCORE) / median(own.loss(terms) for own in judged)
    scaled = {name: scale * terms[name] for name in ("wording", *GAPS, "errors")}
    weights.terms = {name: round(float(value), 5) for name, value in (terms | scaled).items()}


def marked_words(scored: Sequence[Scored]) -> tuple[np.ndarray, np.ndarray]:
    """For the words of lines with spans, the chance that people mark each, and whether they did.

    Lines with a fault of the whole are left out: a few refusals would make half of the recall.
    """
    chances, marked = [], []
    for own in scored:
        is_faulty = any(suspect.kind in LINE_KINDS for suspect in own.sample.suspects)
        if is_faulty or own.sample.verdict.errors is None:
            continue
        side = own.assessment.verdicts[0]
        is_word = [text.isalnum() for text in side.words.texts]
        chances.append(probability(side.error)[is_word])
        marked.append(np.array(covered(side.words.spans, own.sample.verdict.errors))[is_word])
    return np.concatenate(chances), np.concatenate(marked)


def fit_thresholds(scored: Sequence[Scored], weights: Weights) -> None:
    """Few right lines may get a major finding; minor ones go on until they cover enough errors."""
    right = [
        own.worst
        for own in scored
        if own.sample.case.set == "natural" and not own.sample.verdict.is_fatal
    ]
    major = max(0.5, float(np.quantile(right, 1 - _MOST_FALSE_ALARMS)))
    chances, marked = marked_words(
        [own for own in scored if own.sample.case.set.startswith("wmt24")]
    )
    marked_from = float(np.quantile(chances[marked], 1 - _LEAST_RECALL))
    weights.thresholds = {
        "major": round(major, 3),
        "minor": round(0.8 * major, 3),
        "marked": round(marked_from, 3),
    }
