"""NIST, GTM and PER, over the tokens that BLEU uses."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.data.settings import Settings
from sempos.metrics.base import Needs, against
from sempos.metrics.surface import SurfaceMetric, library_metric

Gram = tuple[str, ...]
_NIST_ORDERS = range(1, 6)
_NIST_BETA = math.log(0.5) / math.log(1.5) ** 2
"""The length penalty halves the score of an output with two thirds of the reference's length."""


def surface_tokens(text: str, settings: Settings) -> list[str]:
    tokenise = library_metric("BLEU", tokenize=settings.tokenize).tokenizer
    return list(tokenise(text.lower() if settings.lowercase else text).split())


def ngrams(tokens: Sequence[str], order: int) -> list[Gram]:
    return list(zip(*(tokens[i:] for i in range(order)), strict=False))


def _all_ngrams(tokens: list[str]) -> Counter[Gram]:
    return Counter(gram for order in _NIST_ORDERS for gram in ngrams(tokens, order))


class _TokenMetric(SurfaceMetric):
    def __init__(self, name: str, settings: Settings) -> None:
        self.name, self._settings = name, settings

    @property
    def settings(self) -> str:
        return self._settings.token_fields

    def _tokens(self, line: Line) -> list[str]:
        return surface_tokens(line.text, self._settings)


class Nist(_TokenMetric):
    """Counts the matched information and the n-grams of each order, then the reference length."""

    width, needs = 2 * len(_NIST_ORDERS) + 1, Needs.TEXT | Needs.WHOLE_CORPUS
    count_names = (
        *(
            f"{what} {n}-grams"
            for what in ("information of the matched", "all")
            for n in _NIST_ORDERS
        ),
        "words of the reference",
    )

    def count(self, batch: Batch) -> Array:
        references = [list(map(self._tokens, example.references)) for example in batch.examples]
        frequency: Counter[Gram] = Counter()
        for tokens in (tokens for line in references for tokens in line):
            frequency.update(_all_ngrams(tokens))
            frequency[()] += len(tokens)
        counts = np.zeros((len(batch.examples[0].translations), len(references), self.width))
        for i, (example, line) in enumerate(zip(batch.examples, references, strict=True)):
            allowed = reduce(or_, map(_all_ngrams, line))
            length = sum(map(len, line)) / max(1, sum(map(bool, line)))
            for system, tokens in enumerate(map(self._tokens, example.translations)):
                information = [0.0] * len(_NIST_ORDERS)
                for gram, count in (_all_ngrams(tokens) & allowed).items():
                    surprise = math.log2(frequency[gram[:-1]] / frequency[gram])
                    information[len(gram) - 1] += count * surprise
                grams = [max(0, len(tokens) - order + 1) for order in _NIST_ORDERS]
                counts[system, i] = [*information, *grams, length]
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
    count_names = ("matched words", "words", "words of the reference", "words of the longer side")

    def _bag(self, line: Line) -> Counter[str]:
        return Counter(self._tokens(line))

    def _row(self, hypothesis: Line, reference: Line) -> tuple[int, ...]:
        bag, reference_bag = hypothesis.prepared(self._bag), reference.prepared(self._bag)
        sizes = bag.total(), reference_bag.total()
        return (bag & reference_bag).total(), *sizes, max(sizes)

    def count(self, batch: Batch) -> Array:
        rows = [
            self._row(hypothesis, reference) for hypothesis, reference, _ in batch.comparisons.sides
        ]
        candidates = np.array(rows)[batch.numbers]
        has_words = candidates[:, 0, :, 2] > 0
        return against(candidates, self.best_references(candidates, has_words))


class Gtm(_BagOfWords):
    """With exponent 1, the General Text Matcher is the F-measure of words."""

    def score(self, totals: Array) -> Array:
        return 100 * ratio(2 * totals[..., 0], totals[..., 1] + totals[..., 2])


class Per(_BagOfWords):
    is_error_rate = True

    def score(self, totals: Array) -> Array:
        errors = totals[..., 3] - totals[..., 0]
        return 100 * ratio(errors, totals[..., 2], errors > 0)
