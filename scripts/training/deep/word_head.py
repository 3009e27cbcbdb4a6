"""Fits the correction of the words' costs, together with the weights of the overlap's gaps."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sempos.judge.head import Scale
from training.deep.cases import Case
from training.deep.losses import ranking_loss
from training.deep.samples import Sample

_UNITS, _EPOCHS, _CASES_A_STEP = 24, 5, 24
_CZECH_WEIGHT, _SHORT_WEIGHT = 1.5, 0.25


class _Tensors(NamedTuple):
    """The words of one line's translations, end to end."""

    features: Tensor
    shares: Tensor
    owners: Tensor
    gaps: Tensor
    targets: Tensor
    weight: float


def _weight(case: Case) -> float:
    if case.set == "short":
        return _SHORT_WEIGHT
    return _CZECH_WEIGHT if case.language == "cs" else 1.0


def _tensors(samples: Sequence[Sample]) -> _Tensors:
    sizes = torch.tensor([len(sample.shares) for sample in samples])
    return _Tensors(
        torch.from_numpy(np.concatenate([sample.word_features for sample in samples])),
        torch.from_numpy(np.concatenate([sample.shares for sample in samples])).float(),
        torch.arange(len(samples)).repeat_interleave(sizes),
        torch.tensor(np.array([sample.gaps for sample in samples]), dtype=torch.float32),
        torch.tensor([sample.label.target for sample in samples]),
        _weight(samples[0].case),
    )


class _Model(nn.Module):
    def __init__(self, features: int, gaps: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(features - 1, _UNITS), nn.Linear(_UNITS, 1)
        nn.init.zeros_(self.second.weight)
        self.gaps = nn.Parameter(torch.full((gaps,), -2.5))

    def loss(self, cases: Sequence[_Tensors]) -> Tensor:
        features = torch.cat([case.features for case in cases]).float()
        logits = features[:, 0] + self.second(functional.relu(self.first(features[:, 1:])))[:, 0]
        total = 0.0
        for case, costs in zip(
            cases, functional.softplus(logits).split([len(c.shares) for c in cases]), strict=True
        ):
            losses = (case.gaps @ self.gaps.exp()).index_add(0, case.owners, case.shares * costs)
            total = total + case.weight * ranking_loss(torch.log(0.1 + losses), case.targets)
        return total / len(cases)


def _with_bias(layer: nn.Linear) -> Tensor:
    return torch.cat([layer.weight.T, layer.bias[None]]).double().round(decimals=5)


def fit_costs(lines: Sequence[Sequence[Sample]], gaps: Sequence[str]) -> Scale:
    """Each of `lines` is some translations of one line, with their targets."""
    torch.manual_seed(0)
    tensors, chance = list(map(_tensors, lines)), random.Random(0)
    model = _Model(tensors[0].features.shape[1], len(gaps))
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
    terms = dict(zip(gaps, model.gaps.exp().tolist(), strict=True)) | {"wording": 1.0}
    return Scale(_with_bias(model.first).tolist(), _with_bias(model.second)[:, 0].tolist(), terms)
