"""XLM-R as it comes, for a CPU: it is not trained, so each sentence is encoded only once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.pretrained import END, MOST_PIECES, START, load_encoder, word_pieces

_LAYERS, _AVERAGED = 8, 4
"""The middle layers know most of syntax, and those above them need not run."""
_BATCH_PIECES = 900


class _IntegerLinear(nn.Module):
    """Each piece has its own scale. One for the whole batch would be set by a few outliers."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weights, self.scales = self._quantised(linear.weight.data)
        self.weights, self.bias = weights.T.contiguous(), linear.bias.data

    @staticmethod
    def _quantised(rows: Tensor) -> tuple[Tensor, Tensor]:
        scales = rows.abs().amax(1, keepdim=True) / 127
        return (rows / scales).round_().to(torch.int8), scales

    def forward(self, vectors: Tensor) -> Tensor:
        rows, scales = self._quantised(vectors.flatten(0, 1))
        products = torch._int_mm(rows, self.weights) * scales
        return torch.addcmul(self.bias, products, self.scales.T).unflatten(0, vectors.shape[:2])


class FrozenEncoder:
    """Gives each word of a list the mean vector of its pieces. Word 0 stands for the start."""

    def __init__(self, folder: Path, words: Sequence[str]) -> None:
        self._model = load_encoder(folder).eval()
        del self._model.encoder.layer[_LAYERS:]
        for name, module in list(self._model.named_modules()):
            if isinstance(module, nn.Linear):
                self._model.set_submodule(name, _IntegerLinear(module))
        self.width = self._model.config.hidden_size
        self._pieces = [[START], *word_pieces(folder, words[1:])]
        self._vectors: dict[tuple[int, ...], Tensor] = {}

    @torch.no_grad()
    @torch.autocast("cpu", enabled=False)
    def _encode(self, sentences: Sequence[tuple[int, ...]]) -> None:
        """`sentences` have the same number of pieces."""
        words = [[*map(self._pieces.__getitem__, sentence), [END]] for sentence in sentences]
        pieces = torch.tensor([list(chain.from_iterable(own)) for own in words])
        windows = [
            self._model(own, output_hidden_states=True) for own in pieces.split(MOST_PIECES, 1)
        ]
        vectors = torch.cat([sum(own.hidden_states[-_AVERAGED:]) for own in windows], 1)
        sizes = torch.tensor([len(word) for own in words for word in own])
        places = torch.arange(pieces.numel())
        means = functional.embedding_bag(places, vectors.flatten(0, 1), sizes.cumsum(0) - sizes)
        for sentence, own in zip(sentences, means.half().split(list(map(len, words))), strict=True):
            self._vectors[sentence] = own[:-1]

    def read(self, sentences: Iterable[Sequence[int]]) -> None:
        """Many at once is fastest, as they then fill batches with no padding."""
        by_size = defaultdict(list)
        for sentence in dict.fromkeys(map(tuple, sentences)):
            if sentence not in self._vectors:
                by_size[sum(len(self._pieces[word]) for word in sentence)].append(sentence)
        for size, own in by_size.items():
            step = max(1, _BATCH_PIECES // size)
            for start in range(0, len(own), step):
                self._encode(own[start : start + step])

    def __call__(self, words: Tensor) -> Tensor:
        sentences = words.tolist()
        self.read(sentences)
        return torch.stack([self._vectors[tuple(own)].float() for own in sentences]).to(
            words.device
        )
