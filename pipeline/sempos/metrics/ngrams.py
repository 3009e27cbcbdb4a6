"""NIST, GTM and PER, over the tokens that BLEU uses."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import or_

import numpy as np

from sempos.metrics.base import Array, Metric, Streams, counts_against, ratio

Gram = tuple[str, ...]
_NIST_ORDERS = range(1, 6)
_NIST_BETA = math.log(0.5) / math.log(1.5) ** 2
"""The length penalty halves the score of an output with two thirds of the reference's length."""


@cache
def _tokeniser() -> Callable[[str], str]:
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()  # type: ignore[no-any-return]


def surface_tokens(text: str) -> list[str]:
    return _tokeniser()(text).split()


def ngrams(tokens: Sequence[str], order: int) -> list[Gram]:
    return list(zip(*(tokens[i:] for i in range(order)), strict=False))


def _tokenised(streams: Streams) -> list[list[list[str]]]:
    return [[surface_tokens(segment.text) for segment in stream] for stream in streams]


class _TokenMetric(Metric):
    @property
    def settings(self) -> str:
        return "case:mixed|tok:13a"


class Nist(_TokenMetric):
    """Counts the matched information and the n-grams of each order, then the reference length."""

    name, width, needs_whole_corpus = "nist", 2 * len(_NIST_ORDERS) + 1, True

    def count(self, systems: Streams, references: Streams) -> Array:
        def bag(tokens: list[str]) -> Counter[Gram]:
            return Counter(gram for order in _NIST_ORDERS for gram in ngrams(tokens, order))

        lines = list(zip(*_tokenised(references), strict=True))
        frequency: Counter[Gram] = Counter()
        for tokens in (tokens for line in lines for tokens in line):
            frequency.update(bag(tokens))
            frequency[()] += len(tokens)
        counts = np.zeros((len(systems), len(lines), self.width))
        for i, line in enumerate(lines):
            allowed = reduce(or_, map(bag, line))
            length = sum(map(len, line)) / max(1, sum(map(bool, line)))
            for s, system in enumerate(systems):
                tokens, information = surface_tokens(system[i].text), [0.0] * len(_NIST_ORDERS)
                for gram, count in (bag(tokens) & allowed).items():
                    information[len(gram) - 1] += count * math.log2(
                        frequency[gram[:-1]] / frequency[gram]
                    )
                counts[s, i] = [
                    *information,
                    *(max(0, len(tokens) - n + 1) for n in _NIST_ORDERS),
                    length,
                ]
        return counts

    def score(self, totals: Array) -> Array:
        information, grams = np.split(totals[..., :-1], 2, -1)
        shortness = np.clip(ratio(grams[..., 0], totals[..., -1]), 1e-9, 1)
        return np.asarray(
            ratio(information, grams).sum(-1) * np.exp(_NIST_BETA * np.log(shortness) ** 2)
        )


class _BagOfWords(_TokenMetric):
    """Counts the matched, the hypothesis's and the reference's words, and the longer side's."""

    width = 4

    def count(self, systems: Streams, references: Streams) -> Array:
        hypotheses = [list(map(Counter, system)) for system in _tokenised(systems)]
        bags = [list(map(Counter, reference)) for reference in _tokenised(references)]
        counts = [
            [
                [
                    ((h & r).total(), h.total(), r.total(), max(h.total(), r.total()))
                    for h, r in zip(system, reference, strict=True)
                ]
                for system in hypotheses
            ]
            for reference in bags
        ]
        candidates, present = np.array(counts), np.array([list(map(bool, bag)) for bag in bags])
        return counts_against(candidates, self.best_references(candidates, present))


class Gtm(_BagOfWords):
    """With exponent 1, the General Text Matcher is the F-measure of words."""

    name = "gtm"

    def score(self, totals: Array) -> Array:
        return 100 * ratio(2 * totals[..., 0], totals[..., 1] + totals[..., 2])


class Per(_BagOfWords):
    name, is_error_rate = "per", True

    def score(self, totals: Array) -> Array:
        errors = totals[..., 3] - totals[..., 0]
        return 100 * ratio(errors, totals[..., 2], errors > 0)
