"""What a batch of lessons asks of a network, and how wrong the network was.

A network answers with a row for each word: by verdict, the translation's and then the reference's.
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
    COST,
    ERROR,
    FATAL,
    MAJOR,
    OUTPUTS,
    REFERENCE_COST,
    REFERENCE_FATAL,
)
from sempos.judge.encoder.pieces import Pieces
from training.deep.lessons import Lesson, Span, Verdict, covered

_SHARPNESS, _MERIT_SHARPNESS = 3.0, 2.0
_TAUGHT = {COST: 0.5, ERROR: 0.4, MAJOR: 0.2, FATAL: 0.25}
_TAUGHT_OF_REFERENCE = {REFERENCE_COST: 0.5, REFERENCE_FATAL: 0.25}


class Cut(NamedTuple):
    """A lesson, and the pieces of each of its texts."""

    lesson: Lesson
    lines: list[Pieces]


class Goals(NamedTuple):
    """A goal is a pair in the last axis: a probability, and its weight."""

    words: Tensor
    verdict_of_row: Tensor
    is_reference: Tensor
    reference_lengths: Tensor
    fatalities: Tensor
    rivals: Tensor
    """Pairs of verdicts on translations of one reference."""
    wins: Tensor
    """For each pair, that the first is the better."""


def _mark_fatal(goals: np.ndarray, words: list[Span], spans: list[Span], weight: float) -> None:
    """A long span counts little more than a short one."""
    wrong = np.array(covered(words, spans))
    goals[:, 0], goals[:, 1] = wrong, weight * np.where(wrong, 2 / max(1, wrong.sum()) ** 0.5, 1)


def _labelled_words(verdict: Verdict, cut: Cut, goals: np.ndarray) -> None:
    words, wanted = cut.lines[verdict.hypothesis].spans, cut.lines[verdict.reference].spans
    own, weight = goals[: len(words)], 0.15 if cut.lesson.is_made_up else 0.05
    if verdict.errors is not None:
        own[:, ERROR, 0], own[:, ERROR, 1] = covered(words, verdict.errors), 0.12
        own[:, MAJOR, 0], own[:, MAJOR, 1] = covered(words, verdict.major), 0.08
        # A word that people left unmarked does not change the meaning.
        own[:, FATAL, 1] = 0.05 * (1 - own[:, ERROR, 0])
    if verdict.fatal is not None:
        _mark_fatal(own[:, FATAL], words, verdict.fatal, weight)
    if verdict.reference_fatal is not None:
        _mark_fatal(goals[len(words) :, REFERENCE_FATAL], wanted, verdict.reference_fatal, weight)


def _taught_words(taught: np.ndarray, size: int, goals: np.ndarray) -> None:
    """With rows for the translation alone, nothing is known of the anchor's words."""
    goals[: len(taught), :, 0] = probability(taught.astype(np.float32))
    goals[:size, list(_TAUGHT), 1] = list(_TAUGHT.values())
    goals[size : len(taught), list(_TAUGHT_OF_REFERENCE), 1] = list(_TAUGHT_OF_REFERENCE.values())


def _word_goals(verdict: Verdict, cut: Cut) -> np.ndarray:
    size, wanted = (len(cut.lines[i].words) for i in (verdict.hypothesis, verdict.reference))
    goals = np.zeros((size + wanted, len(OUTPUTS), 2), np.float32)
    if verdict.taught is None:
        _labelled_words(verdict, cut, goals)
    else:
        rows = size if cut.lesson.is_by_source(verdict) else None
        _taught_words(verdict.taught[:rows], size, goals)
    return goals


def _fatality_goal(verdict: Verdict, is_made_up: bool) -> tuple[float, float]:
    if verdict.is_fatal is None:
        return 0, 0
    # Many of the errors that people call major are of style, or beyond a small network.
    return verdict.is_fatal, 0.4 if is_made_up else 0.05 if verdict.is_fatal else 0.2


def _rivalries(lesson: Lesson, first: int) -> list[tuple[int, int, float, float]]:
    """Two verdicts' numbers, the gap between their merits, and its weight."""
    ranked = [own for own in enumerate(lesson.verdicts, first) if own[1].merit is not None]
    anchors = 1 + any(map(lesson.is_by_source, lesson.verdicts))
    weight, rivalries = anchors * (1 if lesson.is_made_up else 4) / max(1, len(ranked)), []
    for (i, own), (j, other) in combinations(ranked, 2):
        if own.reference == other.reference:
            gap = own.merit - other.merit
            # People's small gaps are mostly noise; the teacher's are not.
            trust = 0.2 + min(abs(gap), 2) if own.taught is None else 2
            rivalries.append((i, j, gap, weight * trust))
    return rivalries


def goals_of(cuts: Sequence[Cut]) -> Goals:
    words, sizes, fatalities, rivalries = [], [], [], []
    for cut in cuts:
        rivalries += _rivalries(cut.lesson, len(sizes))
        for verdict in cut.lesson.verdicts:
            words.append(_word_goals(verdict, cut))
            sizes.append([len(cut.lines[i].words) for i in (verdict.hypothesis, verdict.reference)])
            fatalities.append(_fatality_goal(verdict, cut.lesson.is_made_up))
    sides = torch.arange(2 * len(sizes)).repeat_interleave(torch.tensor(sizes).flatten())
    pairs = torch.tensor(rivalries).view(-1, 4)
    return Goals(
        torch.from_numpy(np.concatenate(words)),
        sides // 2,
        sides % 2 == 1,
        torch.tensor(sizes)[:, 1],
        torch.tensor(fatalities, dtype=torch.float32),
        pairs[:, :2].long(),
        torch.stack([torch.sigmoid(_MERIT_SHARPNESS * pairs[:, 2]), pairs[:, 3]], -1),
    )


def _sum_by_verdict(values: Tensor, goals: Goals) -> Tensor:
    return values.new_zeros(len(goals.fatalities)).index_add_(0, goals.verdict_of_row, values)


def costs(outputs: Tensor, goals: Goals) -> Tensor:
    words = functional.softplus(
        outputs[:, REFERENCE_COST].where(goals.is_reference, outputs[:, COST])
    )
    return torch.log(0.1 + _sum_by_verdict(words, goals) / (goals.reference_lengths + 4) ** 0.5)


def merits(outputs: Tensor, goals: Goals) -> Tensor:
    """Those that would ask of another network the very same gaps in cost."""
    return -_SHARPNESS / _MERIT_SHARPNESS * costs(outputs, goals)


def _cross_entropy(logits: Tensor, goal: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, *goal.unbind(-1), reduction="sum")


def total_loss(outputs: Tensor, goals: Goals) -> Tensor:
    fatal = outputs[:, REFERENCE_FATAL].where(goals.is_reference, outputs[:, FATAL])
    fatalities = _sum_by_verdict(fatal.clamp(-30, 30).exp(), goals).log()
    first, second = costs(outputs, goals)[goals.rivals].unbind(1)
    return (
        _cross_entropy(outputs, goals.words)
        + _cross_entropy(fatalities, goals.fatalities)
        + _cross_entropy(_SHARPNESS * (second - first), goals.wins)
    )


def agreements(outputs: Tensor, goals: Goals) -> Tensor:
    """For each pair of unequal merits, 1 if the costs agree with them and else -1."""
    first, second = costs(outputs, goals)[goals.rivals].unbind(1)
    wanted = (goals.wins[:, 0] - 0.5).sign()
    return ((second - first).sign() * wanted)[wanted != 0]


def ranking_loss(costs: Tensor, merits: Tensor, are_rivals: Tensor | bool = True) -> Tensor:
    """Logistic, on each pair of translations of one line."""
    gaps = merits[:, None] - merits
    weights = are_rivals * (0.2 + gaps.abs().clamp(max=2))
    return functional.binary_cross_entropy_with_logits(
        _SHARPNESS * (costs - costs[:, None]),
        torch.sigmoid(_MERIT_SHARPNESS * gaps),
        weights,
        reduction="sum",
    ) / len(costs)
