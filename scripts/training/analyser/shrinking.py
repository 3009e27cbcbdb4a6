"""Starts a narrower network from a trained one, which then labels the text for it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor, nn

from sempos.analysers.builtin.tables import Inventory
from sempos.weights.loading import load_table
from training.analyser.batches import Batch
from training.analyser.examples import Labels
from training.analyser.export import field_sums
from training.analyser.exported import exported_width, load_exported
from training.analyser.network import EMBEDDING, Network
from training.analyser.pruning import Moments, Use, narrowed, removals

_DIRECTIONS = ("l0", "l0_reverse")
_CERTAIN = 100.0


class OwnTeacher(Network):
    """An exported model. It ranks whole tags, so a field's values get the sums of their tags."""

    def __init__(self, labels: Labels, folder: Path) -> None:
        super().__init__(labels, exported_width(folder), 0.0)
        load_exported(self, labels, folder)
        tags = load_table(folder / "inventory.json.gz", Inventory).tags
        sums = torch.from_numpy(field_sums(tags, labels))
        self.register_buffer("sums", sums, False)
        self._root = labels.relations.index("root")
        self.eval()

    def forward(self, batch: Batch, heads: Tensor | None = None) -> list[Tensor]:
        arcs, relations, rules, fields = super().forward(batch, heads)
        # The export has no score for this relation, which follows from the head.
        relations[..., self._root] += _CERTAIN * (arcs.argmax(-1) == 0)
        is_value = self.field_columns >= 0
        tags = (fields[..., is_value] @ self.sums).softmax(-1)
        casings = fields[..., 0, :].clone()
        fields[..., is_value] = (tags @ self.sums.T).clamp(min=1e-20).log()
        fields[..., 0, :] = casings
        return [arcs, relations, rules, fields]


def _measured(network: Network, batches: Iterable[Batch]) -> list[list[Moments]]:
    """By direction: of each layer's output, and of the sum that the last two make."""
    moments = [[Moments() for _ in range(len(network.lstms) + 1)] for _ in _DIRECTIONS]
    outputs: list[Tensor] = []
    hooks = [
        lstm.register_forward_hook(lambda _, __, result: outputs.append(result[0]))
        for lstm in network.lstms
    ]
    for batch in batches:
        network(batch)
        for layer, values in enumerate([*outputs, outputs[-2] + outputs[-1]]):
            for own, half in zip(moments, values.chunk(2, -1), strict=True):
                own[layer].add(half)
        outputs.clear()
    for hook in hooks:
        hook.remove()
    return moments


def _weights(lstm: nn.LSTM, kind: str) -> list[Tensor]:
    return [getattr(lstm, f"{kind}_{direction}") for direction in _DIRECTIONS]


def _kept_units(wide: Network, side: int, moments: list[Moments], count: int) -> list[Tensor]:
    """Of one direction, by layer. The last two layers are summed, so they keep the same units."""
    uses = [
        Use(own, _weights(lstm, "weight_hh")[side])
        for own, lstm in zip(moments, wide.lstms, strict=False)
    ]
    readers = [torch.cat(_weights(lstm, "weight_ih")) for lstm in wide.lstms[1:]]
    first, second, summed = (
        Use(moments[layer], weights.chunk(2, 1)[side])
        for layer, weights in zip(
            (0, 1, 3), [*readers, wide.shared.weight[:, EMBEDDING:]], strict=True
        )
    )
    low, high = (
        torch.tensor(sorted(list(removals(own))[-count:]))
        for own in ([uses[0], first], [*uses[1:], second, summed])
    )
    return [low, high, high, high]


@torch.no_grad()
def shrink(wide: Network, narrow: Network, batches: Iterable[Batch]) -> None:
    """`batches` show which units the others can stand in for."""
    moments, units = _measured(wide, batches), wide.lstms[0].hidden_size
    count = narrow.lstms[0].hidden_size
    kept = [_kept_units(wide, side, own, count) for side, own in enumerate(moments)]

    def reading(weights: Tensor, layer: int) -> tuple[Tensor, Tensor]:
        halves = [
            narrowed(Use(moments[side][layer], half), kept[side][layer])
            for side, half in enumerate(weights.chunk(2, 1))
        ]
        return torch.cat([half for half, _ in halves], 1), sum(shift for _, shift in halves)

    state = wide.state_dict()
    for layer in range(len(wide.lstms)):
        for side, direction in enumerate(_DIRECTIONS):
            name = f"lstms.{layer}.{{}}_{direction}".format
            gates = (kept[side][layer] + units * torch.arange(4)[:, None]).flatten()
            inputs = state[name("weight_ih")][gates]
            inputs, shift = reading(inputs, layer - 1) if layer else (inputs, 0)
            use = Use(moments[side][layer], state[name("weight_hh")][gates])
            state[name("weight_hh")], own_shift = narrowed(use, kept[side][layer])
            state[name("weight_ih")] = inputs
            state[name("bias_ih")] = state[name("bias_ih")][gates] + shift
            state[name("bias_hh")] = state[name("bias_hh")][gates] + own_shift
    from_context, shift = reading(state["shared.weight"][:, EMBEDDING:], len(wide.lstms))
    state["shared.weight"] = torch.cat([state["shared.weight"][:, :EMBEDDING], from_context], 1)
    state["shared.bias"] = state["shared.bias"] + shift
    narrow.load_state_dict(state)
