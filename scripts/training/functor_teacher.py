"""A large model that gives raw text its functors. It learns Czech, and reads English too."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from sempos.tecto.inventory import FUNCTORS
from training.examples import IGNORED
from training.loop import DEVICE, Schedule, train
from training.pretrained import WordEncoder

Labelled = tuple[str, dict[int, str]]
"""A text, and functors by the offset of their token, counted without spaces."""
MOST_TOKENS = 100
_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|'s\b|\w+|\S")
_EPOCHS, _BATCH_TOKENS = 7, 3500
_RATES = {"encoder": 6e-5, "": 1e-3}


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def _offsets(text: str) -> list[int]:
    return [0, *accumulate(map(len, tokens_of(text)))][:-1]


def _groups(texts: Sequence[str], tokens: int) -> Iterator[list[int]]:
    """The texts' numbers, in batches of like length."""
    group: list[int] = []
    for length, i in sorted((len(tokens_of(text)), i) for i, text in enumerate(texts)):
        group.append(i)
        if length * len(group) >= tokens:
            yield group
            group = []
    if group:
        yield group


class FunctorTeacher(nn.Module):
    def __init__(self, pretrained: Path, texts: Sequence[str]) -> None:
        """`texts` are all that it will read."""
        super().__init__()
        tokens = sorted({token for text in texts for token in tokens_of(text)})
        self._numbers = {token: i for i, token in enumerate(tokens, 1)}
        self.encoder = WordEncoder(pretrained, ["", *tokens])
        self.output = nn.Linear(self.encoder.width, len(FUNCTORS))

    def _numbered(self, texts: Sequence[str]) -> Tensor:
        lines = [torch.tensor([0, *map(self._numbers.get, tokens_of(text))]) for text in texts]
        return pad_sequence(lines, True, -1).to(DEVICE)

    def forward(self, words: Tensor) -> Tensor:
        return self.output(self.encoder(words)[:, 1:])

    def _batches(self, labelled: Sequence[Labelled]) -> Iterator[tuple[Tensor, Tensor]]:
        numbers = {functor: i for i, functor in enumerate(FUNCTORS)}
        for group in _groups([text for text, _ in labelled], _BATCH_TOKENS):
            targets = [
                torch.tensor([numbers.get(functors.get(at), IGNORED) for at in _offsets(text)])
                for text, functors in (labelled[i] for i in group)
            ]
            words = self._numbered([labelled[i][0] for i in group])
            yield words, pad_sequence(targets, True, IGNORED).to(DEVICE)

    def _accuracy(self, held_out: Sequence[Labelled]) -> list[str]:
        hits = [(self(w).argmax(-1) == gold)[gold >= 0] for w, gold in self._batches(held_out)]
        return [f"held-out functors: {torch.cat(hits).float().mean():.1%}"]

    def fit(
        self,
        gold: Sequence[Labelled],
        held_out: Sequence[Labelled],
        minutes: float,
        checkpoint: Path,
    ) -> None:
        batches, chance = list(self._batches(gold)), random.Random(0)

        def loss(_: float) -> Tensor:
            words, targets = chance.choice(batches)
            return functional.cross_entropy(self(words).flatten(0, 1), targets.flatten())

        schedule = Schedule(_EPOCHS * len(batches), minutes)
        train(self, loss, _RATES, schedule, checkpoint, partial(self._accuracy, held_out))

    @torch.no_grad()
    def label(self, texts: Sequence[str]) -> list[Labelled]:
        """Every token gets the functor that it would have as a node."""
        labelled = {}
        for group in _groups(texts, 4 * _BATCH_TOKENS):
            best = self(self._numbered([texts[i] for i in group])).argmax(-1).tolist()
            for i, own in zip(group, best, strict=True):
                functors = map(FUNCTORS.__getitem__, own)
                labelled[i] = texts[i], dict(zip(_offsets(texts[i]), functors, strict=False))
        return [labelled[i] for i in range(len(texts))]
