"""Batches of sentences of one length, drawn and augmented where the network runs."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sempos.analysers.builtin.features import feature_rows
from sempos.weights.loading import FeatureIndex
from training.analyser.examples import FIRST_FIELD, IGNORED, Examples, Labels
from training.common.loop import DEVICE


@dataclass
class Batch:
    """By sentence, then by place. Keys and feature rows start with the root."""

    keys: Tensor
    rows: Tensor
    styles: Tensor
    labels: Tensor
    """For each column, a label and a second best one."""
    doubts: Tensor
    """The second label's share, which is 0 in a treebank."""


class Keys:
    """The keys' features, and their other spellings."""

    def __init__(self, keys: Sequence[str], labels: Labels) -> None:
        numbers = {key: i for i, key in enumerate(keys)}

        def numbered(spellings: Sequence[str]) -> Tensor:
            own = [numbers.setdefault(key, len(numbers)) for key in spellings]
            return torch.tensor(own, device=DEVICE)

        self._lower = numbered([key.lower() for key in keys])
        self._title = numbered([key[0].upper() + key[1:] if len(key) > 3 else key for key in keys])
        self._hyphen, self._dash = numbered(["-", "--"]).tolist()
        self.texts = list(numbers)
        rows = feature_rows(self.texts, FeatureIndex(labels.hashes))
        self.rows = torch.from_numpy(rows).to(DEVICE)

    def respelt(self, keys: Tensor) -> Tensor:
        """Now and then, a sentence as MT output has it: caseless, in title case, or tokenised."""
        case, spacing = torch.rand(2, len(keys), 1, device=DEVICE)
        is_first = torch.arange(keys.shape[1], device=DEVICE) == 0
        is_lower = (case < 0.08) | (is_first & (case < 0.1))
        keys = torch.where(case > 0.98, self._title[keys], self._lower[keys].where(is_lower, keys))
        return keys.masked_fill((keys == self._hyphen) & (spacing < 0.05), self._dash)


class Pool:
    """The sentences of several sources."""

    def __init__(
        self, parts: Sequence[Examples], styles: Sequence[int], keys: Keys, labels: Labels
    ) -> None:
        self._keys = keys
        self._sizes = [len(part.lengths) for part in parts]
        lengths = np.concatenate([part.lengths for part in parts])
        self._starts = torch.from_numpy(lengths.cumsum() - lengths).to(DEVICE)
        self._words = torch.from_numpy(np.concatenate([part.keys for part in parts])).to(DEVICE)
        self._by_length = {
            int(length): torch.from_numpy(np.flatnonzero(lengths == length)).to(DEVICE)
            for length in np.unique(lengths)
        }
        self.styles = self._by_sentence(styles)
        shape = len(self._words), FIRST_FIELD + len(labels.fields)
        self.labels = torch.full((*shape, 2), IGNORED, dtype=torch.int16, device=DEVICE)
        self.doubts = torch.zeros(shape, dtype=torch.float16, device=DEVICE)
        for part, own in zip(parts, self.labels.split([len(p.keys) for p in parts]), strict=True):
            if part.labels is not None:
                own[:] = torch.from_numpy(part.labels).to(DEVICE)[..., None]

    def _by_sentence(self, values: Sequence[float]) -> Tensor:
        return torch.tensor(values).repeat_interleave(torch.tensor(self._sizes)).to(DEVICE)

    def places(self, sentences: Tensor, length: int) -> Tensor:
        return self._starts[sentences, None] + torch.arange(length, device=DEVICE)

    def batch(self, sentences: Tensor, length: int, is_respelt: bool = False) -> Batch:
        places = self.places(sentences, length)
        keys = self._words[places].long()
        keys = functional.pad(self._keys.respelt(keys) if is_respelt else keys, [1, 0])
        labels, doubts = self.labels[places].long(), self.doubts[places].float()
        return Batch(keys, self._keys.rows[keys], self.styles[sentences], labels, doubts)

    def in_order(self, words: int) -> Iterator[tuple[Tensor, int]]:
        """Each sentence once, in groups of one length."""
        for length, sentences in self._by_length.items():
            yield from ((own, length) for own in sentences.split(max(1, words // length)))

    def sentences(self, shares: Sequence[float]) -> Iterator[list[int]]:
        """The keys of those that have a share, with the root's."""
        weights = self._by_sentence(shares)
        for length, own in self._by_length.items():
            keys = self._words[self.places(own[weights[own] > 0], length)]
            yield from functional.pad(keys, [1, 0]).tolist()

    def steps_in_epoch(self, shares: Sequence[float], words: int) -> int:
        weights = self._by_sentence(shares)
        sizes = [length * float(weights[own].sum()) for length, own in self._by_length.items()]
        return round(sum(max(1, size / words) for size in sizes if size))

    def draws(self, shares: Sequence[float], words: int, is_respelt: bool) -> Iterator[Batch]:
        """Random batches without end. A source's sentences are as likely as its share says."""
        weights, groups, sizes = self._by_sentence(shares).float(), [], []
        for length, own in self._by_length.items():
            own = own[weights[own] > 0]
            groups.append((length, own, weights[own]))
            sizes.append((length + 1) * float(weights[own].sum()))
        chance = random.Random(torch.initial_seed())
        while True:
            [(length, sentences, own)] = chance.choices(groups, sizes)
            # A race of exponential clocks draws without replacement, and never waits for the GPU.
            arrivals = torch.empty_like(own).exponential_() / own
            chosen = arrivals.topk(min(len(own), words // (length + 1)), largest=False).indices
            yield self.batch(sentences[chosen], length, is_respelt)
