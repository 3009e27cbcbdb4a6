"""Makes metrics from their names."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sempos.constants import CLASS_SETS, DEFAULT_CLASSES, DEFAULT_OVERLAP, OVERLAPS
from sempos.errors import SemposError, require_known
from sempos.metrics.base import Formula, Metric
from sempos.metrics.ngrams import Gtm, Nist, Per
from sempos.metrics.overlap import OVERLAP_METRICS, Overlap
from sempos.metrics.sacre import Bleu, BleuOrder, Chrf, Ter
from sempos.metrics.sums import WeightedSum
from sempos.metrics.tuned.metric import Tuned

_SURFACE: dict[str, Callable[[], Metric]] = {
    **{"bleu": Bleu, "chrf": Chrf, "ter": Ter, "nist": Nist, "gtm": Gtm, "per": Per},
    **{f"bleu{order}": partial(BleuOrder, order) for order in range(1, 5)},
}
METRICS = (*OVERLAP_METRICS, Tuned.name, *_SURFACE)
_TERM = re.compile(r"\s*(?:([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)\s*\*)?\s*([A-Za-z][\w-]*)\s*")


@dataclass(frozen=True)
class MetricSettings:
    language: str | None = None
    overlap: str = DEFAULT_OVERLAP
    classes: str = DEFAULT_CLASSES
    extra_sempos: Sequence[str] = ()
    extra_functors: Sequence[str] = ()

    def __post_init__(self) -> None:
        require_known("overlap", self.overlap, OVERLAPS)
        require_known("class set", self.classes, CLASS_SETS)

    def _single(self, name: str) -> Metric:
        name = name.lower()
        require_known("metric", name, METRICS)
        if name in _SURFACE:
            return _SURFACE[name]()
        if name == Tuned.name:
            return Tuned(self.language)
        extra = self.extra_functors if name.startswith("functor") else self.extra_sempos
        return Overlap(name, self.overlap, self.classes, extra)

    def make(self, expression: str) -> Formula:
        """A metric from its name, or a sum such as `3*sempos+1*bleu4`."""
        if "+" not in expression and "*" not in expression:
            return self._single(expression.strip())
        matches = [_TERM.fullmatch(term) for term in expression.split("+")]
        terms = [(float(match[1] or 1), self._single(match[2])) for match in matches if match]
        if len(terms) < len(matches) or not any(weight for weight, _ in terms):
            raise SemposError(
                f"cannot read the metric '{expression}'. Write a sum as '3*sempos+1*bleu4', with "
                "weights that are not negative and not all zero."
            )
        return WeightedSum(expression, terms)
