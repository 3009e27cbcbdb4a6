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


def removals(uses: Sequence[Use], size: int = 1) -> Iterator[tuple[int, float]]:
    """Groups of `size` units, the most dispensable first, and the squared error that each adds."""
    inverses = [use.moments.covariance.inverse() for use in uses]
    weights = [use.weights.detach().double().clone() for use in uses]
    left = torch.arange(len(inverses[0])).view(-1, size)
    while len(left):
        costs = torch.zeros(len(left), dtype=torch.double)
        for inverse, columns in zip(inverses, weights, strict=True):
            blocks, own = inverse[left[:, :, None], left[:, None]], columns.T[left]
            costs += (blocks.inverse() * (own @ own.mT)).sum((1, 2))
        gone = left[best := int(costs.argmin())]
        for inverse, columns in zip(inverses, weights, strict=True):
            shares = torch.linalg.solve(inverse[gone][:, gone], inverse[gone])
            columns.addmm_(columns[:, gone], shares, alpha=-1)
            inverse.addmm_(inverse[:, gone], shares, alpha=-1)
        left = torch.cat([left[:best], left[best + 1 :]])
        yield int(gone[0]) // size, float(costs[best])


def narrowed(use: Use, kept: Tensor) -> tuple[Tensor, Tensor]:
    """The weights for the kept units alone, and what to add to the bias."""
    covariance, mean, old = use.moments.covariance, use.moments.mean, use.weights.detach().double()
    new = old @ torch.linalg.solve(covariance[kept][:, kept], covariance[kept]).T
    return new.float(), (old @ mean - new @ mean[kept]).float()
