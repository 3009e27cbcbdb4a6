"""The tagger and parser as a PyTorch module."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.examples import FIRST_FIELD, HEAD, IGNORED, RELATION, RULE, Labels

EMBEDDING, TAG, ARC, RELATION_SIZE = 96, 192, 96, 96
EMBEDDING_LIMIT = 4.0
PINNED_UNITS = 2
"""Units of each LSTM that the export adds to fix its quantisation scale."""
REACH = 12
"""Arcs longer than this share one distance score."""
STYLES = 4


class Network(nn.Module):
    def __init__(self, labels: Labels, hidden: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.field_sizes = [len(values) for values in labels.fields.values()]
        units = hidden - PINNED_UNITS
        self.table = nn.Embedding(len(labels.hashes), EMBEDDING, padding_idx=0, sparse=True)
        self.table.weight.data.mul_(0.03)
        self.styles = nn.Embedding(STYLES, EMBEDDING, padding_idx=0)
        self.styles.weight.data.mul_(0.1)
        self.norm = nn.LayerNorm(EMBEDDING)
        self.lstms = nn.ModuleList(
            nn.LSTM(size, units, bidirectional=True) for size in (EMBEDDING, 2 * units, 2 * units)
        )
        self.shared = nn.Linear(EMBEDDING + 2 * units, TAG + 2 * ARC + 2 * RELATION_SIZE)
        self.fields = nn.Linear(TAG, sum(self.field_sizes))
        self.rules = nn.Linear(TAG, len(labels.rules))
        self.arc = nn.Linear(ARC, ARC + 2 * REACH + 1)
        self.arc.weight.data.mul_(0.3)
        self.relations = nn.Linear(RELATION_SIZE, len(labels.relations))

    def _drop(self, values: Tensor, rate: float) -> Tensor:
        """Dropout with one mask for a whole sentence."""
        return values * functional.dropout(torch.ones_like(values[:1]), rate, self.training)

    def _embed(self, rows: Tensor, styles: Tensor) -> Tensor:
        if self.training:
            kept = torch.rand(rows.shape) > 0.1
            kept[..., :2] &= torch.rand(*rows.shape[:2], 1) > 0.2
            # A word that is new to the model has no long affixes either.
            unseen = torch.rand(*rows.shape[:2], 1) < 0.07
            kept[..., [0, 1, 7, 8, 11, 12, 13]] &= ~unseen
            rows = rows * kept
        used, places = rows.unique(return_inverse=True)
        words = functional.embedding_bag(places.flatten(0, 1), self.table(used), mode="sum")
        words = self.norm(words.view(*rows.shape[:2], -1)) + self.styles(styles)
        return words.clamp(-EMBEDDING_LIMIT, EMBEDDING_LIMIT)

    def forward(
        self, rows: Tensor, styles: Tensor, heads: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores of heads, relations (for `heads`, else the best ones), edit rules and fields."""
        embedded = self._embed(rows.transpose(0, 1), styles)
        layers = [embedded]
        for lstm in self.lstms:
            layers.append(lstm(self._drop(layers[-1], self.dropout))[0])
        joined = self._drop(torch.cat([embedded, layers[-2] + layers[-1]], -1), self.dropout)
        shared = self.shared(joined)
        active = self._drop(functional.relu6(shared[..., : TAG + 2 * ARC]), self.dropout * 0.7)
        tag, dependent, governor = active.transpose(0, 1).split([TAG, ARC, ARC], -1)
        own, from_head = shared[..., TAG + 2 * ARC :].transpose(0, 1).chunk(2, -1)

        query, by_distance = self.arc(dependent[:, 1:]).split([ARC, 2 * REACH + 1], -1)
        positions = torch.arange(rows.shape[1])
        distance = (positions - positions[1:, None]).clamp(-REACH, REACH) + REACH
        distance[:, 0] = REACH
        arcs = query @ governor.transpose(1, 2)
        arcs = arcs + by_distance.gather(2, distance.expand(len(rows), -1, -1))
        arcs = arcs.masked_fill(positions == positions[1:, None], -1e4)

        heads = arcs.argmax(-1) if heads is None else heads.clamp(min=0)
        pair = own[:, 1:] + from_head.gather(1, heads[..., None].expand(-1, -1, RELATION_SIZE))
        tag = tag[:, 1:].contiguous()
        return arcs, self.relations(functional.relu6(pair)), self.rules(tag), self.fields(tag)

    def loss(self, rows: Tensor, styles: Tensor, labels: Tensor) -> Tensor:
        arcs, relations, rules, fields = self(rows, styles, labels[..., HEAD])
        gold = labels.flatten(0, 1)

        def cross_entropy(scores: Tensor, column: int) -> Tensor:
            return functional.cross_entropy(
                scores.flatten(0, 1), gold[:, column], ignore_index=IGNORED, reduction="sum"
            )

        total = cross_entropy(arcs, HEAD) + cross_entropy(relations, RELATION)
        total = total + 0.7 * cross_entropy(rules, RULE)
        for i, scores in enumerate(fields.split(self.field_sizes, -1)):
            total = total + (0.8 if i == 1 else 0.4) * cross_entropy(scores, FIRST_FIELD + i)
        return total
