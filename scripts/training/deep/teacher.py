"""A large network that reads a translation, its reference and the source as one text.

It answers as the small one does, and learns from the same examples.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn

from sempos.judge.encoder.network import OUTPUTS
from training.common.loop import half_precision
from training.common.pretrained import (
    END,
    MOST_PIECES,
    PADDING,
    START,
    load_encoder,
    load_tokeniser,
    row_of,
)
from training.deep.losses import Tokenised
from training.deep.network import FIRST_OUTPUTS

_START, _PADDING, _END = -3, -2, -1
"""Past the end of the small network's pieces."""
_SEPARATORS = 6


class Inputs(NamedTuple):
    pieces: Tensor
    roles: Tensor
    """0 in the translation, 1 in the reference and 2 in the source."""
    firsts: Tensor
    """For each row of the answer, the cell of its word's first piece."""


def _sizes(cut: Tokenised) -> list[int]:
    return [sum(map(len, line.words)) for line in cut.lines]


class Teacher(nn.Module):
    def __init__(self, pretrained: Path, vocabulary: Path) -> None:
        super().__init__()
        self.encoder = load_encoder(pretrained)
        width = self.encoder.config.hidden_size
        self.roles = nn.Embedding(3, width)
        nn.init.zeros_(self.roles.weight)
        self.head = nn.Sequential(nn.Linear(width, 256), nn.GELU(), nn.Linear(256, len(OUTPUTS)))
        self.head[-1].bias.data = torch.tensor(FIRST_OUTPUTS)
        small = SentencePieceProcessor(model_file=str(vocabulary / "pieces.model"))
        pieces = load_tokeniser(pretrained).piece_to_id(small.id_to_piece(list(range(len(small)))))
        rows = torch.tensor([*map(row_of, pieces), START, PADDING, END])
        self.register_buffer("rows", rows, persistent=False)

    @staticmethod
    def shape_of(cut: Tokenised) -> tuple[int, int]:
        """How many rows an example adds to a batch, and how long they are. No rows if too long."""
        sizes, labels = _sizes(cut), cut.example.labels
        longest = _SEPARATORS + max(sizes[v.hypothesis] + sizes[v.anchor] for v in labels)
        with_source = longest + sizes[-1] * bool(cut.example.source)
        return len(labels) * (longest <= MOST_PIECES), min(with_source, MOST_PIECES)

    @staticmethod
    def inputs(batch: Sequence[Tokenised]) -> Inputs:
        rows = []
        for example, lines in batch:
            texts = [list(chain.from_iterable(line.words)) for line in lines]
            starts = [[*accumulate(map(len, line.words), initial=1)][:-1] for line in lines]
            for label in example.labels:
                own = [_START, *texts[label.hypothesis], _END]
                both = [*own, _END, *texts[label.anchor], _END]
                source = [_END, *texts[-1], _END] if example.source and label.may_use_source else []
                firsts = starts[label.hypothesis] + [len(own) + i for i in starts[label.anchor]]
                # What does not fit is the source's end.
                rows.append(((both + source)[:MOST_PIECES], len(own), len(both), firsts))
        width = max(len(pieces) for pieces, *_ in rows)
        width += -width % 16
        pieces, roles, cells = (
            np.full((len(rows), width), _PADDING),
            np.zeros((len(rows), width)),
            [],
        )
        for i, (own, reference, source, firsts) in enumerate(rows):
            pieces[i, : len(own)] = own
            roles[i, reference:], roles[i, source:] = 1, 2
            cells.append(np.array(firsts) + i * width)
        return Inputs(
            *(torch.from_numpy(own).long() for own in (pieces, roles, np.concatenate(cells)))
        )

    def forward(self, inputs: Inputs) -> Tensor:
        rows = self.rows[inputs.pieces]
        embedded = self.encoder.embeddings.word_embeddings(rows) + self.roles(inputs.roles)
        with half_precision():
            vectors = self.encoder(inputs_embeds=embedded, attention_mask=rows != PADDING)[0]
        return self.head(vectors.float().flatten(0, 1).index_select(0, inputs.firsts))
