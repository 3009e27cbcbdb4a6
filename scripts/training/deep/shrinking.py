"""Takes attention heads and neurons out of a trained encoder, where they are missed least."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn

from sempos.judge.encoder.network import VALUE
from training.common.pruning import Moments, Use, narrowed, removals
from training.deep.network import Layer, Windows
from training.deep.student import Student

_NEURONS_AT_ONCE = 32
_HEAD_OVERHEAD = 1.25
"""A head takes this much longer than neurons with as many weights."""


@dataclass
class Part:
    """A layer's attention or its neurons: the units between `before` and `after`."""

    before: nn.Linear
    after: nn.Linear
    size: int
    """Units go in groups of this many."""
    step: int
    """Groups are kept in multiples of this."""
    price: float
    """The time that a unit takes."""
    values: Moments = field(default_factory=Moments)
    gradients: Moments = field(default_factory=Moments)
    """Of the encoder's output, with respect to this part's."""
    order: list[tuple[int, float]] = field(default_factory=list)

    def rank(self) -> None:
        harm = torch.linalg.cholesky(self.gradients.covariance).T @ self.after.weight.double()
        self.order = list(removals([Use(self.values, harm)], self.size))

    def best_count(self, harm_of_time: float) -> int:
        """How many groups to keep, if each unit of time is worth that much harm."""
        harms = torch.tensor([0.0, *(harm for _, harm in self.order)]).cumsum(0).flip(0)
        counts = torch.arange(self.step, len(harms), self.step)
        return int(counts[(harms[counts] + harm_of_time * self.time(counts)).argmin()])

    def time(self, groups: Tensor | int) -> Tensor | float:
        return groups * self.size * self.price

    def keep(self, count: int) -> None:
        groups = torch.tensor(sorted(group for group, _ in self.order[-count:]))
        units = (groups[:, None] * self.size + torch.arange(self.size)).flatten()
        # Attention has a query, a key and a value for each unit.
        starts = torch.arange(0, len(self.before.weight), self.after.weight.shape[1])
        rows = (starts[:, None] + units).flatten()
        weights, shift = narrowed(Use(self.values, self.after.weight), units)
        self.after.weight = nn.Parameter(weights)
        self.after.bias = nn.Parameter(self.after.bias + shift)
        self.before.weight = nn.Parameter(self.before.weight[rows])
        self.before.bias = nn.Parameter(self.before.bias[rows])


def balanced(vectors: Tensor) -> Tensor:
    """With the value as long as each of the keys."""
    return torch.cat([vectors[:, :-VALUE], vectors[:, -VALUE:] / VALUE**0.5], 1)


def _parts(layer: Layer) -> list[Part]:
    neurons = min(_NEURONS_AT_ONCE, layer.head_size)
    return [
        Part(layer.attend, layer.mix, layer.head_size, 1, 2 * _HEAD_OVERHEAD),
        Part(layer.widen, layer.narrow, 1, neurons, 1),
    ]


def ranked_parts(student: Student, samples: Iterable[Windows]) -> list[Part]:
    parts = [part for layer in student.network.encoder.layers for part in _parts(layer)]
    by_linear, outputs = {part.after: part for part in parts}, []

    def watch(linear: nn.Module, given: tuple[Tensor], output: Tensor) -> None:
        by_linear[linear].values.add(given[0].float())
        outputs.append(output)

    hooks = [part.after.register_forward_hook(watch) for part in parts]
    for windows in samples:
        vectors = balanced(student.encode(windows))
        # The gradient in a random direction shows, on average, what moves the vectors in any.
        gradients = torch.autograd.grad(vectors, outputs, torch.randn_like(vectors))
        for part, gradient in zip(parts, gradients, strict=True):
            part.gradients.add(gradient.float())
        outputs.clear()
    for hook in hooks:
        hook.remove()
    with torch.no_grad():
        for part in parts:
            part.rank()
    return parts


@torch.no_grad()
def shrink(parts: list[Part], share: float) -> None:
    """Keep what takes that share of the time."""
    budget = share * sum(part.time(len(part.order)) for part in parts)
    for harm_of_time in torch.logspace(-9, 3, 2000).tolist():
        counts = [part.best_count(harm_of_time) for part in parts]
        if sum(map(Part.time, parts, counts)) <= budget:
            break
    for part, count in zip(parts, counts, strict=True):
        part.keep(count)
