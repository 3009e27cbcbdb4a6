"""Fits the head over the words, together with the weights of the overlap's gaps."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sempos.judge.head import Weights
from sempos.metrics.deep.formula import GAPS, cost_share
from training.deep.lessons import covered
from training.deep.losses import ranking_loss
from training.deep.marking import fit_marking
from training.deep.samples import Sample

_UNITS, _EPOCHS, _CASES_A_STEP = 32, 5, 24
_RANKING, _FATAL = 1.0, 0.06


class _Tensors(NamedTuple):
    """One case's words end to end. A target's weight is 0 where nothing is known."""

    features: Tensor
    shares: Tensor
    """By (sample, word): what each word's cost counts in each sample."""
    gaps: Tensor
    targets: Tensor
    weights: Tensor
    """By word, for its changing the meaning."""
    merits: Tensor | None


def _labels(sample: Sample) -> np.ndarray:
    verdict, (own, wanted) = sample.verdict, (reading.words.spans for reading in sample.readings)
    labels = np.zeros((len(own) + len(wanted), 2), dtype=np.float32)
    first, second = labels[: len(own)], labels[len(own) :]
    if verdict.errors is not None:
        marked, major = covered(own, verdict.errors), covered(own, verdict.major)
        # Many major errors are of style, and a minor one may still change the meaning.
        first[:, 0], first[:, 1] = major, np.where(marked, 0.15 * np.array(major), 0.4)
    for side, words, spans in (
        (first, own, verdict.fatal),
        (second, wanted, verdict.reference_fatal),
    ):
        if spans is not None:
            wrong = np.array(covered(words, spans))
            side[:, 0], side[:, 1] = wrong, np.where(wrong, 2 / max(1, wrong.sum()) ** 0.5, 1)
    return labels


def _tensors(samples: Sequence[Sample]) -> _Tensors:
    features = [np.concatenate(sample.features) for sample in samples]
    shares = [
        torch.full((1, len(f)), cost_share(len(s.features[1])))
        for f, s in zip(features, samples, strict=True)
    ]
    labels = torch.from_numpy(np.concatenate(list(map(_labels, samples))))
    is_ranked = not samples[0].case.lesson.is_made_up and len(samples) > 1
    return _Tensors(
        torch.from_numpy(np.concatenate(features)),
        torch.block_diag(*shares),
        torch.tensor(np.array([sample.gaps for sample in samples]), dtype=torch.float32),
        labels[:, 0],
        labels[:, 1],
        torch.tensor([sample.verdict.merit for sample in samples]) if is_ranked else None,
    )


class _Model(nn.Module):
    """It corrects each word's cost and its fatal error."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(features - 3, _UNITS), nn.Linear(_UNITS, 2)
        nn.init.zeros_(self.second.weight)
        self.gaps = nn.Parameter(torch.full((len(GAPS),), -2.5))

    def loss(self, cases: Sequence[_Tensors]) -> Tensor:
        features, targets, weights = (
            torch.cat([getattr(c, n) for c in cases]) for n in ("features", "targets", "weights")
        )
        outputs = features[:, [0, 2]] + self.second(functional.relu(self.first(features[:, 3:])))
        loss = _FATAL * functional.binary_cross_entropy_with_logits(
            outputs[:, 1], targets, weights, reduction="sum"
        )
        costs = functional.softplus(outputs[:, 0]).split([len(case.features) for case in cases])
        for case, cost in zip(cases, costs, strict=True):
            if case.merits is not None:
                losses = case.shares @ cost + case.gaps @ self.gaps.exp()
                loss = loss + _RANKING * ranking_loss(torch.log(0.1 + losses), case.merits)
        return loss / len(cases)


def _with_bias(weights: Tensor, bias: Tensor) -> list[list[float]]:
    return torch.cat([weights.T, bias[None]]).double().round(decimals=5).tolist()


def _side_by_side(model: _Model, first: nn.Linear, second: nn.Linear) -> list[list[list[float]]]:
    """Both networks as two layers, whose outputs are the cost, the error and the fatal error."""
    order = [0, 2, 1]
    return [
        _with_bias(
            torch.cat([model.first.weight, first.weight]), torch.cat([model.first.bias, first.bias])
        ),
        _with_bias(
            torch.block_diag(model.second.weight, second.weight)[order],
            torch.cat([model.second.bias, second.bias])[order],
        ),
    ]


def fit_word_head(cases: Sequence[Sequence[Sample]]) -> Weights:
    torch.manual_seed(0)
    tensors, chance = list(map(_tensors, cases)), random.Random(0)
    model = _Model(tensors[0].features.shape[1])
    layers = [*model.first.parameters(), *model.second.parameters()]
    optimiser = torch.optim.AdamW(
        [{"params": layers, "weight_decay": 0.3}, {"params": [model.gaps], "weight_decay": 0}]
    )
    order = [case for _ in range(_EPOCHS) for case in chance.sample(tensors, len(tensors))]
    for start in range(0, len(order), _CASES_A_STEP):
        for group, rate in zip(optimiser.param_groups, (3e-3, 2e-2), strict=True):
            group["lr"] = rate * (1 - start / len(order))
        model.loss(order[start : start + _CASES_A_STEP]).backward()
        optimiser.step()
        optimiser.zero_grad()
    terms = dict(zip(GAPS, model.gaps.exp().tolist(), strict=True)) | {"wording": 1.0}
    marking = fit_marking([sample for samples in cases for sample in samples])
    return Weights(*_side_by_side(model, *marking), {}, [], [], terms, {})
