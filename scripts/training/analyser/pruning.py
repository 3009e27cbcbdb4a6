"""Removes units from a layer, and lets those that stay stand in for them, by least squares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

_DAMPING = 1e-3


class Moments:
    """The mean and covariance of the values that some units took."""

    def __init__(self) -> None:
        self._count, self._sums, self._products = 0, torch.zeros(()), torch.zeros(())

    def add(self, values: Tensor) -> None:
        rows = values.detach().flatten(0, -2)
        self._count += len(rows)
        self._sums = self._sums + rows.sum(0).double()
        self._products = self._products + (rows.T @ rows).double()

    @property
    def mean(self) -> Tensor:
        return self._sums / self._count

    @property
    def covariance(self) -> Tensor:
        found = self._products / self._count - self.mean.outer(self.mean)
        return found + torch.eye(len(found)) * (_DAMPING * found.diagonal().mean() + 1e-12)


class Use(NamedTuple):
    """Weights that read the units, with a column for each."""

    moments: Moments
    weights: Tensor


def removals(uses: Sequence[Use]) -> Iterator[int]:
    """The units, each time that whose loss adds the least squared error."""
    inverses = [use.moments.covariance.inverse() for use in uses]
    weights = [use.weights.detach().double().clone() for use in uses]
    pairs, left = list(zip(inverses, weights, strict=True)), list(range(len(inverses[0])))
    while left:
        costs = sum(columns.square().sum(0) / inverse.diagonal() for inverse, columns in pairs)
        gone = left.pop(int(costs[left].argmin()))
        for inverse, columns in pairs:
            shares = inverse[gone] / inverse[gone, gone]
            columns -= columns[:, gone].outer(shares)
            inverse -= inverse[:, gone].outer(shares)
        yield gone


def narrowed(use: Use, kept: Tensor) -> tuple[Tensor, Tensor]:
    """The weights for the kept units alone, and what to add to the bias."""
    covariance, mean, old = use.moments.covariance, use.moments.mean, use.weights.detach().double()
    new = old @ torch.linalg.solve(covariance[kept][:, kept], covariance[kept]).T
    return new.float(), (old @ mean - new @ mean[kept]).float()
