"""A large parser, which labels raw text for the small one to learn from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from training.batches import Batch, Pool
from training.examples import Labels
from training.network import STYLES, Tagger
from training.pretrained import WordEncoder

_BATCH_WORDS = 30_000 if torch.cuda.is_available() else 2_000


class Teacher(Tagger):
    def __init__(self, labels: Labels, keys: Sequence[str], pretrained: Path) -> None:
        encoder = WordEncoder(pretrained, keys)
        super().__init__(labels, encoder.width, dropout=0.15, scale=3)
        self.encoder = encoder
        self.style_hints = nn.Embedding(STYLES, encoder.width, padding_idx=0)
        nn.init.zeros_(self.style_hints.weight)
        # Features that only raw text has are never trained, and must add nothing.
        self.table.weight.data.mul_(0.01)

    def context(self, embedded: Tensor, batch: Batch) -> Tensor:
        hints = self.style_hints(batch.styles)[:, None].expand(-1, len(embedded), -1)
        return self.encoder(batch.keys, 0.1 * hints).transpose(0, 1)


@torch.no_grad()
def relabel(pool: Pool, teacher: Teacher) -> None:
    """Put all of `pool` into the main style. People's labels in that style stay."""
    for sentences, length in pool.in_order(_BATCH_WORDS):
        batch = pool.batch(sentences, length)
        labels, doubts = teacher.predict(replace(batch, styles=torch.zeros_like(batch.styles)))
        is_kept = (batch.labels[..., 0] >= 0) & (batch.styles == 0)[:, None, None]
        places = pool.places(sentences, length)
        pool.labels[places] = batch.labels.where(is_kept[..., None], labels).short()
        pool.doubts[places] = doubts.masked_fill(is_kept, 0).half()
    pool.styles.zero_()
