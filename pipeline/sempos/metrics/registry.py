"""Makes metrics from their names."""

from __future__ import annotations

import re
from collections.abc import Callable

from sempos.data.settings import Settings
from sempos.errors import SemposError, require_known
from sempos.metrics.base import Formula, Metric
from sempos.metrics.ngrams import Gtm, Nist, Per
from sempos.metrics.overlap import OVERLAP_METRICS, Overlap
from sempos.metrics.sacre import Bleu, BleuOrder, Chrf, Ter
from sempos.metrics.sums import WeightedSum


def _tuned(name: str, settings: Settings) -> Metric:
    """These two bring the checks with them, which the other metrics need not wait for."""
    from sempos.metrics.tuned.metric import Tuned

    return Tuned(name, settings)


def _deep(name: str, settings: Settings) -> Metric:
    from sempos.metrics.deep.metric import Deep

    return Deep(name, settings)


METRICS: dict[str, Callable[[str, Settings], Metric]] = {
    **dict.fromkeys(OVERLAP_METRICS, Overlap),
    "sempos-tuned": _tuned,
    "sempos-deep": _deep,
    "bleu": Bleu,
    "chrf": Chrf,
    "chrf++": Chrf,
    "ter": Ter,
    "nist": Nist,
    "gtm": Gtm,
    "per": Per,
    **dict.fromkeys(("bleu1", "bleu2", "bleu3", "bleu4"), BleuOrder),
}
_NAME = r"[A-Za-z][\w-]*(?:\+\+)?"
_TERM = re.compile(rf"\s*(?:([0-9]{{1,9}}(?:\.[0-9]*)?|\.[0-9]+)\s*\*)?\s*({_NAME})\s*")
_PLUS = re.compile(r"(?<!\+)\+(?!\+)|(?<=\+\+)\+")
"""One that joins two terms, and is no part of chrf++."""


def split_sum(expression: str) -> list[str]:
    return _PLUS.split(expression)


def _single(name: str, settings: Settings) -> Metric:
    require_known("metric", name := name.lower(), METRICS)
    return METRICS[name](name, settings)


def make_metric(expression: str, settings: Settings) -> Formula:
    """A metric from its name, or a sum such as `3*sempos+1*bleu4`."""
    if not isinstance(expression, str):
        raise SemposError(f"a metric is named by a string such as 'sempos', not by {expression!r}.")
    matches = list(map(_TERM.fullmatch, split_sum(expression)))
    if len(matches) == 1 and "*" not in expression:
        return _single(expression.strip(), settings)
    terms = [(float(match[1] or 1), _single(match[2], settings)) for match in matches if match]
    if len(terms) < len(matches) or not any(weight for weight, _ in terms):
        raise SemposError(
            f"cannot read the metric '{expression}'. Write a sum as '3*sempos+1*bleu4', with "
            "weights that are not negative and not all zero."
        )
    return WeightedSum(expression, terms)
