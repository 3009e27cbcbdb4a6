"""The tagger and parser as a PyTorch module."""

from __future__ import annotations

from contextlib import nullcontext

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.analyser.batches import Batch
from training.analyser.examples import FIRST_FIELD, HEAD, RELATION, RULE, Labels
from training.common.loop import half_precision

EMBEDDING, TAG, ARC, RELATION_SIZE = 96, 192, 96, 96
EMBEDDING_LIMIT = 4.0
PINNED_UNITS = 2
"""Units of each LSTM that the export adds to fix its quantisation scale."""
REACH = 12
"""Arcs longer than this share one distance score."""
STYLES = 4
_LONG_FEATURES = (0, 1, 7, 8, 11, 12, 13)
"""The form, and those affixes that a word which is new to the model is unlikely to have."""


def _loss(scores: Tensor, labels: Tensor, doubts: Tensor) -> Tensor:
    """Cross-entropy against two labels, of which the second has the share `doubts`."""
    first, second = scores.log_softmax(-1).gather(-1, labels.clamp(min=0)).unbind(-1)
    return -(torch.lerp(first, second, doubts) * (labels[..., 0] >= 0)).sum((0, 1))


class Tagger(nn.Module):
    """All but the layers that read a word's context, which give `context` numbers a word."""

    def __init__(self, labels: Labels, context: int, dropout: float, scale: int = 1) -> None:
        super().__init__()
        self.dropout = dropout
        self.field_sizes = [len(values) for values in labels.fields.values()]
        self.sizes = tag, arc, relation = scale * TAG, scale * ARC, scale * RELATION_SIZE
        self.table = nn.EmbeddingBag(len(labels.hashes), EMBEDDING, mode="sum", padding_idx=0)
        self.table.weight.data.mul_(0.03)
        self.styles = nn.Embedding(STYLES, EMBEDDING, padding_idx=0)
        self.styles.weight.data.mul_(0.1)
        self.norm = nn.LayerNorm(EMBEDDING)
        self.shared = nn.Linear(EMBEDDING + context, tag + 2 * arc + 2 * relation)
        self.fields = nn.Linear(tag, sum(self.field_sizes))
        self.rules = nn.Linear(tag, len(labels.rules))
        self.arc = nn.Linear(arc, arc + 2 * REACH + 1)
        self.arc.weight.data.mul_(0.3)
        self.relations = nn.Linear(relation, len(labels.relations))
        columns = torch.arange(sum(self.field_sizes)).split(self.field_sizes)
        weights = torch.tensor([0.8 if name == "UPOS" else 0.4 for name in labels.fields])
        is_long = torch.isin(torch.arange(max(_LONG_FEATURES) + 1), torch.tensor(_LONG_FEATURES))
        self.register_buffer("field_columns", pad_sequence(list(columns), True, -1), False)
        self.register_buffer("field_weights", weights, False)
        self.register_buffer("is_long", is_long, False)

    def context(self, embedded: Tensor, batch: Batch) -> Tensor:
        """By place, then by sentence, like `embedded`."""
        raise NotImplementedError

    def drop(self, values: Tensor, rate: float) -> Tensor:
        """Dropout with one mask for a whole sentence."""
        return values * functional.dropout(torch.ones_like(values[:1]), rate, self.training)

    def recur(self, lstms: nn.ModuleList, values: Tensor) -> Tensor:
        """The sum of the last two layers."""
        layers = [values]
        for lstm in lstms:
            layers.append(lstm(self.drop(layers[-1], self.dropout))[0])
        return layers[-2] + layers[-1]

    def _embed(self, rows: Tensor, styles: Tensor) -> Tensor:
        if self.training:
            draws = torch.rand(*rows.shape[:2], 1, device=rows.device)
            kept = torch.rand(rows.shape, device=rows.device) > self.dropout / 2
            kept[..., :2] &= draws > self.dropout
            kept &= ~(self.is_long & (draws > 0.94))
            rows = rows * kept
        words = self.table(rows.flatten(0, 1)).view(*rows.shape[:2], -1)
        return (self.norm(words) + self.styles(styles)).clamp(-EMBEDDING_LIMIT, EMBEDDING_LIMIT)

    def forward(self, batch: Batch, heads: Tensor | None = None) -> list[Tensor]:
        """Scores of heads, relations (for `heads`, else the best ones), edit rules and fields."""
        # A GPU would run the LSTMs in float16, in which small gradients vanish.
        with nullcontext() if batch.keys.is_cuda else half_precision():
            return [scores.float() for scores in self._scores(batch, heads)]

    def _scores(self, batch: Batch, heads: Tensor | None) -> list[Tensor]:
        tag_size, arc_size, relation_size = self.sizes
        embedded = self._embed(batch.rows.transpose(0, 1), batch.styles)
        joined = self.drop(torch.cat([embedded, self.context(embedded, batch)], -1), self.dropout)
        active, pairs = self.shared(joined).split([tag_size + 2 * arc_size, 2 * relation_size], -1)
        active = self.drop(functional.relu6(active), self.dropout * 0.7)
        tag, dependent, governor = active.transpose(0, 1).split([tag_size, arc_size, arc_size], -1)
        own, from_head = pairs.transpose(0, 1).chunk(2, -1)

        query, by_distance = self.arc(dependent[:, 1:]).split([arc_size, 2 * REACH + 1], -1)
        positions = torch.arange(len(embedded), device=embedded.device)
        distance = (positions - positions[1:, None]).clamp(-REACH, REACH) * (positions > 0) + REACH
        arcs = query @ governor.transpose(1, 2)
        arcs = arcs + by_distance.gather(2, distance.expand(len(arcs), -1, -1))
        arcs = arcs.masked_fill(positions == positions[1:, None], -1e4)

        heads = arcs.argmax(-1) if heads is None else heads.clamp(min=0)
        pair = own[:, 1:] + from_head.gather(1, heads[..., None].expand(-1, -1, relation_size))
        tag = tag[:, 1:].contiguous()
        weight, bias = self.fields.weight[self.field_columns], self.fields.bias[self.field_columns]
        bias = bias.masked_fill(self.field_columns < 0, -1e4)
        fields = functional.linear(tag, weight.flatten(0, 1), bias.flatten())
        fields = fields.unflatten(-1, bias.shape)
        return [arcs, self.relations(functional.relu6(pair)), self.rules(tag), fields]

    def loss(self, batch: Batch) -> Tensor:
        labels, doubts = batch.labels, batch.doubts
        arcs, relations, rules, fields = self(batch, labels[:, :, HEAD, 0])
        total = self.field_weights @ _loss(
            fields, labels[:, :, FIRST_FIELD:], doubts[:, :, FIRST_FIELD:]
        )
        for scores, column, weight in (arcs, HEAD, 1), (relations, RELATION, 1), (rules, RULE, 0.7):
            total = total + weight * _loss(scores, labels[:, :, column], doubts[:, :, column])
        return total

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The two likeliest labels in each column, and the second's share."""
        *scores, fields = self(batch)
        best = [own[:, :, None].topk(2) for own in scores] + [fields.topk(2)]
        values, labels = (torch.cat(parts, 2) for parts in zip(*best, strict=True))
        return labels, values.softmax(-1)[..., 1]


class Network(Tagger):
    """The network that ships."""

    def __init__(self, labels: Labels, hidden: int, dropout: float) -> None:
        units = hidden - PINNED_UNITS
        super().__init__(labels, 2 * units, dropout)
        self.lstms = nn.ModuleList(
            nn.LSTM(size, units, bidirectional=True) for size in (EMBEDDING, 2 * units, 2 * units)
        )

    def context(self, embedded: Tensor, batch: Batch) -> Tensor:
        return self.recur(self.lstms, embedded)
