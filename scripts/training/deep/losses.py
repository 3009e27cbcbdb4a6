"""What a batch of examples asks of a network, and how wrong the network was.

A network answers with a row for each word: by label, the translation's and then the reference's.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sempos.common.arrays import probability
from sempos.judge.encoder.network import (
    ANCHOR_COST,
    ANCHOR_FATAL,
    COST,
    ERROR,
    ERROR_KINDS,
    FATAL,
    FIRST_KIND,
    MAJOR,
    OUTPUTS,
)
from sempos.judge.encoder.pieces import Pieces
from training.deep.examples import Label, Span, TrainingExample, covered

_SHARPNESS, _TARGET_SHARPNESS = 3.0, 2.0
_TAUGHT = {COST: 0.5, ERROR: 0.4, MAJOR: 0.2, FATAL: 0.25}
_TAUGHT_OF_ANCHOR = {ANCHOR_COST: 0.5, ANCHOR_FATAL: 0.25}
_NEAREST_KIND = {
    **dict.fromkeys(("antonym", "quantifier"), "wrong-word"),
    **dict.fromkeys(("unit", "date"), "number"),
    "modality": "tense",
    "chatter": "addition",
    "copied": "untranslated",
}
"""For the kinds that the network has no output for."""


class Tokenised(NamedTuple):
    """A example, and the pieces of each of its texts."""

    example: TrainingExample
    lines: list[Pieces]


class Targets(NamedTuple):
    """A target is a pair in the last axis: a probability, and its weight."""

    words: Tensor
    label_of_row: Tensor
    is_anchor: Tensor
    anchor_lengths: Tensor
    fatalities: Tensor
    rivals: Tensor
    """Pairs of labels on translations of one reference."""
    wins: Tensor
    """For each pair, that the first is the better."""


def _mark_fatal(targets: np.ndarray, words: list[Span], spans: list[Span], weight: float) -> None:
    """A long span counts little more than a short one."""
    wrong = np.array(covered(words, spans))
    targets[:, 0], targets[:, 1] = (
        wrong,
        weight * np.where(wrong, 2 / max(1, wrong.sum()) ** 0.5, 1),
    )


def _mark_errors(targets: np.ndarray, words: list[Span], spans: list[Span], weight: float) -> None:
    """The words of a long span count for less, since few of them are the error itself."""
    targets[:, 1] = weight
    for span in spans:
        inside = np.array(covered(words, [span]))
        targets[inside] = 1, weight * min(1.5, 2 / max(1, inside.sum()) ** 0.5)


def _mark_kinds(targets: np.ndarray, words: list[Span], label: Label) -> None:
    """Only a wrong word is asked for its kind."""
    if label.kinds is not None:
        marked, weight = zip(label.errors, label.kinds, strict=True), 0.1
    else:
        marked, weight = ((span, label.kind) for span in label.fatal or label.errors or ()), 0.02
    for span, kind in marked:
        inside, kind = np.array(covered(words, [span])), _NEAREST_KIND.get(kind, kind)
        if kind in ERROR_KINDS and inside.any():
            targets[inside, :, 0] = [own == kind for own in ERROR_KINDS]
            targets[inside, :, 1] = weight / inside.sum()


def _labelled_words(label: Label, tokenised: Tokenised, targets: np.ndarray) -> None:
    words, anchor_words = (tokenised.lines[i].spans for i in (label.hypothesis, label.anchor))
    own, weight = targets[: len(words)], 0.15 if tokenised.example.is_synthetic else 0.05
    if label.errors is not None:
        # A model's labels are fuller than people's, so its silence says more.
        trust = 1 if label.kinds is None else 3
        _mark_errors(own[:, ERROR], words, label.errors, 0.12 * trust)
        _mark_errors(own[:, MAJOR], words, label.major, 0.08 * trust)
        # A word that was left unmarked does not change the meaning.
        own[:, FATAL, 1] = 0.05 * (1 - own[:, ERROR, 0])
    if label.fatal is not None:
        _mark_fatal(own[:, FATAL], words, label.fatal, weight)
    if label.anchor_fatal is not None:
        lost = targets[len(words) :, ANCHOR_FATAL]
        _mark_fatal(lost, anchor_words, label.anchor_fatal, weight)
    _mark_kinds(own[:, FIRST_KIND:], words, label)


def _taught_words(taught: np.ndarray, size: int, targets: np.ndarray) -> None:
    """With rows for the translation alone, nothing is known of the anchor's words."""
    targets[: len(taught), :, 0] = probability(taught.astype(np.float32))
    targets[:size, list(_TAUGHT), 1] = list(_TAUGHT.values())
    targets[size : len(taught), list(_TAUGHT_OF_ANCHOR), 1] = list(_TAUGHT_OF_ANCHOR.values())


def _word_targets(label: Label, tokenised: Tokenised) -> np.ndarray:
    size, anchor_size = (len(tokenised.lines[i].words) for i in (label.hypothesis, label.anchor))
    targets = np.zeros((size + anchor_size, len(OUTPUTS), 2), np.float32)
    if label.teacher_outputs is None:
        _labelled_words(label, tokenised, targets)
    else:
        rows = size if tokenised.example.is_by_source(label) else None
        _taught_words(label.teacher_outputs[:rows], size, targets)
    return targets


def _fatality_target(label: Label, is_synthetic: bool) -> tuple[float, float]:
    if label.is_fatal is None:
        return 0, 0
    # Many of the errors that people call major are of style, or beyond a small network.
    return label.is_fatal, 0.4 if is_synthetic else 0.05 if label.is_fatal else 0.2


def _rivalries(example: TrainingExample, first: int) -> list[tuple[int, int, float, float]]:
    """Two labels' numbers, the gap between their targets, and its weight."""
    ranked = [own for own in enumerate(example.labels, first) if own[1].target is not None]
    anchors = 1 + any(map(example.is_by_source, example.labels))
    weight, rivalries = anchors * (1 if example.is_synthetic else 4) / max(1, len(ranked)), []
    for (i, own), (j, other) in combinations(ranked, 2):
        if own.anchor == other.anchor:
            gap = own.target - other.target
            # People's small gaps are mostly noise; the teacher's are not.
            trust = 0.2 + min(abs(gap), 2) if own.teacher_outputs is None else 2
            rivalries.append((i, j, gap, weight * trust))
    return rivalries


def targets_of(batch: Sequence[Tokenised]) -> Targets:
    words, sizes, fatalities, rivalries = [], [], [], []
    for tokenised in batch:
        rivalries += _rivalries(tokenised.example, len(sizes))
        for label in tokenised.example.labels:
            words.append(_word_targets(label, tokenised))
            sizes.append([len(tokenised.lines[i].words) for i in (label.hypothesis, label.anchor)])
            fatalities.append(_fatality_target(label, tokenised.example.is_synthetic))
    sides = torch.arange(2 * len(sizes)).repeat_interleave(torch.tensor(sizes).flatten())
    pairs = torch.tensor(rivalries).view(-1, 4)
    return Targets(
        torch.from_numpy(np.concatenate(words)),
        sides // 2,
        sides % 2 == 1,
        torch.tensor(sizes)[:, 1],
        torch.tensor(fatalities, dtype=torch.float32),
        pairs[:, :2].long(),
        torch.stack([torch.sigmoid(_TARGET_SHARPNESS * pairs[:, 2]), pairs[:, 3]], -1),
    )


def _sum_by_label(values: Tensor, targets: Targets) -> Tensor:
    return values.new_zeros(len(targets.fatalities)).index_add_(0, targets.label_of_row, values)


def costs(outputs: Tensor, targets: Targets) -> Tensor:
    words = functional.softplus(outputs[:, ANCHOR_COST].where(targets.is_anchor, outputs[:, COST]))
    return torch.log(0.1 + _sum_by_label(words, targets) / (targets.anchor_lengths + 4) ** 0.5)


def targets(outputs: Tensor, targets: Targets) -> Tensor:
    """Those that would ask of another network the very same gaps in cost."""
    return -_SHARPNESS / _TARGET_SHARPNESS * costs(outputs, targets)


def _cross_entropy(logits: Tensor, target: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, *target.unbind(-1), reduction="sum")


def total_loss(outputs: Tensor, targets: Targets) -> Tensor:
    fatal = outputs[:, ANCHOR_FATAL].where(targets.is_anchor, outputs[:, FATAL])
    fatalities = _sum_by_label(fatal.clamp(-30, 30).exp(), targets).log()
    first, second = costs(outputs, targets)[targets.rivals].unbind(1)
    return (
        _cross_entropy(outputs, targets.words)
        + _cross_entropy(fatalities, targets.fatalities)
        + _cross_entropy(_SHARPNESS * (second - first), targets.wins)
    )


def agreements(outputs: Tensor, targets: Targets) -> Tensor:
    """For each pair of unequal targets, 1 if the costs agree with them and else -1."""
    first, second = costs(outputs, targets)[targets.rivals].unbind(1)
    expected = (targets.wins[:, 0] - 0.5).sign()
    return ((second - first).sign() * expected)[expected != 0]


def precision_of_surest(outputs: Tensor, targets: Tensor, share: float = 0.02) -> float:
    """Of the words that the network doubts most, the share that is marked."""
    marked, weights = targets[:, ERROR].unbind(-1)
    logits, marked = outputs[weights > 0, ERROR], marked[weights > 0]
    return float(marked[logits.topk(round(share * len(logits))).indices].mean())


def ranking_loss(costs: Tensor, targets: Tensor, are_rivals: Tensor | bool = True) -> Tensor:
    """Logistic, on each pair of translations of one line."""
    gaps = targets[:, None] - targets
    weights = are_rivals * (0.2 + gaps.abs().clamp(max=2))
    return functional.binary_cross_entropy_with_logits(
        _SHARPNESS * (costs - costs[:, None]),
        torch.sigmoid(_TARGET_SHARPNESS * gaps),
        weights,
        reduction="sum",
    ) / len(costs)
