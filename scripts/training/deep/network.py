"""The encoder, which reads each line alone, and the parts that hold one line against another."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sempos.judge.encoder.network import ERROR_KINDS, HIDDEN, KEYS, OUTPUTS, VALUE
from sempos.judge.encoder.pieces import WINDOW
from training.common.loop import half_precision

HEADS = 2
FIRST_OUTPUTS = (-2.0, -2.0, -3.0, -4.0, -2.0, -4.0, *[-2.5] * len(ERROR_KINDS))
_DROPOUT = 0.08


@dataclass(frozen=True)
class Shape:
    width: int = 384
    attention_heads: int = 12
    layers: int = 8
    middle: int = 4
    """Words are matched by their embeddings, by this layer and by the last."""


class Windows(NamedTuple):
    """The pieces of many windows, end to end."""

    pieces: Tensor
    positions: Tensor
    """Each piece's place in its window."""
    words: Tensor
    """Each piece's word, counted from 1. A window's start and end have 0."""
    is_piece: Tensor
    """By window and place, as attention sees them."""
    cells: Tensor
    """Each piece's cell of `is_piece`."""
    word_count: int


class Layer(nn.Module):
    """A BERT layer over the pieces of many windows, packed with no padding."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width, self.heads = shape.width, shape.attention_heads
        self.attend, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen, self.narrow = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.first_norm, self.second_norm = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def _attention(self, projected: Tensor, windows: Windows) -> Tensor:
        padded = projected.new_zeros(windows.is_piece.numel(), projected.shape[1])
        padded = padded.index_copy_(0, windows.cells, projected)
        parts = padded.view(*windows.is_piece.shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        # On a CPU, PyTorch's own attention learns several times slower on lines this short.
        queries, keys, values = parts.contiguous()
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.mT
        attended = scores.masked_fill_(~windows.is_piece[:, None, None], -1e4).softmax(-1) @ values
        return attended.transpose(1, 2).flatten(2).flatten(0, 1).index_select(0, windows.cells)

    def _dropped(self, values: Tensor) -> Tensor:
        """A frozen layer needs no dropout, and drawing its masks takes long."""
        is_learning = self.training and self.mix.weight.requires_grad
        return functional.dropout(values, _DROPOUT, is_learning)

    def forward(self, pieces: Tensor, windows: Windows) -> Tensor:
        mixed = self.mix(self._attention(self.attend(pieces), windows))
        pieces = self.first_norm(pieces + self._dropped(mixed))
        narrow = self.narrow(functional.gelu(self.widen(pieces)))
        return self.second_norm(pieces + self._dropped(narrow))


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.middle = shape.middle
        self.register_buffer("positions", torch.randn(WINDOW + 2, shape.width) * 0.02)
        self.norm = nn.LayerNorm(shape.width, 1e-12).requires_grad_(False)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.value = nn.Linear(KEYS * shape.width, VALUE)

    def load_pretrained(self, weights: Mapping[str, Tensor]) -> None:
        # The stored embeddings lack their mean, so the positions carry it.
        self.positions = (
            weights["embeddings.position_embeddings.weight"][: len(self.positions)]
            + weights["embeddings.token_type_embeddings.weight"][0]
            + weights["embeddings.word_embeddings.weight"].mean(0)
        )
        sources = {self.norm: ["embeddings.LayerNorm"]}
        for i, layer in enumerate(self.layers):
            names = {
                layer.attend: [f"attention.self.{part}" for part in ("query", "key", "value")],
                layer.mix: ["attention.output.dense"],
                layer.first_norm: ["attention.output.LayerNorm"],
                layer.widen: ["intermediate.dense"],
                layer.narrow: ["output.dense"],
                layer.second_norm: ["output.LayerNorm"],
            }
            sources |= {m: [f"encoder.layer.{i}.{n}" for n in own] for m, own in names.items()}
        for module, names in sources.items():
            for kind, parameter in module.named_parameters():
                parameter.data = torch.cat([weights[f"{name}.{kind}"] for name in names])

    def forward(self, embedded: Tensor, windows: Windows) -> Tensor:
        """For each word, three vectors of length 1 to match by, then one to compare."""
        pieces = self.norm(embedded + self.positions[windows.positions])
        levels = [embedded]
        with half_precision():
            for number, layer in enumerate(self.layers, 1):
                pieces = layer(pieces, windows)
                if number in (self.middle, len(self.layers)):
                    levels.append(pieces.float())
        sums = embedded.new_zeros(1 + windows.word_count, KEYS, embedded.shape[1])
        sums = sums.index_add_(0, windows.words, torch.stack(levels, 1))
        keys = functional.normalize(sums[1:], dim=-1).flatten(1)
        value = self.value(keys * embedded.shape[-1] ** 0.5)
        return torch.cat([keys, functional.layer_norm(value, [VALUE])], -1)


def _mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask[..., None]).sum(1, keepdim=True) / mask.sum(1)[:, None, None]


class Matcher(nn.Module):
    """What each word of a line finds in another line, be it a translation or the source."""

    def __init__(self) -> None:
        super().__init__()
        self.sharpness = nn.Parameter(torch.tensor([[0.3, 0.8, 1.0], [0.0, 0.2, 1.0]]))
        self.nearness = nn.Parameter(torch.tensor([0.1, 0.2]))
        self.vectors = nn.Linear(6 * VALUE, VALUE)
        self.numbers = nn.Linear(5 * KEYS + 4 * HEADS + 1, VALUE)
        self.neighbours = nn.Linear(3 * VALUE, VALUE)
        self.attend = nn.Linear(VALUE, 2 * 32 + VALUE)
        self.after = nn.Sequential(nn.LayerNorm(VALUE), nn.Linear(VALUE, VALUE), nn.GELU())

    def forward(
        self, own: Tensor, other: Tensor, mask: Tensor, other_mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """What each word found, and its best cosines. A mask is 1 for a word, 0 for padding."""
        own_keys, other_keys = (side[..., :-VALUE].chunk(KEYS, -1) for side in (own, other))
        pairs = zip(own_keys, other_keys, strict=True)
        cosines = torch.stack([a @ b.transpose(1, 2) for a, b in pairs], 1)
        padding = 1e4 * (mask[:, :, None] * other_mask[:, None] - 1)[:, None]
        best, best_back = (cosines + padding).amax(3), (cosines + padding).amax(2)
        best, best_back = (
            best.clamp(min=-1).transpose(1, 2),
            best_back.clamp(min=-1).transpose(1, 2),
        )

        size, other_size = mask.sum(1, keepdim=True), other_mask.sum(1, keepdim=True)
        place, other_place = mask.cumsum(1), other_mask.cumsum(1)
        expected = place * other_size / size
        distance = torch.log1p((expected[:, :, None] - other_place[:, None]).abs() / 4)[:, None]
        logits = torch.einsum("hk,bknm->bhnm", self.sharpness, cosines)
        logits = 10 * logits - 4 * self.nearness[:, None, None] * distance + padding
        attention, back = logits.softmax(3), logits.softmax(2) * other_mask[:, None, None]

        found_at = (attention * other_place[:, None, None]).sum(3)
        jump = found_at - functional.pad(found_at, [1, 0])[..., :-1] - 1
        by_head = [
            (attention * back).sum(3),
            back.sum(3).clamp(max=2),
            (attention * distance).sum(3),
            torch.tanh(jump / 3),
        ]
        attended = torch.einsum("bhnm,bknm->bnhk", attention, cosines).flatten(2)
        ones = torch.ones_like(best)
        alike = [best, attended, _mean(best, mask) * ones, _mean(best_back, other_mask) * ones]
        numbers = [
            5 * (torch.cat(alike, -1) - 0.7),
            torch.cat(by_head, 1).transpose(1, 2),
            (size / other_size).log().clamp(-2, 2)[..., None] * ones[..., :1],
        ]
        value = own[..., -VALUE:]
        near, far = (attention @ other[:, None, :, -VALUE:]).unbind(1)
        vectors = [
            value,
            near,
            value * near,
            (value - near).abs(),
            value * far,
            (value - far).abs(),
        ]
        hidden = self.vectors(torch.cat(vectors, -1)) + self.numbers(torch.cat(numbers, -1))
        hidden = functional.gelu(hidden) * mask[..., None]

        around = functional.pad(hidden, [0, 0, 1, 1])
        window = torch.cat([around[:, :-2], hidden, around[:, 2:]], -1)
        hidden = hidden + functional.gelu(self.neighbours(window))
        query, key, content = self.attend(hidden).split([32, 32, VALUE], -1)
        weights = (query @ key.transpose(1, 2) / 4 + 1e4 * (mask[:, None] - 1)).softmax(-1)
        return hidden + self.after(hidden + weights @ content), best


class Reader(nn.Module):
    """From what a word found in its anchor, and in the source beside that, to `OUTPUTS`."""

    def __init__(self) -> None:
        super().__init__()
        self.from_other, self.from_source = nn.Linear(VALUE, HIDDEN), nn.Linear(VALUE, HIDDEN)
        self.outputs = nn.Linear(HIDDEN, len(OUTPUTS))
        self.outputs.bias.data = torch.tensor(FIRST_OUTPUTS)
        self.across = nn.Linear(VALUE, HIDDEN)
        """With no reference: for a translation's word in the source, and the other way."""

    def forward(
        self, other: Tensor, source: Tensor, has_source: Tensor, is_across: Tensor
    ) -> Tensor:
        with_reference = self.from_other(other) + has_source * self.from_source(source)
        return self.outputs(functional.gelu(self.across(other).where(is_across, with_reference)))


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.encoder, self.matcher, self.reader = Encoder(shape), Matcher(), Reader()
