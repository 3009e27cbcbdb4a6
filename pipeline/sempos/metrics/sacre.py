"""BLEU, chrF and TER. They equal sacreBLEU's, but the formulas run over arrays of counts."""

from __future__ import annotations

import string
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.common.constants import MAX_TER_WORDS
from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.data.examples import Example
from sempos.data.settings import Settings
from sempos.metrics.surface import SurfaceMetric, library_metric

_ORDERS = 4
_LETTER_ORDERS = 6
"""TER's search for shifts takes time and memory with the square of a line's length."""


@cache
def _library_version() -> str:
    from importlib.metadata import version

    return f"sacrebleu:{version('sacrebleu')}"


def _references(example: Example[Line]) -> list[str]:
    """sacreBLEU leaves out those that are absent, but needs one for each line."""
    return [line.text.rstrip() for line in example.references if not line.segment.is_absent] or [""]


class _SacreMetric(SurfaceMetric):
    _fields: str

    @property
    def settings(self) -> str:
        return f"{self._fields}|{_library_version()}"

    @abstractmethod
    def _rows(self, translations: Sequence[str], references: list[str]) -> list[list[float]]:
        """The counts of each translation of one line."""

    def count(self, batch: Batch) -> Array:
        by_example = []
        for example in batch.examples:
            texts = [line.text.rstrip() for line in example.translations]
            distinct = list(dict.fromkeys(texts))
            rows = dict(zip(distinct, self._rows(distinct, _references(example)), strict=True))
            by_example.append([rows[text] for text in texts])
        return np.array(by_example).swapaxes(0, 1)


def _brevity_penalty(totals: Array) -> Array:
    length, reference = totals[..., 0], totals[..., 1]
    return np.where(length < reference, np.exp(1 - ratio(reference, length, np.inf)), 1.0)


class Bleu(_SacreMetric):
    width = 2 + 2 * _ORDERS
    count_names = (
        *("words", "words of the reference"),
        *(f"{which} {n}-grams" for which in ("matched", "all") for n in range(1, _ORDERS + 1)),
    )

    def __init__(self, name: str, settings: Settings) -> None:
        self.name, self._fields = name, f"{settings.token_fields}|smooth:exp"
        self._options = {"tokenize": settings.tokenize, "lowercase": settings.lowercase}

    def _rows(self, translations: Sequence[str], references: list[str]) -> list[list[float]]:
        bleu = library_metric("BLEU", force=True, effective_order=True, **self._options)
        scores = (bleu.sentence_score(text, references) for text in translations)
        return [[s.sys_len, s.ref_len, *s.counts, *s.totals] for s in scores]

    def _bleu(self, totals: Array, effective_order: bool) -> Array:
        correct, total = totals[..., 2 : 2 + _ORDERS], totals[..., 2 + _ORDERS :]
        smoothed = np.where(correct > 0, correct, 0.5 ** np.cumsum(correct == 0, -1))
        logarithms = np.log(ratio(smoothed, total, 1.0)).sum(-1)
        orders = (total > 0).sum(-1)
        defined = correct.any(-1) & (effective_order | (orders == _ORDERS))
        return np.where(
            defined, 100 * _brevity_penalty(totals) * np.exp(ratio(logarithms, orders)), 0.0
        )

    def score(self, totals: Array) -> Array:
        return self._bleu(totals, effective_order=False)

    def segment_scores(self, counts: Array) -> Array:
        return self._bleu(counts, effective_order=True)


class BleuOrder(Bleu):
    """The precision of one n-gram order, times the brevity penalty."""

    def __init__(self, name: str, settings: Settings) -> None:
        super().__init__(name, settings)
        self._order, self._fields = int(name[-1]), settings.token_fields

    @property
    def counts_name(self) -> str:
        return "bleu"

    def _bleu(self, totals: Array, effective_order: bool) -> Array:
        precision = ratio(totals[..., 1 + self._order], totals[..., 1 + _ORDERS + self._order])
        return np.asarray(100 * _brevity_penalty(totals) * precision)


def _apart_from_punctuation(word: str) -> list[str]:
    """chrF++ splits one mark off a word: the last, or else the first."""
    if len(word) > 1 and word[-1] in string.punctuation:
        return [word[:-1], word[-1]]
    return [word[0], word[1:]] if len(word) > 1 and word[0] in string.punctuation else [word]


class Chrf(_SacreMetric):
    """sacreBLEU does not show chrF's counts, so they are made here from its n-grams."""

    def __init__(self, name: str, settings: Settings) -> None:
        word_orders = name.count("+")
        self.name, self.width = name, 3 * (_LETTER_ORDERS + word_orders)
        self._fields = f"case:mixed|nc:{_LETTER_ORDERS}|nw:{word_orders}|beta:2"
        self._word_orders = range(1, word_orders + 1)
        grams = [f"letter {n}-grams" for n in range(1, _LETTER_ORDERS + 1)]
        grams += [f"word {n}-grams" for n in self._word_orders]
        sides = "{}", "{} of the reference", "matched {}"
        self.count_names = [side.format(gram) for gram in grams for side in sides]

    def _ngrams(self, text: str) -> list[Counter[str]]:
        from sacrebleu.metrics.helpers import extract_all_char_ngrams, extract_word_ngrams

        words = [part for word in text.split() for part in _apart_from_punctuation(word)]
        of_words = [extract_word_ngrams(words, order) for order in self._word_orders]
        return [*extract_all_char_ngrams(text, _LETTER_ORDERS), *of_words]

    def _rows(self, translations: Sequence[str], references: list[str]) -> list[list[float]]:
        def counts(hypothesis: list[Counter[str]], reference: list[Counter[str]]) -> list[float]:
            row: list[float] = []
            for a, b in zip(hypothesis, reference, strict=True):
                matched = sum([min(a[gram], b[gram]) for gram in a.keys() & b.keys()])
                row += a.total() if b else 0, b.total(), matched
            return row

        reference_ngrams, rows = list(map(self._ngrams, references)), []
        for hypothesis in map(self._ngrams, translations):
            choices = [counts(hypothesis, reference) for reference in reference_ngrams]
            rows.append(
                choices[self.score(np.array(choices)).argmax() if reference_ngrams[1:] else 0]
            )
        return rows

    def score(self, totals: Array) -> Array:
        hypothesis, reference, matched = totals[..., 0::3], totals[..., 1::3], totals[..., 2::3]
        orders = ((hypothesis > 0) & (reference > 0)).sum(-1)
        precision = ratio(ratio(matched, hypothesis).sum(-1), orders)
        recall = ratio(ratio(matched, reference).sum(-1), orders)
        return 100 * ratio(5 * precision * recall, 4 * precision + recall)


class Ter(_SacreMetric):
    width, is_error_rate, count_names = 2, True, ("edits", "words of the reference")
    max_words = MAX_TER_WORDS

    def __init__(self, name: str, settings: Settings) -> None:
        self.name, self._fields = name, "case:lc|tok:tercom"

    def _rows(self, translations: Sequence[str], references: list[str]) -> list[list[float]]:
        scores = (library_metric("TER").sentence_score(text, references) for text in translations)
        return [[score.num_edits, score.ref_length] for score in scores]

    def score(self, totals: Array) -> Array:
        return 100 * ratio(totals[..., 0], totals[..., 1], totals[..., 0] > 0)
