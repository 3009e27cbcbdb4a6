"""A large parser, which labels raw text for the small one to learn from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from training.analyser.batches import Batch, Pool
from training.analyser.examples import Labels
from training.analyser.frozen import FrozenEncoder
from training.analyser.network import EMBEDDING, STYLES, Tagger
from training.common.pretrained import WordEncoder

_BATCH_WORDS = 30_000 if torch.cuda.is_available() else 2_000
_LAYERS = None if torch.cuda.is_available() else 9
"""The top layers add least to syntax, so a CPU does without them."""
_FROZEN_INPUT, _FROZEN_UNITS = 288, 208


class Teacher(Tagger):
    """Its encoder is fine-tuned, which takes a GPU, or a CPU that is fast in bfloat16."""

    def __init__(self, labels: Labels, keys: Sequence[str], pretrained: Path) -> None:
        encoder = WordEncoder(pretrained, keys, _LAYERS)
        super().__init__(labels, encoder.width, dropout=0.15, scale=3)
        self.encoder = encoder
        self.style_hints = nn.Embedding(STYLES, encoder.width, padding_idx=0)
        nn.init.zeros_(self.style_hints.weight)
        # Features that only raw text has are never trained, and must add nothing.
        self.table.weight.data.mul_(0.01)

    def context(self, embedded: Tensor, batch: Batch) -> Tensor:
        hints = self.style_hints(batch.styles)[:, None].expand(-1, len(embedded), -1)
        return self.encoder(batch.keys, 0.1 * hints).transpose(0, 1)


class FrozenTeacher(Tagger):
    """Two BiLSTMs on an encoder that is not trained."""

    def __init__(self, labels: Labels, encoder: FrozenEncoder) -> None:
        super().__init__(labels, 2 * _FROZEN_UNITS, dropout=0.2, scale=2)
        self.encoder = encoder
        # A few of the encoder's numbers are always far larger than the rest.
        self.standardise = nn.BatchNorm1d(encoder.width, momentum=0.02, affine=False)
        self.narrow = nn.Linear(encoder.width, _FROZEN_INPUT)
        self.lstms = nn.ModuleList(
            nn.LSTM(size, _FROZEN_UNITS, bidirectional=True)
            for size in (EMBEDDING + _FROZEN_INPUT, 2 * _FROZEN_UNITS)
        )
        self.table.weight.data.mul_(0.01)

    def context(self, embedded: Tensor, batch: Batch) -> Tensor:
        vectors = self.encoder(batch.keys).transpose(0, 1)
        vectors = self.standardise(vectors.flatten(0, 1)).view(vectors.shape)
        vectors = self.narrow(self.drop(vectors, self.dropout / 2))
        return self.recur(self.lstms, torch.cat([embedded, vectors], -1))


@torch.no_grad()
def relabel(pool: Pool, teacher: Tagger) -> None:
    """Put all of `pool` into the main style. People's labels in that style stay."""
    for sentences, length in pool.in_order(_BATCH_WORDS):
        batch = pool.batch(sentences, length)
        labels, doubts = teacher.predict(replace(batch, styles=torch.zeros_like(batch.styles)))
        is_kept = (batch.labels[..., 0] >= 0) & (batch.styles == 0)[:, None, None]
        places = pool.places(sentences, length)
        pool.labels[places] = batch.labels.where(is_kept[..., None], labels).short()
        pool.doubts[places] = doubts.masked_fill(is_kept, 0).half()
    pool.styles.zero_()
