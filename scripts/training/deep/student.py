"""Runs the network that ships over a batch of examples."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sempos.judge.encoder.pieces import END, START, Pieces, Vocabulary
from training.deep.losses import Tokenised
from training.deep.network import Network, Windows


class Inputs(NamedTuple):
    windows: Windows
    lines: Tensor
    """By line and place, the word's number from 1, or 0."""
    pairs: Tensor
    """The lines to match."""
    in_other: Tensor
    in_source: Tensor
    """For each row of the answer, its word among the places of all the pairs."""
    has_source: Tensor
    is_across: Tensor


def _is_filled(sizes: Sequence[int]) -> Tensor:
    """A row for each size, as wide as a multiple of eight, which a GPU multiplies fastest."""
    return torch.arange(max(sizes) + -max(sizes) % 8) < torch.tensor(sizes)[:, None]


def _windows(lines: Sequence[Pieces]) -> Windows:
    pieces, owners, sizes, words = [], [], [], 0
    for window in (window for line in lines for window in line.windows()):
        start = len(pieces)
        pieces.append(START)
        owners.append(0)
        for word in window:
            words += 1
            pieces += word
            owners += [words] * len(word)
        pieces.append(END)
        owners.append(0)
        sizes.append(len(pieces) - start)
    # On a CPU, PyTorch compiles a kernel for each new size, so more windows round the size up.
    while filler := min(-len(pieces) % 64, max(sizes)):
        pieces += [END] * filler
        owners += [0] * filler
        sizes.append(filler)
    is_piece = _is_filled(sizes)
    cells = is_piece.flatten().nonzero()[:, 0]
    numbers = torch.from_numpy(np.array([pieces, owners]))
    return Windows(numbers[0], cells % is_piece.shape[1], numbers[1], is_piece, cells, words)


class Student(nn.Module):
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.network = network
        table = torch.from_numpy(vocabulary.embed(list(range(len(vocabulary)))))
        self.register_buffer("table", table, persistent=False)

    @staticmethod
    def shape_of(cut: Tokenised) -> tuple[int, int]:
        """How many rows an example adds to a batch, and how long they are."""
        return len(cut.lines), max(len(line.words) for line in cut.lines) * 3 // 2

    @staticmethod
    def inputs(batch: Sequence[Tokenised]) -> Inputs:
        lines, sides, pairs = [], [], {}
        for example, own_lines in batch:
            first = len(lines)
            lines += own_lines
            for label in example.labels:
                has_source = bool(example.source) and label.may_use_source
                for own, other in permutations([first + label.hypothesis, first + label.anchor]):
                    others = other, len(lines) - 1 if has_source else other
                    numbers = [pairs.setdefault((own, line), len(pairs)) for line in others]
                    sides.append(
                        (len(lines[own].words), *numbers, has_source, example.is_by_source(label))
                    )
        is_word = _is_filled([len(line.words) for line in lines])
        words = is_word.flatten().cumsum(0).view_as(is_word) * is_word
        sizes, in_other, in_source, has_source, is_across = torch.tensor(sides).T
        side, place = (torch.arange(words.shape[1]) < sizes[:, None]).nonzero().T
        places = (own[side] * words.shape[1] + place for own in (in_other, in_source))
        kinds = has_source[side, None], is_across[side, None].bool()
        return Inputs(_windows(lines), words, torch.tensor(list(pairs)), *places, *kinds)

    def forward(self, inputs: Inputs) -> Tensor:
        network = self.network
        vectors = network.encoder(self.table[inputs.windows.pieces], inputs.windows)
        vectors = functional.pad(vectors, [0, 0, 1, 0])
        sides = inputs.lines[inputs.pairs.T]
        own, other = (functional.embedding(side, vectors, padding_idx=0) for side in sides)
        found = network.matcher(own, other, *(sides > 0).float())[0].flatten(0, 1)
        in_other, in_source = (
            found.index_select(0, at) for at in (inputs.in_other, inputs.in_source)
        )
        return network.reader(in_other, in_source, inputs.has_source, inputs.is_across)
