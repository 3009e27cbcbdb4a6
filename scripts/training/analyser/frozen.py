"""XLM-R as it comes, for a CPU: it is not trained, so each sentence is encoded only once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.common.pretrained import END, MOST_PIECES, START, load_encoder, word_pieces

_LAYERS, _AVERAGED = 8, 4
"""The middle layers know most of syntax, and those above them need not run."""
_BATCH_PIECES, _SAMPLE_PIECES = 900, 200


class _IntegerLinear(nn.Module):
    """Each piece has its own scale. One for the whole batch would be set by a few outliers."""

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        # The weights take over each input's mean, and half of its size.
        means = sample.mean((0, 1))
        self.factors = (sample - means).abs().amax((0, 1)).clamp(min=1).rsqrt()
        self.shifts, self.bias = -means * self.factors, linear(means)
        weights = linear.weight.data / self.factors
        # Seven bits, as a processor without VNNI adds pairs of products in sixteen.
        self.scales = weights.abs().amax(1) / 63
        weights = (weights / self.scales[:, None]).round_().to(torch.int8)
        self.weights = torch.ops.onednn.qlinear_prepack(weights, None)
        self.zeros = torch.zeros(len(weights), dtype=torch.long)

    def forward(self, vectors: Tensor) -> Tensor:
        rows = torch.addcmul(self.shifts, vectors.flatten(0, 1), self.factors)
        scales = rows.abs().amax(1, keepdim=True) / 127
        rows = rows.div_(scales).add_(128.5).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            *(rows, 1.0, 128),
            *(self.weights, self.scales, self.zeros),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        return torch.addcmul(self.bias, products, scales).unflatten(0, vectors.shape[:2])


@torch.no_grad()
def _quantise(model: nn.Module, sample: Tensor) -> None:
    """`sample` is a line of pieces, which shows how large each layer's inputs are."""
    inputs: dict[nn.Module, Tensor] = {}
    linears = {name: own for name, own in model.named_modules() if isinstance(own, nn.Linear)}
    for linear in linears.values():
        linear.register_forward_pre_hook(lambda own, given: inputs.update({own: given[0]}))
    model(sample[None])
    for name, linear in linears.items():
        model.set_submodule(name, _IntegerLinear(linear, inputs[linear]))


class FrozenEncoder:
    """Gives each word of a list the mean vector of its pieces. Word 0 stands for the start."""

    def __init__(self, folder: Path, words: Sequence[str]) -> None:
        self._model = load_encoder(folder).eval()
        del self._model.encoder.layer[_LAYERS:]
        self.width = self._model.config.hidden_size
        self._pieces = [[START], *word_pieces(folder, words[1:])]
        sample = list(islice(chain.from_iterable(self._pieces), _SAMPLE_PIECES))
        _quantise(self._model, torch.tensor([*sample, END]))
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
