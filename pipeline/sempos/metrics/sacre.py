"""BLEU, chrF and TER. sacreBLEU counts; the formulas are restated here to run over arrays."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from sempos.metrics.base import Array, Metric, Streams, ratio

_ORDERS = 4


@cache
def _library_version() -> str:
    from importlib.metadata import version

    return f"sacrebleu:{version('sacrebleu')}"


class _SacreMetric(Metric):
    _class_name: str
    _settings: str
    _options: tuple[tuple[str, Any], ...] = ()

    @property
    def settings(self) -> str:
        return f"{self._settings}|{_library_version()}"

    def count(self, systems: Streams, references: Streams) -> Array:
        import sacrebleu.metrics

        texts = [[segment.text.rstrip() for segment in stream] for stream in references]
        metric = getattr(sacrebleu.metrics, self._class_name)(
            references=texts, **dict(self._options)
        )
        hypotheses = ([segment.text.rstrip() for segment in system] for system in systems)
        # sacreBLEU's own significance tests get their per-segment counts from this method.
        return np.array([metric._extract_corpus_statistics(lines, None) for lines in hypotheses])


def _brevity_penalty(totals: Array) -> Array:
    length, reference = totals[..., 0], totals[..., 1]
    return np.where(length < reference, np.exp(1 - ratio(reference, length, np.inf)), 1.0)


class Bleu(_SacreMetric):
    name, width = "bleu", 2 + 2 * _ORDERS
    _class_name, _settings, _options = "BLEU", "case:mixed|tok:13a|smooth:exp", (("force", True),)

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

    _settings = "case:mixed|tok:13a"

    def __init__(self, order: int) -> None:
        self.name, self._order = f"bleu{order}", order

    @property
    def counts_name(self) -> str:
        return "bleu"

    def _bleu(self, totals: Array, effective_order: bool) -> Array:
        precision = ratio(totals[..., 1 + self._order], totals[..., 1 + _ORDERS + self._order])
        return np.asarray(100 * _brevity_penalty(totals) * precision)


class Chrf(_SacreMetric):
    name, width = "chrf", 18
    _class_name, _settings = "CHRF", "case:mixed|nc:6|nw:0|beta:2"

    def score(self, totals: Array) -> Array:
        hypothesis, reference, matched = totals[..., 0::3], totals[..., 1::3], totals[..., 2::3]
        orders = ((hypothesis > 0) & (reference > 0)).sum(-1)
        precision = ratio(ratio(matched, hypothesis).sum(-1), orders)
        recall = ratio(ratio(matched, reference).sum(-1), orders)
        return 100 * ratio(5 * precision * recall, 4 * precision + recall)


class Ter(_SacreMetric):
    name, width, is_error_rate = "ter", 2, True
    _class_name, _settings = "TER", "case:lc|tok:tercom"

    def score(self, totals: Array) -> Array:
        return 100 * ratio(totals[..., 0], totals[..., 1], totals[..., 0] > 0)
