"""Fits the score's formula, with a reference or with none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from statistics import fmean

import numpy as np

from sempos.judge.head import Costs, Scale
from sempos.judge.suspects import Suspect
from sempos.metrics.deep.formula import overlap_loss, penalties
from training.deep.samples import Sample
from training.deep.word_head import fit_costs

_TYPICAL_SCORE, _FIRST_ERROR, _FULL_WEIGHT_PAIRS = 0.72, 2.0, 5000
_MEANING = 0.2
"""What all the model-written pairs are worth, beside the segments' tau."""
_WRITTEN = ("natural", "written")


def _by_line(samples: Sequence[Sample]) -> list[list[int]]:
    """The translations that compete: those with the same anchors."""
    lines = defaultdict(list)
    for i, sample in enumerate(samples):
        case, label = sample.case, sample.label
        lines[
            case.set,
            case.folder,
            case.example.source,
            case.example.lines[0],
            label.anchor,
            label.may_use_source,
        ].append(i)
    return [members for members in lines.values() if len(members) > 1]


def rival_pairs(samples: Sequence[Sample]) -> dict[str, np.ndarray]:
    """By set, the better and the worse of each pair."""
    pairs = defaultdict(list)
    for members in _by_line(samples):
        case = samples[members[0]].case
        targets = {
            i: case.scores.get(samples[i].text, -(samples[i].label.is_fatal is not False))
            for i in members
        }
        name = "bio21" if case.set.startswith("bio") else f"{case.set} {case.folder}".strip()
        pairs[name] += [(a, b) for a, b in product(members, members) if targets[a] > targets[b]]
        if case.set in _WRITTEN:
            free, close = ([i for i in members if samples[i].label.hypothesis == k] for k in (2, 3))
            pairs["free over close"] += product(free, close)
    return {name: np.array(found) for name, found in pairs.items() if found}


def agreement(losses: np.ndarray, pairs: dict[str, np.ndarray]) -> dict[str, float]:
    return {
        name: float(np.sign(losses[p[:, 1]] - losses[p[:, 0]]).mean()) for name, p in pairs.items()
    }


def _objective(losses: np.ndarray, pairs: dict[str, np.ndarray]) -> float:
    """Small sets count for less."""
    taus = agreement(losses, pairs)
    meaning = fmean(taus.pop(name, 0.0) for name in (*_WRITTEN, "free over close", "short"))
    weights = [min(1, len(pairs[name]) / _FULL_WEIGHT_PAIRS) for name in taus]
    return (fmean(taus.values(), weights) if taus else 0.0) + _MEANING * meaning / 2


def _fitted(samples: Sequence[Sample], gaps: Sequence[str]) -> Scale:
    ranked = [s for s in samples if s.case.scores or s.case.set == "short"]
    return fit_costs([[ranked[i] for i in members] for members in _by_line(ranked)], gaps)


def fit_scale(
    samples: Sequence[Sample], weighed: Sequence[list[Suspect]], gaps: Sequence[str]
) -> tuple[Scale, dict[str, float]]:
    """And its agreement with people, each line scored by a head that did not see it."""
    wording, overlap = np.zeros(len(samples)), np.zeros(len(samples))
    for fold in {sample.case.fold for sample in samples}:
        others = [sample for sample in samples if sample.case.fold != fold]
        costs = Costs(_fitted(others if any(s.case.scores for s in others) else samples, gaps))
        for i, sample in ((i, s) for i, s in enumerate(samples) if s.case.fold == fold):
            wording[i] = sample.shares @ costs(sample.word_features.astype(np.float32))
            overlap[i] = overlap_loss(sample.gaps, costs.terms)
    is_judged, pairs = (
        np.array([bool(sample.case.scores) for sample in samples]),
        rival_pairs(samples),
    )
    choices = []
    for steepness in (3.0, 4.5, 6.0):
        terms = {"steepness": steepness, "first error": _FIRST_ERROR}
        stretches, both = (
            np.array(
                [
                    penalties(found, s.anchor_words, terms | {"errors": size}).sum()
                    for s, found in zip(samples, weighed, strict=True)
                ]
            )
            for size in (0, 1)
        )
        for of_overlap, of_errors in product((0.5, 1, 2, 3, 4.5), (0.5, 1, 1.5, 2.2, 3.3)):
            plain = wording + of_overlap * overlap
            size = of_errors * np.median(plain[is_judged])
            unit = -np.log(_TYPICAL_SCORE) / np.median(
                (plain + size * (both - stretches))[is_judged]
            )
            losses = unit * (plain + size * (both - stretches)) + stretches
            choices.append(
                (
                    _objective(losses, pairs),
                    losses,
                    of_overlap,
                    unit,
                    terms | {"errors": unit * size},
                )
            )
    _, losses, of_overlap, unit, terms = max(choices, key=lambda choice: choice[0])
    scale = _fitted(samples, gaps)
    terms |= {"wording": unit} | {name: unit * of_overlap * scale.terms[name] for name in gaps}
    scale.terms = {name: round(float(value), 5) for name, value in terms.items()}
    return scale, agreement(losses, pairs)
